import type { PhotoId } from '../catalogue/photo.ts';
import type { Album } from './database.ts';
import type { Draft } from './draft.ts';
import type { Mirror } from './mirror.ts';

/** The library's albums with these added. Two of one name become one. */
export function mergeAlbums(mirror: Mirror, added: Album[]): Album[] {
  const merged = new Map<string, PhotoId[]>();
  for (const { name, photos } of [...mirror.state.albums, ...added])
    merged.set(name, (merged.get(name) ?? []).concat(photos));
  return Array.from(merged, ([name, photos]) => ({ name, photos: mirror.present(photos) }));
}

/**
 * An edited file is a new photo, which joins the albums and the selection of the one before it. A file
 * that was taken at another time has only reused the name.
 */
export function passOn({ state }: Draft, mirror: Mirror, successors: Map<PhotoId, PhotoId>): void {
  const takenOf = (id: PhotoId) => mirror.catalogue.get(id)?.taken;
  const withSuccessor = (id: PhotoId) => {
    const successor = successors.get(id);
    return successor && takenOf(successor) === takenOf(id) ? [id, successor] : id;
  };
  const joined = (ids: PhotoId[]) => mirror.present(ids.flatMap(withSuccessor));
  state.albums = mirror.state.albums.map(({ name, photos }) => ({ name, photos: joined(photos) }));
  state.selection = joined(mirror.state.selection);
}
