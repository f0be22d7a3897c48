import type { Size } from '#wasm/imaging';
import type { Bytes, Pixels } from '../imaging.ts';
import { Refusal } from '../refusal.ts';

/** A canvas of this side is within every browser's limit. */
const MAX_CANVAS_SIDE = 4096;
/** Some browsers shift what a canvas gives back by a level or two, which changes no label. */
const HARMLESS_NOISE = 4;

function readCanvas(size: Size, draw: (context: OffscreenCanvasRenderingContext2D) => void): Bytes {
  const context = new OffscreenCanvas(size.width, size.height).getContext('2d', { willReadFrequently: true });
  if (!context) throw new Refusal('There is not enough memory to decode it.');
  draw(context);
  return new Uint8Array(context.getImageData(0, 0, size.width, size.height).data.buffer);
}

/** Firefox's strict fingerprinting protection answers every read of a canvas with unrelated bytes. */
function canvasTellsTheTruth(): boolean {
  const size = { width: 8, height: 8 };
  const pattern = Uint8ClampedArray.from({ length: 8 * 8 * 4 }, (_, at) => (at % 4 === 3 ? 255 : at));
  const read = readCanvas(size, (context) => context.putImageData(new ImageData(pattern, size.width), 0, 0));
  return pattern.every((level, at) => Math.abs(level - (read[at] as number)) <= HARMLESS_NOISE);
}

/** The pixels of what `draw` draws. `format` names it to the user. */
export function readHonestCanvas(size: Size, format: string, draw: Parameters<typeof readCanvas>[1]): Bytes {
  if (canvasTellsTheTruth()) return readCanvas(size, draw);
  throw new Refusal(
    `The browser's fingerprinting protection hides the pixels of ${format} files. Switch it off for this site and add them again.`,
  );
}

/** Leaves the colours as they are stored, for the core to convert, unless the format is JPEG XL. */
export async function decodeInBrowser(bytes: Bytes, format: string): Promise<Pixels & { fullSize: Size }> {
  if (typeof OffscreenCanvas === 'undefined') throw new Refusal(`Reading ${format} takes a recent browser.`);
  const colorSpaceConversion = format === 'JPEG XL' ? 'default' : 'none';
  const bitmap = await createImageBitmap(new Blob([bytes]), { colorSpaceConversion }).catch((cause) => {
    throw new Refusal(`This browser does not read ${format}, or the file is damaged.`, { cause });
  });
  try {
    const fullSize = { width: bitmap.width, height: bitmap.height };
    const size = {
      width: Math.min(fullSize.width, MAX_CANVAS_SIDE),
      height: Math.min(fullSize.height, MAX_CANVAS_SIDE),
    };
    const read = readHonestCanvas(size, format, (context) => {
      context.imageSmoothingQuality = 'high';
      context.drawImage(bitmap, 0, 0, size.width, size.height);
    });
    return { bytes: read, size, fullSize };
  } finally {
    bitmap.close();
  }
}
