// A file's whole way to a photo. Only WebP, AVIF and JPEG XL need a browser; the rest runs under Node too.
import pLimit from 'p-limit';
import type { ImportedPhoto } from '../catalogue/photo.ts';
import { type Bytes, check, imaging } from './imaging.ts';
import { photoIdOf } from './photo-id.ts';
import { type Picture, withPicture } from './picture.ts';
import { checkFileSize, refuseUnreadable } from './refusal.ts';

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
const SIGNATURE_BYTES = 512;
/** What every browser shows, and turns upright just as the importer does. */
const WEB_FORMATS = ['JPEG', 'PNG', 'GIF', 'BMP', 'WebP'];

export type Reading =
  { kind: 'photo'; photo: Omit<ImportedPhoto, 'locations'> } | { kind: 'video' | 'other' };

export interface ReadOptions {
  /** The file's name or path, which may hold its date or mark it as a screenshot. */
  name?: string;
  /** A sidecar's EXIF orientation, in place of the file's own. */
  orientation?: number;
}

const bytesOf = async (file: Blob): Promise<Bytes> =>
  new Uint8Array(await file.arrayBuffer().catch(refuseUnreadable));

async function pictureBytes(file: Blob): Promise<Bytes | 'video' | 'other'> {
  const isSmall = file.size <= WHOLE_READ_BYTES;
  const bytes = await bytesOf(isSmall ? file : file.slice(0, HEAD_BYTES));
  const { format, fault } = imaging.readHead(isSmall ? bytes.subarray(0, SIGNATURE_BYTES) : bytes);
  if (format === 'video' || format === 'other') return format;
  if (isSmall) return bytes;
  checkFileSize(file.size);
  check(fault);
  return bytesOf(file);
}

function hasTransparency(pixels: Bytes): boolean {
  for (let alpha = 3; alpha < pixels.length; alpha += 4) if (pixels[alpha] !== 255) return true;
  return false;
}

function thumbnailOf(picture: Picture, sample: Bytes): Bytes {
  const size = imaging.fitWithin(picture.available, THUMBNAIL_SIDE.most);
  const bare = size.width === picture.size.width && size.height === picture.size.height && picture.bareJpeg();
  if (bare && bare.length <= MAX_KEPT_JPEG_BYTES) return bare;
  const pixels = picture.pixelsAt(size);
  return hasTransparency(sample)
    ? imaging.pngOf(pixels, size)
    : imaging.jpegOf(pixels, size, THUMBNAIL_QUALITY);
}

const oneAtATime = pLimit(1);

/** Throws a `Refusal` for a picture that cannot be read. `loadImaging` must have resolved. */
export const readFile = (file: Blob, _options: ReadOptions = {}): Promise<Reading> =>
  file.size > SIDE_BY_SIDE_BYTES ? oneAtATime(readNow, file) : readNow(file);

async function readNow(file: Blob): Promise<Reading> {
  const bytes = await pictureBytes(file);
  if (typeof bytes === 'string') return { kind: bytes };
  const [id, photo] = await Promise.all([
    photoIdOf(bytes),
    withPicture(bytes, THUMBNAIL_SIDE.least, (picture) => {
      const { width, height } = picture.size;
      const { taken, camera } = picture.facts;
      const sample = picture.pixelsAt({ width: imaging.sampleSide, height: imaging.sampleSide });
      return {
        width,
        height,
        ...(taken && { taken }),
        ...(camera && { camera }),
        description: imaging.describeSample(sample, width, height),
        thumbnail: thumbnailOf(picture, sample),
      };
    }),
  ]);
  return { kind: 'photo', photo: { id, ...photo } };
}

function onWhite(pixels: Bytes): Bytes {
  for (let at = 0; at < pixels.length; at += 4) {
    const alpha = pixels[at + 3] as number;
    for (let channel = at; alpha < 255 && channel < at + 3; channel++)
      pixels[channel] = 255.5 - ((255 - (pixels[channel] as number)) * alpha) / 255;
  }
  return pixels;
}

/** A new JPEG of the upright sRGB picture, with no side over `maxSide`. */
export async function renderFile(
  file: Blob,
  maxSide: number,
  quality = PICTURE_QUALITY,
  _orientation?: number,
): Promise<Bytes> {
  checkFileSize(file.size);
  return withPicture(await bytesOf(file), maxSide, (picture) => {
    const size = imaging.fitWithin(picture.available, maxSide);
    return imaging.jpegOf(onWhite(picture.pixelsAt(size)), size, quality);
  });
}

/** Browsers ignore a camera's Adobe RGB tag and most CMYK profiles, and differ on EXIF outside JPEG. */
export async function showsAsItIs(file: Blob): Promise<boolean> {
  const head = await bytesOf(file.slice(0, HEAD_BYTES));
  const { format } = imaging.readHead(head);
  if (!WEB_FORMATS.includes(format)) return false;
  const image = new imaging.ImageFile();
  try {
    if (image.load(head) && image.load(await bytesOf(file))) return false;
    const { orientation, space, profile, hasInks } = image.facts();
    if (format !== 'JPEG') return orientation === 1;
    return !hasInks && (profile.length > 0 || imaging.isSrgb(space));
  } finally {
    image.delete();
  }
}
