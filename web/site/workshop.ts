import type { Photo, PhotoId } from '../catalogue/photo.ts';
import type { Pages } from './pages.ts';
import type { Draft, Kind } from './site.ts';

/** Bytes, since every Blob costs a round trip to the browser's own process. */
export type Jpeg = Uint8Array<ArrayBuffer>;

/** What making a site needs of the browser and the library. */
export interface Workshop {
  /** The stored thumbnail. */
  preview(id: PhotoId): Promise<Blob>;
  original(photo: Photo): Promise<Blob | undefined>;
  atHand(photos: Photo[]): Promise<boolean[]>;
  /** An upright sRGB JPEG without metadata. */
  render(file: Blob, maxSide: number, signal: AbortSignal, quality?: number): Promise<Jpeg>;
  /** The files that every site of this kind has. */
  kit(kind: Kind): Promise<{ path: string; content: Blob }[]>;
  /** The pages last until the signal is aborted. */
  pages(draft: Draft, signal: AbortSignal): Promise<Pages>;
}
