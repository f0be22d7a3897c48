import { openAsBlob, readdirSync, statSync } from 'node:fs';
import { basename, join, sep } from 'node:path';
import sharp from 'sharp';
import type { FiledPhotos, Location, Photo } from '../web/catalogue/photo.ts';
import { isClutter, namedAsPicture } from '../web/media/names.ts';
import { Shots } from '../web/store/import/shots.ts';
import type { FoundFile } from '../web/store/import/target.ts';
import { wasmOptions } from './load-wasm.ts';

/** The app leaves these to the browser. Here sharp hands the core their pixels, as PNG. */
const BROWSER_FORMATS = /\.(webp|avif)$/i;

export interface DescribedFolder extends Omit<FiledPhotos, 'keys'> {
  skipped: { path: string; cause: string }[];
}

async function open(path: string): Promise<Blob> {
  if (!BROWSER_FORMATS.test(path)) return openAsBlob(path);
  return new Blob([new Uint8Array(await sharp(path).autoOrient().png({ compressionLevel: 1 }).toBuffer())]);
}

function filesUnder(folder: string): FoundFile[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((path) => path.replaceAll(sep, '/'))
    .sort()
    .flatMap((inner) => {
      const stats = statSync(join(folder, inner), { throwIfNoEntry: false });
      if (!stats?.isFile() || isClutter(inner)) return [];
      const path = `${basename(folder)}/${inner}`;
      const location: Location = { root: '', path, size: stats.size, modified: stats.mtimeMs };
      return { location, open: () => open(join(folder, inner)) };
    });
}

/**
 * The photos in and under a folder, as the app's importer describes them, in the order of their paths.
 * Copies count once, and so does a RAW file with its JPEG. Needs the `imaging` module built.
 */
export async function describeFolder(
  folder: string,
  onProgress?: (read: number, total: number) => void,
): Promise<DescribedFolder> {
  const { loadImaging } = await import('../web/media/imaging.ts');
  const { readFile } = await import('../web/media/read.ts');
  await loadImaging(wasmOptions('imaging'));

  const shots = new Shots(filesUnder(folder), []);
  const photos = new Map<string, Photo>();
  const descriptions: Uint8Array[] = [];
  const skipped: DescribedFolder['skipped'] = [];
  for (const [read, { location, open }] of shots.files.entries()) {
    onProgress?.(read, shots.files.length);
    try {
      const reading = await readFile(await open());
      if (reading.kind !== 'photo') {
        if (namedAsPicture(location.path)) throw new Error('It is not a picture.');
        continue;
      }
      const imported = { ...reading.photo, locations: [location] };
      if (photos.has(shots.idOf(imported))) continue;
      const { description, thumbnail: _, ...photo } = imported;
      photos.set(photo.id, photo);
      descriptions.push(description);
    } catch (error) {
      skipped.push({ path: location.path, cause: (error as Error).message });
    }
  }
  return { photos: [...photos.values()], descriptions: new Uint8Array(Buffer.concat(descriptions)), skipped };
}
