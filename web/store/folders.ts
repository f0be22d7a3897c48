// The added folders as the user sees them, and their removal.
import type { Location, PhotoId } from '../catalogue/photo.ts';
import type { RootHandle } from './backend.ts';
import type { Draft } from './draft.ts';
import { nameTowns, withItsSidecars } from './follow/facts.ts';
import { type Joined, joinRoots } from './follow/joining.ts';
import { Looks } from './follow/likeness.ts';
import { UNFINISHED } from './follow/reminders.ts';
import { activeRoots, followAgain, putRoot } from './follow/roots.ts';
import { adoptStrays } from './follow/strays.ts';
import { FOLDER_REMOVALS, type FolderRemoval, type Other, othersOf, ROOTS } from './follow/tables.ts';
import { belowTop, isLoose, mergeLocations, topOf } from './locations.ts';
import type { Store } from './store.ts';
import type { View } from './view.ts';

export interface RootSummary {
  /** Empty for the loose files. */
  name: string;
  nameOnDisk: string;
  photos: number;
  videos: number;
  handle?: RootHandle;
}

const liesIn = (view: View, location: Location, folder: string): boolean =>
  isLoose(location) ? folder === '' : isUnder(view, location.path, folder);

const isUnder = (view: View, path: string, folder: string): boolean =>
  folder !== '' && path.startsWith(folder) && view.isInFolder(path, folder);

function removeFolder(draft: Draft, folder: string): FolderRemoval {
  const isInFolder = (location: Location) => liesIn(draft, location, folder);
  const removal: FolderRemoval = { folder, ids: [], copies: [], others: [] };
  for (const { id, locations } of draft.inFolders([folder])) {
    const [lost, kept] = [locations.filter(isInFolder), locations.filter((it) => !isInFolder(it))];
    if (lost.length === 0) continue;
    if (kept.every(({ isClip }) => isClip)) removal.ids.push(id);
    else {
      removal.copies.push([id, lost]);
      draft.amend(id, (photo) => withItsSidecars({ ...photo, locations: kept }));
    }
  }
  // No rescan can reach a root that is removed, so to add it again is to want it back.
  const isRoot = !folder.includes('/');
  if (isRoot) draft.remove(removal.ids, 'gone', 'root');
  else draft.remove(removal.ids, 'user');
  const stored = draft.table(ROOTS).get(topOf(folder));
  const root =
    stored && !isRoot ? { ...stored, removed: [...(stored.removed ?? []), belowTop(folder)] } : stored;
  const others = [...othersOf(draft, topOf(folder))];
  const goes = ([path]: [string, Other]) => folder === '' || isUnder(draft, path, folder);
  removal.others = others.filter(goes);
  if (root) putRoot(draft, root, new Map(others.filter((other) => !goes(other))));
  if (removal.ids.length > 0) draft.table(FOLDER_REMOVALS).set(folder, removal);
  if (isRoot) draft.table(UNFINISHED).delete(folder);
  return removal;
}

function restoreFolder(draft: Draft, { folder, ids, copies, others }: FolderRemoval): void {
  for (const id of ids) draft.revive(id);
  draft.table(FOLDER_REMOVALS).delete(folder);
  followAgain(draft, topOf(folder), (removed) => removed === folder);
  for (const [id, lost] of copies)
    draft.amend(id, (photo) =>
      withItsSidecars({ ...photo, locations: mergeLocations(photo.locations, lost) }),
    );
  const root = draft.table(ROOTS).get(topOf(folder));
  if (root) putRoot(draft, root, new Map([...others, ...othersOf(draft, root.name)]));
}

/** A removed folder whose photos are all back has its copies, videos and sidecars again. */
export function restoreFoldersOf(draft: Draft, ids: PhotoId[]): void {
  const back = new Set(ids);
  for (const [, removal] of draft.table(FOLDER_REMOVALS).entries())
    if (removal.ids.some((id) => back.has(id)) && removal.ids.every((id) => draft.photo(id)))
      restoreFolder(draft, removal);
}

export function folderCalls(store: Store) {
  const copiesOf = ({ copies }: FolderRemoval) => copies.map(([id]) => id);
  return {
    handle: (root: string) => store.handle(root),

    async roots(): Promise<RootSummary[]> {
      // A full disk stops this, and must not hide the folders whose removal would free it.
      await store.write(adoptStrays).catch(() => {});
      const handles = await store.handles();
      return store.read((view) => {
        const counts = new Map<string, number>();
        for (const { name, live } of view.rootCounts())
          if (live > 0) counts.set(name, (counts.get(name) ?? 0) + live);
        const roots = new Map(activeRoots(view).map((root) => [root.name, root]));
        return Array.from(new Set([...roots.keys(), ...counts.keys()]), (name) => {
          const { id = '', nameOnDisk = name, videos = 0 } = roots.get(name) ?? {};
          return { name, nameOnDisk, videos, photos: counts.get(name) ?? 0, handle: handles.get(id) };
        });
      });
    },

    /** The folder "" holds the loose files. A photo that also lies elsewhere stays. */
    async removeFolder(folder: string): Promise<FolderRemoval> {
      const removal = await store.write((draft) => removeFolder(draft, folder));
      await nameTowns(store, copiesOf(removal));
      return removal;
    },

    photosOnlyIn: (folder: string) =>
      store.read((view) =>
        [...view.inFolders([folder])].flatMap(({ id, locations }) =>
          locations.every((it) => it.isClip || liesIn(view, it, folder)) ? id : [],
        ),
      ),

    async restoreFolder(removal: FolderRemoval): Promise<void> {
      await store.write((draft) => restoreFolder(draft, removal));
      await nameTowns(store, copiesOf(removal));
    },

    async joinFolders(one: string, other: string): Promise<Joined> {
      const handles = await store.handles();
      return store.write((draft) =>
        joinRoots(draft, new Looks(draft, store.mirror.catalogue), [one, other], handles),
      );
    },
  };
}
