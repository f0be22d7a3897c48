import { joinBytes } from '../base/bytes.ts';
import type { FiledPhotos, Photo } from './photo.ts';

/** See `core/catalogue/stored.hpp`. */
export const SEGMENT_SIZE = 1024;

export const segmentOf = (index: number): number => Math.floor(index / SEGMENT_SIZE);

/** One photo of a `FiledPhotos`, in a form that is easy to move about. */
export interface Entry {
  photo: Photo;
  description: Uint8Array;
  key: Uint8Array;
}

/** One of `count` records of equal size. */
export function recordAt(records: Uint8Array, index: number, count: number): Uint8Array {
  const size = records.length / count;
  return records.subarray(index * size, (index + 1) * size);
}

/** Records of these sizes, out of the bytes that hold them back to back. */
export function splitBytes<Buffer extends ArrayBufferLike>(
  bytes: Uint8Array<Buffer>,
  sizes: number[],
): Uint8Array<Buffer>[] {
  let end = 0;
  return sizes.map((size) => {
    end += size;
    return bytes.subarray(end - size, end);
  });
}

export const isSameBytes = (a: Uint8Array, b: Uint8Array): boolean =>
  a.length === b.length && a.every((byte, index) => byte === b[index]);

export const toEntries = ({ photos, descriptions, keys }: FiledPhotos): Entry[] =>
  photos.map((photo, index) => ({
    photo,
    description: recordAt(descriptions, index, photos.length),
    key: recordAt(keys, index, photos.length),
  }));

export const toFiled = (entries: Entry[]): FiledPhotos => ({
  photos: entries.map(({ photo }) => photo),
  descriptions: joinBytes(entries.map(({ description }) => description)),
  keys: joinBytes(entries.map(({ key }) => key)),
});
