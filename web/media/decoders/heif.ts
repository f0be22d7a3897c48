import { type Bytes, check, imaging } from '../imaging.ts';
import type { Decoded } from '../picture.ts';
import { decodeAvif } from './avif.ts';
import { HeifFile } from './heif-file.ts';
import { faithfulThumbnail } from './heif-thumbnail.ts';

export { heapSize } from './heif-file.ts';

/** The container's own rotation and mirroring count, and its EXIF orientation, which repeats them, does not. */
export async function decodeHeif(bytes: Bytes, format: string, leastSide: number): Promise<Decoded> {
  const file = new HeifFile();
  try {
    const image = file.open(bytes);
    const size = file.sizeOf(image);
    check(imaging.sizeFault(size));
    const facts = { size, ...file.coloursOf(image), ...imaging.exifOf(file.exifOf(image)) };
    if (format === 'HEIC')
      return { facts, pixels: faithfulThumbnail(file, image, leastSide) ?? file.decode(image) };
    // This build of libheif has no AV1 decoder.
    const decoded = await decodeAvif(bytes, file.orientation());
    return { ...decoded, facts: { ...facts, ...decoded.facts } };
  } finally {
    file.close();
  }
}
