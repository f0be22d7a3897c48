import { LRUCache } from 'lru-cache';
import { thumbnailType } from '../base/bytes.ts';
import type { PhotoId } from '../catalogue/photo.ts';
import { service } from './connection.ts';

/** Several screens of tiles, about 15 MB. */
const KEPT_ADDRESSES = 600;
/** The first tiles paint while the later ones are read. */
const THUMBNAILS_PER_READ = 32;

/** Those asked for together, as by one render, are read together. */
function gathered<Value>(
  readAll: (ids: PhotoId[]) => Promise<(Value | undefined)[]>,
): (id: PhotoId) => Promise<Value> {
  let gathering: { ids: PhotoId[]; read: ReturnType<typeof readAll> } | undefined;
  return async (id) => {
    if (!gathering || gathering.ids.length >= THUMBNAILS_PER_READ) {
      const ids: PhotoId[] = [];
      const read = Promise.resolve().then(() => {
        gathering = undefined;
        return readAll(ids);
      });
      gathering = { ids, read };
    }
    const index = gathering.ids.push(id) - 1;
    const value = (await gathering.read)[index];
    if (!value) throw new Error('This photo is no longer in the library.');
    return value;
  };
}

const bytesOf = gathered((ids) => service.thumbnails(ids));

export async function thumbnail(id: PhotoId): Promise<Blob> {
  const bytes = await bytesOf(id);
  return new Blob([bytes], { type: thumbnailType(bytes) });
}

const addresses = new LRUCache<PhotoId, string>({
  max: KEPT_ADDRESSES,
  fetchMethod: gathered((ids) => service.thumbnailUrls(ids)),
  ignoreFetchAbort: true,
});

export const thumbnailUrl = (id: PhotoId): string | Promise<string> =>
  addresses.get(id) ?? addresses.forceFetch(id);
