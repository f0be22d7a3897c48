import { photoIdOf } from '../media/photo-id.ts';
import type { FoundFile } from '../store/import/target.ts';
import { hasOwnRoot, rootNameOf } from '../store/locations.ts';
import { service } from './connection.ts';
import { noteOriginals } from './originals.ts';

/** Returns the files that must be read. */
export async function sift<File extends FoundFile>(files: File[]): Promise<File[]> {
  noteOriginals(files);
  const recognitions = await service.recognise(files.map(({ location }) => location));
  const unknown = new Set(files.filter((_, index) => !recognitions[index]));
  const unsure = files.flatMap((file, index) => {
    const recognition = recognitions[index];
    return recognition && !recognition.sure ? { file, id: recognition.id } : [];
  });

  // A folder that is known by its name alone may be another of that name. One of its files tells.
  for (const group of Map.groupBy(unsure, ({ file }) => rootNameOf(file.location.path)).values()) {
    const witness = group.reduce((a, b) => (b.file.location.size < a.file.location.size ? b : a));
    const [check] = await Promise.allSettled([witness.file.open().then(photoIdOf)]);
    if (check.status === 'rejected' || check.value !== witness.id) {
      for (const { file } of group) unknown.add(file);
      continue;
    }
    const moves = group.map(({ id, file }) => ({ id, location: file.location }));
    const withHandles = moves.filter(({ location }) => hasOwnRoot(location));
    if (withHandles.length > 0) await service.relocate(withHandles);
  }
  return files.filter((file) => unknown.has(file));
}
