// The user's library, as the rest of the app sees it.
import type { ReadonlySignal } from '@preact/signals';
import { thumbnailType } from '../base/bytes.ts';
import type { StackChoices } from '../catalogue/likeness.ts';
import type { FiledPhotos, PhotoId } from '../catalogue/photo.ts';
import type { AlbumSummary } from '../store/album-summaries.ts';
import type { Bytes } from '../store/backend.ts';
import type { RemovedPhoto } from '../store/removal-calls.ts';
import type { SavedSite } from '../store/schema.ts';
import { albumActs } from './album-acts.ts';
import {
  albums,
  browsing,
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
import { atHand, original, picture } from './originals.ts';
import { bringBack, offerUndo, remove } from './removal.ts';
import { render } from './render.ts';

export type { SavedSite };

const readOnly = <Value>(source: ReadonlySignal<Value>): ReadonlySignal<Value> => source;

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
  /** Undefined until the library is open. */
  size: readOnly(size),
  /** Changes whenever a page may have changed. */
  revision: readOnly(revision),
  browsing,
  /** Undefined until the library is open. */
  keySettings: readOnly(keySettings),
  leftOut: readOnly(leftOut),
  setLeftOut: (folders: string[]): Promise<void> => service.setLeftOut(folders),
  /** How many videos lie in the library's folders. */
  videoCount: readOnly(videoCount),
  /** These photos in the order given, or all in filing order, with their corrected dates. */
  filed: (ids?: PhotoId[]): Promise<FiledPhotos> => service.filed(ids),

  thumbnail,
  /** The photos that were last given another picture. */
  redrawn: readOnly(redrawn),
  /** A missing rendition gives the thumbnail. */
  pictures: (kind: 'rendition' | 'thumbnail', ids: PhotoId[]): Promise<(Bytes | undefined)[]> =>
    service.pictures(kind, ids),
  picture,
  original,
  bareCopy: async (id: PhotoId): Promise<Blob> => (await import('./bare-copy.ts')).bareCopy(id),
  render,
  atHand,

  selection,
  hearts,
  /** Without the hearts, for which the calls below take the id `FAVOURITES`. */
  albums: readOnly(albums),
  albumPhotos: (id: string): Promise<PhotoId[]> => service.albumPhotos(id),
  albumsOf,
  ...albumActs,

  /** Undefined takes a correction back. */
  correctDates: (dates: Map<PhotoId, string | undefined>): Promise<void> => service.correctDates(dates),
  takeOffLabel: (id: PhotoId, label: string): Promise<void> => service.takeOffLabel(id, label),
  putBackLabel: (id: PhotoId, label: string): Promise<void> => service.putBackLabel(id, label),
  takenOff: (ids: PhotoId[]): Promise<Map<PhotoId, string[]>> => service.takenOff(ids),
  stackChoices: readOnly(stackChoices),
  setStackChoices: (choices: StackChoices): Promise<void> => service.setStackChoices(choices),
  sites: readOnly(sites),

  /** Moves photos to Recently removed, under a notice that offers to undo it. */
  remove,
  offerUndo,
  bringBack,
  recentlyRemoved: (): Promise<RemovedPhoto[]> => service.recentlyRemoved(),
  removeForGood: (ids: PhotoId[]): Promise<void> => service.removeForGood(ids),

  /** Up to `limit` photos without a record of this kind, from `first` before any other. */
  missingDerived: (
    kind: string,
    limit: number,
    first?: PhotoId[],
  ): Promise<{ ids: PhotoId[]; remaining: number }> => service.missingDerived(kind, limit, first),
  /** An empty record marks a failure. */
  putDerived: (kind: string, records: { id: PhotoId; bytes: Uint8Array }[]): Promise<void> =>
    service.putDerived(kind, records),
  failedDerived: (kind: string): Promise<PhotoId[]> => service.failedDerived(kind),
  derived: (kind: string, ids: PhotoId[]): Promise<(Bytes | undefined)[]> => service.derived(kind, ids),
};
