import { type Location, nameOf, type PhotoId } from '../catalogue/photo.ts';
import { startingWith } from './backend.ts';
import { daysLeftSince } from './days-left.ts';
import { DELETED_ALBUMS } from './deleted-albums.ts';
import type { Draft } from './draft.ts';
import { isDiskFull } from './failures.ts';
import { REMOVALS, type Removal, SELECTION, SETTINGS } from './schema.ts';
import { QUICKLY_READ, type Store } from './store.ts';
import type { View } from './view.ts';

export interface RemovedPhoto {
  id: PhotoId;
  name: string;
  aspect: number;
  /** Whether it went with its file or its whole folder, and so returns with them. */
  isGone: boolean;
  /** Whether it went for lying in a bin or the like. */
  isKeptOut: boolean;
  removedAt: number;
  daysLeft: number;
}

/** The latest first, with those whose time is up. */
function removedPhotos(view: View): RemovedPhoto[] {
  const { leftOut } = view;
  const isShown = ({ path }: Location) => !leftOut.some((folder) => view.isInFolder(path, folder));
  return view
    .removedPhotos()
    .map((photo) => {
      const { cause, at, with: along } = view.table(REMOVALS).get(photo.id) as Removal;
      return {
        id: photo.id,
        name: nameOf({ ...photo, locations: [...photo.locations.filter(isShown), ...photo.locations] }),
        aspect: photo.width / photo.height,
        isGone: cause === 'gone',
        isKeptOut: along === 'bin',
        removedAt: at,
        daysLeft: daysLeftSince(at),
      };
    })
    .sort((a, b) => b.removedAt - a.removedAt);
}

/** Version 1 deleted a removal's thumbnails and handles some time after its photos. */
async function finishOldRemoval(store: Store, draft: Draft): Promise<void> {
  const { unswept } = draft.settings;
  if (!unswept) return;
  const keys = await store.peek(['thumbnails'], (reader) =>
    Promise.all(unswept.chunks.map((chunk) => reader.keys('thumbnails', startingWith(chunk)))),
  );
  for (const key of keys.flat())
    if (draft.chunkOf(key[1]) !== key[0]) draft.extras.push({ objectStore: 'thumbnails', delete: key });
  const roots = new Set(
    [...draft.all(), ...draft.removedPhotos()].flatMap(({ locations }) => locations.map(({ root }) => root)),
  );
  for (const root of unswept.roots) if (!roots.has(root)) draft.setHandle(root, undefined);
  draft.table(SETTINGS).delete('unswept');
}

/** Deletes what has been kept long enough. */
export function sweep(store: Store): Promise<void> {
  return store.write(async (draft) => {
    await finishOldRemoval(store, draft);
    store.derived.sweepRetired(draft);
    draft.erase(removedPhotos(draft).flatMap(({ id, daysLeft }) => (daysLeft > 0 ? [] : id)));
    for (const [id, { at }] of draft.table(DELETED_ALBUMS).entries())
      if (daysLeftSince(at) <= 0) draft.table(DELETED_ALBUMS).delete(id);
  });
}

export function removalCalls(store: Store) {
  return {
    /** Resolves to the photos that went, and those of them that were selected. */
    remove: (ids: PhotoId[]) =>
      store.write((draft) => {
        const removed = draft.present(ids);
        const selected = removed.filter((id) => draft.table(SELECTION).has(id));
        draft.remove(removed, 'user');
        return { removed, selected };
      }),

    /** Resolves to how many of the photos are in the library afterwards. */
    async bringBack(ids: PhotoId[]): Promise<number> {
      const [{ restoreFoldersOf }, { takeInKeptOut }] = await Promise.all([
        import('./folders.ts'),
        import('./follow/keeping-out.ts'),
      ]);
      return store.write((draft) => {
        const sizeBefore = draft.size;
        takeInKeptOut(draft, ids);
        for (const id of ids) draft.revive(id);
        restoreFoldersOf(draft, ids);
        // Read anew, they take their old places in the filing order, which settles ties on a page.
        // In a large library that waits until it is next opened.
        if (draft.size > sizeBefore && draft.size <= QUICKLY_READ) draft.set('rearranged', draft.revision);
        return draft.present(ids).length;
      });
    },

    recentlyRemoved: () => store.read((view) => removedPhotos(view).filter(({ daysLeft }) => daysLeft > 0)),

    /** Spares a live photo, which another tab may have just brought back, unless `evenIfLive`. */
    async removeForGood(ids: PhotoId[], evenIfLive = false): Promise<void> {
      const doomed = (view: View) => ids.filter((id) => evenIfLive || !view.photo(id));
      try {
        await store.write((draft) => {
          const erased = doomed(draft);
          draft.remove(draft.present(erased), 'user');
          draft.eraseForGood(erased);
        });
      } catch (error) {
        if (!isDiskFull(error)) throw error;
        await store.eraseInPlace(await store.read(doomed));
      }
    },
  };
}
