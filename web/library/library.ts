// The user's library, as the browsing screens see it. A feature's own calls go straight to `service`.

import type { ReadonlySignal } from '@preact/signals';
import { thumbnailType } from '../base/bytes.ts';
import type { Photo, PhotoId } from '../catalogue/photo.ts';
import { FRAMES, framesIn, type VideoFrame } from '../catalogue/video.ts';
import type { AlbumSummary } from '../store/album-summaries.ts';
import type { SavedSite } from '../store/schema.ts';
import { albumActs } from './album-acts.ts';
import {
  albums,
  hearts,
  keySettings,
  leftOut,
  redrawn,
  revision,
  selection,
  service,
  sites,
  size,
  stackChoices,
  state,
  videoCount,
} from './connection.ts';
import { browsing, pictures } from './front.ts';
import { bringBack, offerUndo, remove } from './removal.ts';
import { render } from './render.ts';

export type { SavedSite };

const readOnly = <Value>(source: ReadonlySignal<Value>): ReadonlySignal<Value> => source;

const originals = () => import('./originals.ts');

async function thumbnail(id: PhotoId): Promise<Blob> {
  const [bytes] = await service.pictures('thumbnail', [id]);
  if (!bytes) throw new Error('This photo is no longer in the library.');
  return new Blob([bytes], { type: thumbnailType(bytes) });
}

async function albumsOf(photo: PhotoId): Promise<AlbumSummary[]> {
  const ids = await service.albumIdsOf(photo);
  return albums.peek().filter(({ id }) => ids.includes(id));
}

export const library = {
  state: readOnly(state),
  /** Undefined until the library or its stored first page is read. */
  size: readOnly(size),
  /** Changes whenever a page may have changed. */
  revision: readOnly(revision),
  browsing,
  /** Undefined until the library is open. */
  keySettings: readOnly(keySettings),
  leftOut: readOnly(leftOut),
  setLeftOut: (folders: string[]): Promise<void> => service.setLeftOut(folders),
  /** How many of `size` are videos. */
  videoCount: readOnly(videoCount),

  thumbnail,
  /** The photos that were last given another picture. */
  redrawn: readOnly(redrawn),
  pictures,
  picture: async (photo: Photo): Promise<Blob | undefined> => (await originals()).picture(photo),
  original: async (photo: Photo): Promise<Blob | undefined> => (await originals()).original(photo),
  footage: async (photo: Photo): Promise<Blob | undefined> => (await originals()).footage(photo),
  frames: async (id: PhotoId): Promise<VideoFrame[]> =>
    framesIn((await service.derived(FRAMES.name, [id]))[0]),
  bareCopy: async (id: PhotoId): Promise<Blob> => (await import('./bare-copy.ts')).bareCopy(id),
  render,
  atHand: async (photos: Photo[]): Promise<boolean[]> => (await originals()).atHand(photos),

  selection,
  hearts,
  /** Without the hearts, for which the calls below take the id `FAVOURITES`. */
  albums: readOnly(albums),
  albumsOf,
  ...albumActs,

  takeOffLabel: (id: PhotoId, label: string): Promise<void> => service.takeOffLabel(id, label),
  putBackLabel: (id: PhotoId, label: string): Promise<void> => service.putBackLabel(id, label),
  stackChoices: readOnly(stackChoices),
  sites: readOnly(sites),

  /** Moves photos to Recently removed, under a notice that offers to undo it. */
  remove,
  offerUndo,
  bringBack,
};
