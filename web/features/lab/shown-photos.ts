import type { FiledPhotos } from '../../catalogue/photo.ts';
import { service } from '../../library/connection.ts';
import { leftOutIn } from '../../store/holds.ts';

/** The library in filing order, without the photos of left-out folders and their copies. */
export async function shownPhotos(): Promise<FiledPhotos> {
  const [filed, holds] = await Promise.all([service.filed(), service.holds()]);
  const ids = filed.photos.flatMap(({ id }) => (holds.get(id)?.some(leftOutIn) ? [] : id));
  if (ids.length === 0) throw new Error('Every photo is in a folder that you left out.');
  return ids.length === filed.photos.length ? filed : service.filed(ids);
}
