import type { PhotoId } from '../../catalogue/photo.ts';
import type { LibraryCalls } from '../service.ts';
import type { Watch } from './format.ts';
import { openBackup } from './read.ts';

/** The part of the time that goes on checking. */
const CHECKING_SHARE = 0.3;

/**
 * Merges a backup into the library. The whole file is checked before anything is written, and then read
 * again, so that its size does not matter. If the writing is cut short, restoring again does the rest.
 */
export async function restoreBackup(
  file: Blob,
  library: LibraryCalls,
  { signal, onProgress }: Watch = {},
): Promise<{ added: number; known: number }> {
  const { manifest, part } = await openBackup(file, await library.keyRules());
  const ids = new Set<PhotoId>();
  for (let number = 0; number < manifest.parts; number++) {
    signal?.throwIfAborted();
    onProgress?.((number / manifest.parts) * CHECKING_SHARE);
    for (const { id } of await part(number)) ids.add(id);
  }
  await library.checkRoom([...ids]);

  let added = 0;
  for (let number = 0; number < manifest.parts; number++) {
    signal?.throwIfAborted();
    onProgress?.(CHECKING_SHARE + (number / manifest.parts) * (1 - CHECKING_SHARE));
    added += await library.restorePart(await part(number), manifest.keySettings);
  }
  await library.restoreLists(manifest);
  return { added, known: ids.size - added };
}
