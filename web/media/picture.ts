import type { ImageFile, Size } from '#wasm/imaging';
import { srgbConverter } from './colour.ts';
import { decodeInBrowser } from './decoders/browser.ts';
import { type Bytes, check, imaging, onFirstNeed, type Pixels } from './imaging.ts';
import { Refusal } from './refusal.ts';

export type Facts = ReturnType<ImageFile['facts']>;

/** What a decoder outside the core found out. */
export interface Decoded {
  pixels: Pixels;
  facts?: Partial<Facts>;
}

/** A decoded file. It is valid only inside `withPicture`. */
export interface Picture {
  facts: Facts;
  /** Of the upright original. */
  size: Size;
  /** The largest upright size that the decoded pixels fill. */
  available: Size;
  /** Upright RGBA in sRGB. */
  pixelsAt(size: Size): Bytes;
  /** The file itself without its metadata, if it is a JPEG that is upright, in sRGB and decoded in full. */
  bareJpeg(): Bytes | undefined;
}

/** Inks do not mix linearly, so they are converted while the picture still has this side. */
const INKS_SIDE = 1024;

let heifHeapSize = () => 0;
const loadHeif = onFirstNeed('HEIC and AVIF reader', () => import('./decoders/heif.ts'));
const loadTiff = onFirstNeed('TIFF reader', () => import('./decoders/tiff.ts'));

/** The memory that the decoders hold, which WebAssembly never gives back. */
export const heapSize = (): number => imaging.heapSize() + heifHeapSize();

/** Browsers differ on which formats' EXIF orientation they apply, so they are not shown it. */
function withoutExif(bytes: Bytes, { exifAt, exifLength }: Facts): Bytes {
  return exifLength === 0 ? bytes : new Uint8Array(bytes).fill(0, exifAt, exifAt + exifLength);
}

async function decodeOutsideCore(bytes: Bytes, facts: Facts, leastSide: number): Promise<Decoded> {
  const { format } = facts;
  if (format === 'HEIC' || format === 'AVIF') {
    const heif = await loadHeif();
    heifHeapSize = heif.heapSize;
    return heif.decodeHeif(bytes, format, leastSide);
  }
  if (format === 'TIFF') return { pixels: (await loadTiff()).decodeTiff(bytes) };
  if (format === 'other' || format === 'video') throw new Refusal('Its content is not a picture.');
  if (facts.size.width === 0) throw new Refusal(`It is a ${format} file, which Huetrail does not read.`);
  const pixels = await decodeInBrowser(withoutExif(bytes, facts), format);
  return { pixels, facts: { size: pixels.fullSize } };
}

/** Decodes a file, at a smaller scale where that still gives a long side of `leastSide`. */
export async function withPicture<Value>(
  bytes: Bytes,
  leastSide: number,
  use: (picture: Picture) => Value,
): Promise<Value> {
  const file = new imaging.ImageFile();
  try {
    check(file.load(bytes));
    const facts = file.facts();
    if (facts.decodesInCore) {
      check(file.decodeInCore(leastSide));
    } else {
      const decoded = await decodeOutsideCore(bytes, facts, leastSide);
      Object.assign(facts, decoded.facts);
      check(file.setPixels(decoded.pixels.bytes, decoded.pixels.size, decoded.pixels.inks ?? false));
    }

    let toSrgb = await srgbConverter(facts, file.hasInks());
    if (toSrgb && file.hasInks()) {
      const size = shrunk(file.decodedSize(), Math.max(INKS_SIDE, leastSide));
      check(file.setPixels(toSrgb(file.reduced(1, size)), size, false));
      toSrgb = undefined;
    }

    const { orientation } = facts;
    const size = imaging.turned(facts.size, orientation);
    const decoded = imaging.turned(file.decodedSize(), orientation);
    return use({
      facts,
      size,
      available: imaging.fitWithin(size, Math.max(decoded.width, decoded.height)),
      pixelsAt: (wanted) => (toSrgb ?? ((pixels) => pixels))(file.reduced(orientation, wanted)),
      bareJpeg: () => {
        const bare = orientation === 1 && !toSrgb ? file.bareJpeg() : undefined;
        return bare?.length ? bare : undefined;
      },
    });
  } finally {
    file.delete();
  }
}

/** Each side on its own, so that a long strip keeps its width. */
const shrunk = ({ width, height }: Size, side: number): Size => ({
  width: Math.min(width, side),
  height: Math.min(height, side),
});
