import type { PhotoId } from '../catalogue/photo.ts';

const ID_BYTES = 16;

/** The first half of the file's SHA-256. */
export async function photoIdOf(file: Blob | Uint8Array<ArrayBuffer>): Promise<PhotoId> {
  const hash = await crypto.subtle.digest('SHA-256', file instanceof Blob ? await file.arrayBuffer() : file);
  return Array.from(new Uint8Array(hash, 0, ID_BYTES), (byte) => byte.toString(16).padStart(2, '0')).join('');
}
