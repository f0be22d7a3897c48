import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { FiledPhotos } from '../web/catalogue/photo.ts';
import { wasmOptions } from './load-wasm.ts';

/** The next files are fetched from the disk while one is decoded. */
const FILES_AT_ONCE = 4;

export interface DescribedFolder extends Omit<FiledPhotos, 'keys'> {
  skipped: { path: string; cause: string }[];
}

/**
 * The photos in and under a folder, as the command imports them but on this thread, in the order of their
 * paths. Needs the modules `imaging` and `catalogue` and the towns built.
 */
export async function describeFolder(
  folder: string,
  onProgress?: (read: number, total: number) => void,
): Promise<DescribedFolder> {
  // Imported late, so that a script can build the modules first.
  const { Catalogue } = await import('../web/catalogue/catalogue.ts');
  const { importFolder } = await import('../web/cli/import-folder.ts');
  const { CODEC_FILES, loadMediaUnderNode } = await import('../web/media/node.ts');
  const { readFile } = await import('../web/media/read.ts');
  const { sniff } = await import('../web/media/sniff.ts');
  const { resolve } = createRequire(import.meta.url);
  await loadMediaUnderNode((name) =>
    name === 'imaging' || name === 'video'
      ? wasmOptions(name).wasmBinary
      : readFileSync(resolve(CODEC_FILES[name])),
  );

  const { catalogue, counts } = await importFolder(folder, {
    catalogue: await Catalogue.create(wasmOptions('catalogue')),
    reader: {
      read: async (file, options) => readFile(await file.open(), options),
      sniff: async (head) => sniff(head),
    },
    concurrency: FILES_AT_ONCE,
    signal: new AbortController().signal,
    onProgress,
  });
  const byPath = catalogue
    .all()
    .sort((a, b) => ((a.locations[0]?.path ?? '') < (b.locations[0]?.path ?? '') ? -1 : 1));
  const { photos, descriptions } = catalogue.filed(byPath.map(({ id }) => id));
  return { photos, descriptions, skipped: counts.skipped };
}
