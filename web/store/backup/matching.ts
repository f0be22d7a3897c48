import type { Photo, PhotoId } from '../../catalogue/photo.ts';
import { REMOVALS } from '../schema.ts';
import type { Known, View } from '../view.ts';

/** Enough of a backup's photo to tell which it is and where it lies. */
export type Outline = Pick<Photo, 'id' | 'pictureHash' | 'locations'>;

/**
 * What the library knows of each of a backup's photos, by the backup's id. A file's hash settles it.
 * Equal picture data does so next, one to one, because two files that both exist stay two photos.
 */
export function matchPhotos(view: View, theirs: Outline[]): Map<PhotoId, Known> {
  const matches = new Map<PhotoId, Known>();
  if (view.size + view.table(REMOVALS).size === 0) return matches;
  for (const { id, locations } of theirs) {
    const found = [id, ...locations.flatMap(({ hash, isClip }) => (isClip ? [] : (hash ?? [])))].flatMap(
      (hash) => view.find(hash) ?? [],
    );
    const known = found.find(({ removed }) => !removed) ?? found[0];
    if (known) matches.set(id, known);
  }
  const taken = new Set(Array.from(matches.values(), ({ id }) => id));
  for (const { id, pictureHash } of theirs) {
    const known = pictureHash && !matches.has(id) && view.find(pictureHash);
    if (!known || taken.has(known.id)) continue;
    matches.set(id, known);
    // Every copy of a private picture is kept out.
    if (known.removed !== 'private') taken.add(known.id);
  }
  return matches;
}
