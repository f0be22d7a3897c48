import type { MainModule } from '#wasm/publish';
import type { Photo, PhotoId } from '../catalogue/photo.ts';
import type { Frame } from '../media/crop.ts';
import type { VideoMaker } from '../media/video/public-video.ts';
import type { Pages } from './pages.ts';
import type { Draft } from './site.ts';

/** Bytes, since every Blob costs a round trip to the browser's own process. */
export type Jpeg = Uint8Array<ArrayBuffer>;

/** What making a site needs of its surroundings: the browser and the library, or the command and a folder. */
export interface Workshop {
  core: MainModule;
  /** Enough to keep its workers busy. Memory holds this many photos, however many there are. */
  photosAtOnce: number;
  /** The stored thumbnail. */
  preview(id: PhotoId): Promise<Blob>;
  original(photo: Photo): Promise<Blob | undefined>;
  atHand(photos: Photo[]): Promise<boolean[]>;
  /** An upright sRGB JPEG without metadata. `original` is the photo whose own file it is, and `frame` the part to keep. */
  render(
    file: Blob,
    how: { side: number; quality?: number; original?: Photo; frame?: Frame },
    signal: AbortSignal,
  ): Promise<Jpeg>;
  /** The description that an import would give this picture. */
  describe(picture: Jpeg, signal: AbortSignal): Promise<Uint8Array>;
  /** May answer with what `make` gave for the same recipe before. */
  remember(recipe: string, make: () => Promise<Jpeg>): Promise<Jpeg>;
  /** A file of the kit, which the build makes. */
  kitFile(path: string): Promise<Blob>;
  /** It lasts until the signal is aborted. */
  videoMaker(signal: AbortSignal): Promise<VideoMaker>;
  /** The pages last until the signal is aborted. */
  pages(draft: Draft, signal: AbortSignal): Promise<Pages>;
}
