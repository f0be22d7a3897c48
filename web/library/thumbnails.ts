import { LRUCache } from 'lru-cache';
import type { PhotoId } from '../catalogue/photo.ts';
import { service } from './connection.ts';

/** Several screens of tiles, about 20 MB. A picture that has loaded outlives its address. */
const KEPT_ADDRESSES = 1200;
/** The first tiles paint while the later ones are read. */
const THUMBNAILS_PER_READ = 32;
const PNG_FIRST_BYTE = 0x89;

let gathering: { ids: PhotoId[]; read: ReturnType<typeof service.thumbnails> } | undefined;

/** Those asked for together, as by one render, are read together. */
export async function thumbnail(id: PhotoId): Promise<Blob> {
  if (!gathering || gathering.ids.length >= THUMBNAILS_PER_READ) {
    const ids: PhotoId[] = [];
    const read = Promise.resolve().then(() => {
      gathering = undefined;
      return service.thumbnails(ids);
    });
    gathering = { ids, read };
  }
  const index = gathering.ids.push(id) - 1;
  const bytes = (await gathering.read)[index];
  if (!bytes) throw new Error('This photo is no longer in the library.');
  return new Blob([bytes], { type: bytes[0] === PNG_FIRST_BYTE ? 'image/png' : 'image/jpeg' });
}

const addresses = new LRUCache<PhotoId, string>({
  max: KEPT_ADDRESSES,
  fetchMethod: async (id) => URL.createObjectURL(await thumbnail(id)),
  ignoreFetchAbort: true,
  dispose: (address) => URL.revokeObjectURL(address),
});

export const thumbnailUrl = (id: PhotoId): string | Promise<string> =>
  addresses.get(id) ?? addresses.forceFetch(id);
