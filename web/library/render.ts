import type { Photo } from '../catalogue/photo.ts';
import type { Bytes } from '../store/backend.ts';
import { service } from './connection.ts';

/** A photo's original as an upright JPEG. Where that proves the stored picture stale, it is corrected. */
export async function render(
  { id, orientation, turned }: Photo,
  file: Blob,
  how: { side: number; quality?: number },
  signal?: AbortSignal,
): Promise<Bytes> {
  const { renderPicture } = await import('../jobs/pictures.ts');
  const { jpeg, correction } = await renderPicture(file, { ...how, orientation, turned }, signal);
  // The picture is right whether or not the library has room for the correction.
  if (correction) service.correctPicture(id, correction).catch(() => {});
  return jpeg;
}
