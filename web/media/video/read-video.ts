// A video's whole way to an item of the library, and later to the frames of its scenes.
import { FACTS_VERSION } from '../../catalogue/photo.ts';
import { FRAME_SIDE, frameRecordOf } from '../../catalogue/video.ts';
import { type Bytes, check, imaging, type Pixels } from '../imaging.ts';
import { sampledIdOf } from '../photo-id.ts';
import { type Portrayal, portrayalOf, type Reading, type ReadOptions, THUMBNAIL_SIDE } from '../read.ts';
import { Refusal, refuseUnreadable } from '../refusal.ts';
import { factsOfFootage, withFootage } from './clip-facts.ts';
import type { Footage } from './footage.ts';
import { type Still, Stills } from './stills.ts';

const FRAME_QUALITY = 76;
const POSTER_QUALITY = 86;
const PLAIN_TILE = [58, 62, 70, 255];
/** A recording without an index has to be gone through, which is bearable after the import. */
const SCENE_ALLOWANCE = 1 << 30;

function portrayalFrom({ bytes, size }: Pixels, shown: Footage['size']): Portrayal {
  const image = new imaging.ImageFile();
  try {
    check(image.setPixels(bytes, size));
    const pixelsAt = (wanted: Pixels['size']) => image.reduced(1, wanted);
    return portrayalOf({ size: shown, available: size, pixelsAt, bareJpeg: () => undefined });
  } finally {
    image.delete();
  }
}

function plainTile(shown: Footage['size']): Pixels {
  const size = imaging.fitWithin(shown, imaging.sampleSide);
  return {
    size,
    bytes: new Uint8Array(4 * size.width * size.height).map((_, at) => PLAIN_TILE[at % 4] as number),
  };
}

export async function readVideo(file: Blob, { name = '', orientation }: ReadOptions): Promise<Reading> {
  const photo = await withFootage(file, async (footage) => {
    const { data, size } = footage;
    const [id, pictureHash, poster] = await Promise.all([
      sampledIdOf(file).catch(refuseUnreadable),
      data && sampledIdOf(file.slice(data.start, data.start + data.length)).catch(refuseUnreadable),
      Stills.of(footage, THUMBNAIL_SIDE.most).then((stills) => stills?.poster()),
    ]);
    const facts = factsOfFootage(footage, name);
    return {
      id,
      ...facts,
      ...portrayalFrom(poster ?? plainTile(size), size),
      ...(poster && facts.video && { video: { ...facts.video, posterAt: poster.at } }),
      ...(pictureHash && { pictureHash }),
      // A sidecar's is only noted, since no player would follow it.
      ...(orientation && { orientation }),
      factsVersion: FACTS_VERSION,
    };
  });
  return photo ? { kind: 'photo', photo } : { kind: 'other' };
}

const jpegOf = ({ bytes, size }: Still, quality: number): Bytes => imaging.jpegOf(bytes, size, quality);

/** The poster as a JPEG with no side over `side`. */
export async function renderPoster(file: Blob, side: number, quality = POSTER_QUALITY): Promise<Bytes> {
  const poster = await withFootage(file, async (footage) => (await Stills.of(footage, side))?.poster());
  if (!poster) throw new Refusal('No picture of this video can be had here.');
  return jpegOf(poster, quality);
}

export interface Frames {
  /** Of the kind `FRAMES`. */
  record: Bytes;
  /** For a video that had none. */
  poster?: Portrayal & { at: number };
}

/** Nothing where no frame can be had here. `posterAt` is the stored video's. */
export const readFrames = (file: Blob, posterAt?: number): Promise<Frames | undefined> =>
  withFootage(file, async (footage, ranges) => {
    ranges.allowance = SCENE_ALLOWANCE;
    const stills = await Stills.of(footage, FRAME_SIDE);
    const known = posterAt === undefined ? undefined : (await stills?.at([posterAt]))?.[0];
    const poster = known ?? (await stills?.poster());
    if (!stills || !poster) return undefined;
    const frames = [poster, ...(await stills.scenesBeside(poster))];
    return {
      record: frameRecordOf(frames.map((still) => ({ at: still.at, jpeg: jpegOf(still, FRAME_QUALITY) }))),
      ...(posterAt === undefined && { poster: { ...portrayalFrom(poster, footage.size), at: poster.at } }),
    };
  });
