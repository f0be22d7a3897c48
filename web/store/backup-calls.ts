import type { KeySettings, PhotoId } from '../catalogue/photo.ts';
import { mergeAlbums } from './albums.ts';
import { type Arrival, file, fullMessage } from './arrivals.ts';
import type { State } from './database.ts';
import type { Store } from './store.ts';

/** The library's side of writing and restoring a backup. The file itself is the page's business. */
export function backupCalls(store: Store, limit: number) {
  const { mirror } = store;
  const { catalogue } = mirror;
  return {
    snapshot: () =>
      store.read(() => ({
        chunks: mirror.chunks.filter((ids) => ids.length > 0).map((ids) => [...ids]),
        state: mirror.state,
      })),

    /** Photos that were removed since the snapshot are left out. */
    readPart: (ids: PhotoId[], rearranged: number) =>
      store.read(async (transaction) => {
        if (mirror.state.rearranged !== rearranged) {
          throw new Error('The library was rearranged during the backup. Please start it again.');
        }
        const filed = catalogue.filed(ids);
        const reads = filed.photos.map(({ id }) =>
          transaction.objectStore('thumbnails').get([mirror.chunkOf(id) as number, id]),
        );
        return { ...filed, thumbnails: (await Promise.all(reads)) as Uint8Array[] };
      }),

    /** Rejects if these photos would not all fit. */
    checkRoom: (ids: PhotoId[]) =>
      store.read(() => {
        const fresh = new Set(ids).size - mirror.present(ids).length;
        if (catalogue.size + fresh > limit) throw new Error(`Nothing was restored. ${fullMessage(limit)}`);
      }),

    /** An empty library takes the backup's key rule. Under any other rule, keys are chosen anew. */
    async restorePart(arrivals: Arrival[], theirs: KeySettings): Promise<number> {
      const { added, refused } = await store.write((draft) => {
        if (catalogue.size === 0) draft.state.keySettings = theirs;
        const { rule, low, high } = draft.state.keySettings ?? mirror.state.keySettings;
        const keysHold = rule === theirs.rule && low === theirs.low && high === theirs.high;
        return file(draft, mirror, keysHold ? arrivals : arrivals.map(({ key: _, ...rest }) => rest), limit);
      });
      if (refused > 0) throw new Error(fullMessage(limit));
      return added;
    },

    restoreLists: ({ albums, leftOut, selection }: Pick<State, 'albums' | 'leftOut' | 'selection'>) =>
      store.write(({ state }) => {
        state.albums = mergeAlbums(mirror, albums);
        state.leftOut = [...new Set([...mirror.state.leftOut, ...leftOut])];
        if (mirror.state.selection.length === 0) state.selection = mirror.present(selection);
      }),
  };
}
