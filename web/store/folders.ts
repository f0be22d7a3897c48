// The added folders as the user sees them, and their removal.
import type { Location, PhotoId } from '../catalogue/photo.ts';
import type { RootHandle } from './backend.ts';
import type { Draft } from './draft.ts';
import { nameTowns, withItsSidecars } from './follow/facts.ts';
import { activeRoots, putRoot } from './follow/roots.ts';
import { adoptStrays } from './follow/strays.ts';
import { type Other, othersOf, ROOTS } from './follow/tables.ts';
import { isLoose, mergeLocations, rootNameOf, topOf } from './locations.ts';
import type { Store } from './store.ts';

export interface RootSummary {
  /** Empty for the loose files. */
  name: string;
  nameOnDisk: string;
  photos: number;
  videos: number;
  handle?: RootHandle;
}

/** All that it takes to undo the removal of a folder. */
interface FolderRemoval {
  folder: string;
  /** The photos that went. */
  ids: PhotoId[];
  /** The files there of photos that lie elsewhere too. */
  copies: [PhotoId, Location[]][];
  others: [string, Other][];
}

type IsIn = (path: string) => boolean;

const liesIn = (location: Location, folder: string, isIn: IsIn): boolean =>
  isLoose(location) ? folder === '' : folder !== '' && isIn(location.path);

function removeFolder(draft: Draft, folder: string, isIn: IsIn): FolderRemoval {
  const isInFolder = (location: Location) => liesIn(location, folder, isIn);
  const removal: FolderRemoval = { folder, ids: [], copies: [], others: [] };
  for (const { id, locations } of draft.all()) {
    const [lost, kept] = [locations.filter(isInFolder), locations.filter((it) => !isInFolder(it))];
    if (lost.length === 0) continue;
    if (kept.length === 0) removal.ids.push(id);
    else {
      removal.copies.push([id, lost]);
      draft.amend(id, (photo) => withItsSidecars({ ...photo, locations: kept }));
    }
  }
  // No rescan can reach a root that is removed, so to add it again is to want it back.
  draft.remove(removal.ids, folder.includes('/') ? 'user' : 'gone');
  const root = draft.table(ROOTS).get(topOf(folder));
  const others = [...othersOf(draft, topOf(folder))];
  const goes = ([path]: [string, Other]) => folder === '' || isIn(path);
  removal.others = others.filter(goes);
  if (root) putRoot(draft, root, new Map(others.filter((other) => !goes(other))));
  return removal;
}

function restoreFolder(draft: Draft, { folder, ids, copies, others }: FolderRemoval): void {
  for (const id of ids) draft.revive(id);
  if (ids.length > 0) draft.set('rearranged', draft.revision);
  for (const [id, lost] of copies)
    draft.amend(id, (photo) =>
      withItsSidecars({ ...photo, locations: mergeLocations(photo.locations, lost) }),
    );
  const root = draft.table(ROOTS).get(topOf(folder));
  if (root) putRoot(draft, root, new Map([...others, ...othersOf(draft, root.name)]));
}

export function folderCalls(store: Store) {
  const { catalogue } = store.mirror;
  const inFolder = (folder: string) => (path: string) =>
    path.startsWith(folder) && catalogue.isInFolder(path, folder);
  const copiesOf = ({ copies }: FolderRemoval) => copies.map(([id]) => id);
  return {
    handle: (root: string) => store.handle(root),

    async roots(): Promise<RootSummary[]> {
      // A full disk stops this, and must not hide the folders whose removal would free it.
      await store.write(adoptStrays).catch(() => {});
      const handles = await store.handles();
      return store.read((view) => {
        const counts = new Map<string, number>();
        for (const { locations } of view.all())
          for (const name of new Set(locations.map(rootNameOf)))
            counts.set(name, (counts.get(name) ?? 0) + 1);
        const roots = new Map(activeRoots(view).map((root) => [root.name, root]));
        return Array.from(new Set([...roots.keys(), ...counts.keys()]), (name) => {
          const { id = '', nameOnDisk = name, videos = 0 } = roots.get(name) ?? {};
          return { name, nameOnDisk, videos, photos: counts.get(name) ?? 0, handle: handles.get(id) };
        });
      });
    },

    /** The folder "" holds the loose files. A photo that also lies elsewhere stays. */
    async removeFolder(folder: string): Promise<FolderRemoval> {
      const removal = await store.write((draft) => removeFolder(draft, folder, inFolder(folder)));
      await nameTowns(store, copiesOf(removal));
      return removal;
    },

    photosOnlyIn: (folder: string) =>
      store.read((view) =>
        view
          .all()
          .flatMap(({ id, locations }) =>
            locations.every((it) => liesIn(it, folder, inFolder(folder))) ? id : [],
          ),
      ),

    async restoreFolder(removal: FolderRemoval): Promise<void> {
      await store.write((draft) => restoreFolder(draft, removal));
      await nameTowns(store, copiesOf(removal));
    },
  };
}
