// The user's library, as the rest of the app sees it: a `Collection`, an `ImportTarget` and a little more.
import type { FiledPhotos, Photo, PhotoId } from '../catalogue/photo.ts';
import type { ImportedPhoto, Root } from '../store/import/target.ts';
import {
  albums,
  browsing,
  keySettings,
  leftOut,
  revision,
  selection,
  service,
  size,
  working,
} from './connection.ts';
import { atHand, original } from './originals.ts';
import { askToPersist } from './persistence.ts';
import { sift } from './sift.ts';
import { thumbnail, thumbnailUrl } from './thumbnails.ts';
import { offerUndo, removeUndoably } from './undo.ts';

/** Enough to zoom into on a large screen, for formats that must be converted to be shown. */
const PICTURE_SIDE = 4096;

function add(photos: ImportedPhoto[]): Promise<number> {
  askToPersist();
  return service.add(photos);
}

async function picture(photo: Photo): Promise<Blob | undefined> {
  const file = await original(photo);
  if (!file) return undefined;
  const { renderPicture, showsAsItIs } = await import('../jobs/pictures.ts');
  return (await showsAsItIs(file)) ? file : renderPicture(file, PICTURE_SIDE);
}

export const library = {
  /** Undefined until the library is open. */
  size,
  working,
  revision,
  browsing,
  selection,
  albums,
  /** Undefined until the library is open. */
  keySettings,
  leftOut,
  setLeftOut: (folders: string[]): Promise<void> => service.setLeftOut(folders),
  /** These photos in the order given, or all in filing order. */
  filed: (ids?: PhotoId[]): Promise<FiledPhotos> => service.filed(ids),

  thumbnail,
  thumbnailUrl,
  picture,
  original,
  atHand,
  reconnect: async (photo: Photo): Promise<void> =>
    (await import('../features/adding/reconnect.ts')).reconnect(photo),

  rootId: (root: Root): Promise<string> => service.rootId(root),
  sift,
  namesakes: (stems: string[]): Promise<Photo[]> => service.namesakes(stems),
  add,
  /** Shows a notice that offers to undo it. */
  async remove(ids: Iterable<PhotoId>): Promise<void> {
    await removeUndoably({ photos: [...ids] });
    offerUndo();
  },
};
