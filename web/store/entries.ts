import { joinBytes } from '../base/bytes.ts';
import type { FiledPhotos, Photo } from '../catalogue/photo.ts';

/** The record sizes of the stored format: 172 memberships and a signature, and a bit for each label. */
export const DESCRIPTION_BYTES = 236;
export const KEY_BYTES = 22;

/** One photo of a `FiledPhotos`, in a form that is easy to move about. */
export interface Entry {
  photo: Photo;
  description: Uint8Array;
  key: Uint8Array;
}

export const recordAt = (records: Uint8Array, index: number, size: number): Uint8Array =>
  records.subarray(index * size, (index + 1) * size);

export const toEntries = ({ photos, descriptions, keys }: FiledPhotos): Entry[] =>
  photos.map((photo, index) => ({
    photo,
    description: recordAt(descriptions, index, DESCRIPTION_BYTES),
    key: recordAt(keys, index, KEY_BYTES),
  }));

export const toFiled = (entries: Entry[]): FiledPhotos => ({
  photos: entries.map(({ photo }) => photo),
  descriptions: joinBytes(entries.map(({ description }) => description)),
  keys: joinBytes(entries.map(({ key }) => key)),
});
