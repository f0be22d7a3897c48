import type { PhotoId } from '../../catalogue/photo.ts';
import type { Album } from '../database.ts';
import type { Mirror } from './mirror.ts';

/** The library's albums with these added. Two of one name become one. */
export function mergeAlbums(mirror: Mirror, added: Album[]): Album[] {
  const merged = new Map<string, PhotoId[]>();
  for (const { name, photos } of [...mirror.state.albums, ...added])
    merged.set(name, (merged.get(name) ?? []).concat(photos));
  return Array.from(merged, ([name, photos]) => ({ name, photos: mirror.present(photos) }));
}
