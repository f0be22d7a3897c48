import type { Photo } from '../../catalogue/photo.ts';
import { service } from '../../library/connection.ts';
import { noteOriginals, original, originalKey, permittedHandle } from '../../library/originals.ts';
import { sift } from '../../library/sift.ts';
import { namedAsArchive } from '../../media/names.ts';
import { Walk } from '../../store/import/listing.ts';
import { fromHandle, type Source, sourcesOfFiles } from '../../store/import/source.ts';
import { Tally } from '../../store/import/tally.ts';
import { hasOwnRoot, NAMED_ROOT, rootNameOf } from '../../store/locations.ts';
import { pickFiles } from '../../ui/pick-files.ts';

/** Asks the user for the dropped folder or archive of this name, or for loose files if the name is empty. */
async function pickRoot(name: string): Promise<Source[]> {
  const isFolder = name !== '' && !namedAsArchive(name);
  if (!isFolder || !('showDirectoryPicker' in window)) {
    return sourcesOfFiles(await pickFiles({ webkitdirectory: isFolder, multiple: true }));
  }
  const handle = await showDirectoryPicker();
  return [{ node: fromHandle(handle), handle }];
}

/**
 * Puts the originals of a root that the user picks at hand, even if it has been renamed or copied. Adds no
 * photo. Resolves to the number of files that look like those in the library.
 */
export async function reconnectRoot(name: string): Promise<number> {
  const sources = await pickRoot(name);
  const walk = new Walk({ rootId: async () => NAMED_ROOT }, new Tally());
  const files = (await Array.fromAsync(walk.through(sources))).flat().map(({ location, open }) => ({
    location: name
      ? { ...location, path: name + location.path.slice(rootNameOf(location.path).length) }
      : location,
    open,
  }));
  noteOriginals(files);

  // The handle is kept for later visits only if it leads to the very folder that was added.
  const [{ handle } = {}] = sources;
  if (handle?.name === name && (await sift(files)).length < files.length) {
    const root = await service.rootId({ name, handle });
    await sift(files.map(({ location, open }) => ({ location: { ...location, root }, open })));
  }
  const known = new Set((await service.placesUnder(name)).map(originalKey));
  return files.filter(({ location }) => known.has(originalKey(location))).length;
}

/** Must be called on a click. Rejects if the original is still not at hand, with an `AbortError` on a cancel. */
export async function reconnect(photo: Photo): Promise<void> {
  const place = photo.locations.find(hasOwnRoot) ?? photo.locations[0];
  if (!place) return;
  if ((await permittedHandle(place.root, true)) && (await original(photo))) return;
  // Answering the browser's question may have used up the click that a picker needs.
  if (navigator.userActivation?.isActive !== false) {
    await reconnectRoot(place.root === '' ? '' : rootNameOf(place.path));
  }
  if (!(await original(photo)))
    throw new Error(`“${place.path}” is not there, or has changed since it was added.`);
}
