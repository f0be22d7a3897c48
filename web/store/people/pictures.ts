import type { MainModule } from '#wasm/people';
import { recordsIn } from '../../catalogue/blocks.ts';
import { type Box, FACES, inFrame, PORTRAITS, squareRound } from '../../catalogue/people.ts';
import { FRAMES, framesIn } from '../../catalogue/video.ts';
import type { Bytes } from '../backend.ts';
import type { Store } from '../store.ts';
import type { FaceRef } from './census.ts';

/** A JPEG of the face alone, or else a thumbnail or a video's frame, and the square to show of it. */
export interface FacePicture {
  bytes: Bytes;
  square?: Box;
}

export async function picturesOf(
  faces: FaceRef[],
  store: Store,
  module: MainModule,
): Promise<(FacePicture | undefined)[]> {
  const ids = faces.map(({ id }) => id);
  const [records, portraits, thumbnails] = await Promise.all([
    store.derived.get(FACES.name, ids),
    store.derived.get(PORTRAITS.name, ids),
    store.thumbnails(ids),
  ]);
  const pictureOf = async ({ id, place }: FaceRef, at: number): Promise<FacePicture | undefined> => {
    const [record, block, photo] = [records[at], portraits[at], store.view.photo(id)];
    // A backup may have put the faces of a thumbnail in place of the original's.
    const portrait = record?.[0] === 1 && block?.length ? recordsIn(block)[place] : undefined;
    if (portrait) return { bytes: portrait.slice() };
    const found = record && module.boxesIn(record)[place];
    if (!found || !photo) return undefined;
    const box = inFrame(found);
    const frames = photo.video ? framesIn((await store.derived.get(FRAMES.name, [id]))[0]) : [];
    const bytes = frames[box.frame]?.jpeg.slice() ?? (box.frame === 0 ? thumbnails[at] : undefined);
    return bytes && { bytes, square: squareRound(box, photo.width / photo.height) };
  };
  return Promise.all(faces.map(pictureOf));
}
