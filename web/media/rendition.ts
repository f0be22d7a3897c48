// Making JPEGs with the core alone, for a worker that has no use for the other decoders.
import type { Size } from '#wasm/imaging';
import { withImageFile } from './image-file.ts';
import { type Bytes, check, imaging } from './imaging.ts';

function onWhite(pixels: Bytes): Bytes {
  for (let at = 0; at < pixels.length; at += 4) {
    const alpha = pixels[at + 3] as number;
    for (let channel = at; alpha < 255 && channel < at + 3; channel++)
      pixels[channel] = 255.5 - ((255 - (pixels[channel] as number)) * alpha) / 255;
  }
  return pixels;
}

export const jpegOnWhite = (pixels: Bytes, size: Size, quality: number): Bytes =>
  imaging.jpegOf(onWhite(pixels), size, quality);

/** A stored thumbnail, which is upright and in sRGB already, with no side over `maxSide`. */
export const shrinkThumbnail = (thumbnail: Blob, maxSide: number, quality: number): Promise<Bytes> =>
  withImageFile(thumbnail, async (image) => {
    check(image.parse());
    check(image.decodeInCore(maxSide));
    const size = imaging.fitWithin(image.metadata().size, maxSide);
    return jpegOnWhite(image.reduced(1, size), size, quality);
  });
