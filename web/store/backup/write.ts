import { makeZip } from 'client-zip';
import { joinBytes } from '../../base/bytes.ts';
import { hasOwnRoot, mergeLocations, NAMED_ROOT } from '../locations.ts';
import type { LibraryCalls } from '../service.ts';
import { BACKUP_FORMAT, BACKUP_VERSION, MANIFEST, type Manifest, partFiles, type Watch } from './format.ts';

async function* backupFiles(library: LibraryCalls, { signal, onProgress }: Watch) {
  const { chunks, state } = await library.snapshot();
  const { keySettings, leftOut, albums, selection } = state;
  const head = { format: BACKUP_FORMAT, version: BACKUP_VERSION, parts: chunks.length } as const;
  const manifest: Manifest = { ...head, keySettings, leftOut, albums, selection };
  yield { name: MANIFEST, input: JSON.stringify(manifest) };

  for (const [part, ids] of chunks.entries()) {
    signal?.throwIfAborted();
    onProgress?.(part / chunks.length);
    const { photos, descriptions, keys, thumbnails } = await library.readPart(ids, state.rearranged);
    const records = photos.map((photo, index) => ({
      ...photo,
      // A handle can't leave its browser, so elsewhere a folder is known by its name.
      locations: mergeLocations(
        [],
        photo.locations.map((place) => (hasOwnRoot(place) ? { ...place, root: NAMED_ROOT } : place)),
      ),
      thumbnailBytes: thumbnails[index]?.length,
    }));
    const names = partFiles(part);
    yield { name: names.photos, input: JSON.stringify(records) };
    yield { name: names.descriptions, input: descriptions };
    yield { name: names.keys, input: keys };
    yield { name: names.thumbnails, input: joinBytes(thumbnails) };
  }
}

/** The whole library as one file. It is read a chunk at a time, as fast as the stream is. */
export function writeBackup(library: LibraryCalls, watch: Watch = {}): ReadableStream<Uint8Array> {
  return makeZip(backupFiles(library, watch));
}
