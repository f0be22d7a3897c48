// A file's whole way to a photo, or to a picture to show.
import pLimit from 'p-limit';
import { FACTS_VERSION, type ImportedPhoto } from '../catalogue/photo.ts';
import { cutOut, type Frame, sideAround, sizeWithin } from './crop.ts';
import { factsOf, statementsOf } from './facts/file-facts.ts';
import { motionIn } from './facts/motion.ts';
import { bytesOf, withImageFile } from './image-file.ts';
import { type Bytes, check, imaging, type Pixels } from './imaging.ts';
import { photoIdOf } from './photo-id.ts';
import { type Decoding, decodePicture, type Picture } from './picture.ts';
import { checkFileSize } from './refusal.ts';
import { jpegOnWhite } from './rendition.ts';
import { sniff } from './sniff.ts';

/** A thumbnail has the first side, or as little as the second where that saves decoding twice as much. */
export const THUMBNAIL_SIDE = { most: 384, least: 320 };
const THUMBNAIL_QUALITY = 78;
const PICTURE_QUALITY = 86;
/** A small JPEG that is no larger than this serves as its own thumbnail. */
const MAX_KEPT_JPEG_BYTES = 40_000;
/** A larger file is looked at before it is read, which spares reading videos and what is over the limit. */
const WHOLE_READ_BYTES = 8 << 20;
/** A worker holds only one larger file at a time, so that a folder of RAW files does not fill the memory. */
const SIDE_BY_SIDE_BYTES = 16 << 20;
const HEAD_BYTES = 1 << 17;
/** What every browser shows, and turns upright just as the importer does. */
const WEB_FORMATS = ['JPEG', 'PNG', 'GIF', 'BMP', 'WebP'];

export type Reading =
  { kind: 'photo'; photo: Omit<ImportedPhoto, 'locations'> } | { kind: 'video' | 'other' };

export interface ReadOptions {
  /** The file's path or name, which may hold its date or mark it as a screenshot. */
  name?: string;
  /** A sidecar's EXIF orientation, in place of the file's own. */
  orientation?: number;
}

/** All that the library takes from a photo's pixels. */
export type Portrayal = Pick<ImportedPhoto, 'width' | 'height' | 'description' | 'thumbnail'>;

type Portrayed = Pick<Picture, 'size' | 'available' | 'pixelsAt' | 'bareJpeg'>;

function hasTransparency(pixels: Bytes): boolean {
  for (let alpha = 3; alpha < pixels.length; alpha += 4) if (pixels[alpha] !== 255) return true;
  return false;
}

function thumbnailOf(picture: Portrayed, sample: Bytes): Bytes {
  const size = imaging.fitWithin(picture.available, THUMBNAIL_SIDE.most);
  const bare = size.width === picture.size.width && size.height === picture.size.height && picture.bareJpeg();
  if (bare && bare.length <= MAX_KEPT_JPEG_BYTES) return bare;
  const pixels = picture.pixelsAt(size);
  return hasTransparency(sample)
    ? imaging.pngOf(pixels, size)
    : imaging.jpegOf(pixels, size, THUMBNAIL_QUALITY);
}

export function portrayalOf(picture: Portrayed): Portrayal {
  const { width, height } = picture.size;
  const sample = picture.pixelsAt({ width: imaging.sampleSide, height: imaging.sampleSide });
  const description = imaging.describeSample(sample, width, height);
  return { width, height, description, thumbnail: thumbnailOf(picture, sample) };
}

const oneAtATime = pLimit(1);

/** Throws a `Refusal` for a picture that cannot be read. `loadImaging` must have resolved. */
export const readFile = (file: Blob, options: ReadOptions = {}): Promise<Reading> =>
  file.size > SIDE_BY_SIDE_BYTES ? oneAtATime(readNow, file, options) : readNow(file, options);

async function readNow(file: Blob, { name = '', orientation }: ReadOptions): Promise<Reading> {
  if (file.size > WHOLE_READ_BYTES) {
    const head = await bytesOf(file.slice(0, HEAD_BYTES));
    const kind = sniff(head);
    if (kind !== 'picture') return { kind };
    checkFileSize(file.size);
    check(imaging.readHead(head).fault);
  }
  return withImageFile(file, async (image) => {
    const kind = sniff(image.bytes());
    if (kind !== 'picture') return { kind };
    check(image.parse());
    const describe = async () => {
      const leastSide = THUMBNAIL_SIDE.least;
      const statements = await statementsOf(image);
      const thumbnailUse = { leastSide, purpose: 'take' } as const;
      const picture = await decodePicture(image, { leastSide, orientation, statements, thumbnailUse });
      return {
        ...portrayalOf(picture),
        ...(picture.turn !== 1 && { turn: picture.turn }),
        ...(picture.isThumbnail && { hasBorrowedPreview: true as const }),
        ...factsOf(statements, name),
        ...motionIn(image.bytes(), statements),
        ...(orientation && { orientation }),
        factsVersion: FACTS_VERSION,
        pictureHash: image.pictureHash(),
      };
    };
    // The browser hashes on a thread of its own meanwhile.
    const hashing = photoIdOf(image.bytes());
    hashing.catch(() => {});
    const photo = await describe();
    return { kind: 'photo', photo: { id: await hashing, ...photo } };
  });
}

/** What the file says of itself, without decoding its picture. */
export const readFacts = (file: Blob, name: string): Promise<ReturnType<typeof factsOf>> =>
  withImageFile(file, async (image) => {
    check(image.parse());
    const statements = await statementsOf(image);
    return { ...factsOf(statements, name), ...motionIn(image.bytes(), statements) };
  });

export interface Rendering {
  jpeg: Bytes;
  /** Where the photo was described from a thumbnail in its file, and the whole picture proves that stale. */
  correction?: Portrayal;
}

function pixelsOf(picture: Picture, maxSide: number, frame?: Frame): Pixels {
  const size = imaging.fitWithin(picture.available, frame ? sideAround(frame, maxSide) : maxSide);
  const pixels = { bytes: picture.pixelsAt(size), size };
  return frame ? cutOut(pixels, frame, imaging.fitWithin(sizeWithin(frame, picture.size), maxSide)) : pixels;
}

type Drawing = Pick<Decoding, 'orientation' | 'turned' | 'thumbnailUse'> & { frame?: Frame };

function render(
  file: Blob,
  maxSide: number,
  quality: number,
  { frame, ...how }: Drawing,
): Promise<Rendering> {
  const leastSide = frame ? sideAround(frame, maxSide) : maxSide;
  return withImageFile(file, async (image) => {
    check(image.parse());
    const picture = await decodePicture(image, { ...how, leastSide, statements: await statementsOf(image) });
    const { bytes, size } = pixelsOf(picture, maxSide, frame);
    const jpeg = jpegOnWhite(bytes, size, quality);
    return picture.hasStaleThumbnail ? { jpeg, correction: portrayalOf(picture) } : { jpeg };
  });
}

/** A new JPEG of the upright sRGB picture, with no side over `maxSide`. It is never made of a HEIC's thumbnail. */
export const renderFile = async (
  file: Blob,
  maxSide: number,
  quality = PICTURE_QUALITY,
  orientation?: number,
  frame?: Frame,
): Promise<Bytes> => (await render(file, maxSide, quality, { orientation, frame })).jpeg;

/** As `renderFile`, for a photo that has been read already and can be corrected. */
export const renderChecked = (
  file: Blob,
  maxSide: number,
  quality = PICTURE_QUALITY,
  orientation?: number,
  frame?: Frame,
  turned?: number,
): Promise<Rendering> =>
  render(file, maxSide, quality, {
    orientation,
    turned,
    frame,
    thumbnailUse: { leastSide: THUMBNAIL_SIDE.least, purpose: 'check' },
  });

/** Browsers ignore a camera's Adobe RGB tag and most CMYK profiles, and differ on EXIF outside JPEG. */
export async function showsAsItIs(file: Blob): Promise<boolean> {
  const { format } = imaging.readHead(await bytesOf(file.slice(0, HEAD_BYTES)));
  if (!WEB_FORMATS.includes(format)) return false;
  return withImageFile(file, async (image) => {
    if (image.parse()) return false;
    const { orientation, space, profile, hasInks } = image.metadata();
    if (format !== 'JPEG') return orientation === 1;
    return !hasInks && (profile.length > 0 || imaging.isSrgb(space));
  });
}
