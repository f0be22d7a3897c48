import type { Size } from '#wasm/imaging';
import { thumbnailType } from '../base/bytes.ts';
import { withImageFile } from './image-file.ts';
import { type Bytes, check, imaging } from './imaging.ts';
import { turnedBy } from './orientation.ts';

/** Above an import's, since this is a copy of a copy. */
const QUALITY = 88;

/** A stored thumbnail after some quarter turns clockwise, described anew. `size` is that of the original before. */
export const turnThumbnail = (
  thumbnail: Bytes,
  quarters: number,
  size: Size,
): Promise<Size & { description: Bytes; thumbnail: Bytes }> =>
  withImageFile(new Blob([thumbnail]), async (image) => {
    check(image.parse());
    const [turn, stored] = [turnedBy(1, quarters), image.metadata().size];
    check(image.decodeInCore(Math.max(stored.width, stored.height)));
    const [small, { width, height }] = [imaging.turned(stored, turn), imaging.turned(size, turn)];
    const sample = image.reduced(turn, { width: imaging.sampleSide, height: imaging.sampleSide });
    const description = imaging.describeSample(sample, width, height);
    const pixels = image.reduced(turn, small);
    const isPng = thumbnailType(thumbnail) === 'image/png';
    return {
      width,
      height,
      description,
      thumbnail: isPng ? imaging.pngOf(pixels, small) : imaging.jpegOf(pixels, small, QUALITY),
    };
  });
