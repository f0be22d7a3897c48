import { type Location, nameOf, type PhotoId } from '../catalogue/photo.ts';
import { daysLeftSince } from './days-left.ts';
import { DELETED_ALBUMS } from './deleted-albums.ts';
import { isDiskFull } from './failures.ts';
import { REMOVALS, type Removal, SELECTION } from './schema.ts';
import type { Store } from './store.ts';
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

/** Deletes what has been kept long enough. */
export function sweep(store: Store): Promise<void> {
  return store.write((draft) => {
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
        takeInKeptOut(draft, ids);
        for (const id of ids) draft.revive(id);
        restoreFoldersOf(draft, ids);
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
