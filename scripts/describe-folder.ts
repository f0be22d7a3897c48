import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import sharp from 'sharp';
import type { FiledPhotos, Photo } from '../web/catalogue/photo.ts';
import { isClutter, namedAsPicture } from '../web/import/names.ts';
import { photoIdOf } from '../web/import/photo-id.ts';
import { wasmOptions } from './load-wasm.ts';

export interface DescribedFolder extends Omit<FiledPhotos, 'keys'> {
  skipped: { path: string; cause: string }[];
}

/** The photos in and under a folder, in the order of their paths, each once. Needs the `imaging` module built. */
export async function describeFolder(folder: string): Promise<DescribedFolder> {
  const imaging = await (await import('#wasm/imaging')).default(wasmOptions('imaging'));
  const photos = new Map<string, Photo>();
  const descriptions: Uint8Array[] = [];
  const skipped: DescribedFolder['skipped'] = [];
  for (const path of readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort()) {
    if (isClutter(path) || !namedAsPicture(path)) continue;
    try {
      const bytes = readFileSync(join(folder, path));
      const id = await photoIdOf(new Blob([bytes]));
      if (photos.has(id)) continue;
      const picture = sharp(bytes, { autoOrient: true });
      const { width, height } = (await picture.metadata()).autoOrient;
      const sample = await picture
        .resize(64, 64, { fit: 'fill', kernel: 'linear' })
        .toColourspace('srgb')
        .ensureAlpha()
        .raw()
        .toBuffer();
      descriptions.push(imaging.describeSample(new Uint8Array(sample), width, height));
      const modified = statSync(join(folder, path)).mtimeMs;
      const locations = [{ root: '', path: `${basename(folder)}/${path}`, size: bytes.length, modified }];
      photos.set(id, { id, width, height, locations });
    } catch (error) {
      skipped.push({ path, cause: (error as Error).message });
    }
  }
  return { photos: [...photos.values()], descriptions: new Uint8Array(Buffer.concat(descriptions)), skipped };
}
