import { makeZip } from 'client-zip';
import { fileNameOf, type Photo } from '../../catalogue/photo.ts';

type OriginalOf = (photo: Photo) => Promise<Blob | undefined>;

/** A photo can have several files, such as a RAW beside its JPEG. This is the path of the one at hand. */
const locationOf = ({ locations }: Photo, file: Blob) =>
  locations.find(({ size }) => size === file.size) ?? locations[0];

export const originalName = (photo: Photo, file: Blob): string =>
  fileNameOf(locationOf(photo, file)?.path ?? 'photo');

/** One path to a line. The rare path that holds a line break is quoted, as in JSON. */
export const pathList = (photos: Photo[]): string =>
  photos
    .map(({ locations }) => locations[0]?.path ?? '')
    .map((path) => `${/[\r\n]|^"/.test(path) ? JSON.stringify(path) : path}\n`)
    .join('');

/** Gives paths that unpack inside the chosen folder, on any system, without overwriting one another. */
export function entryNamer(): (path: string) => string {
  const taken = new Set<string>();
  const nextCopy = new Map<string, number>();
  const folded = (name: string) => name.normalize().toLowerCase();
  return (path) => {
    const safe = path
      .split('/')
      .filter(Boolean)
      .map((name) => name.replace(/[\\:*?"<>|\p{Cc}]|[. ]$/gu, '_'))
      .join('/');
    let name = safe;
    while (taken.has(folded(name))) {
      const copy = nextCopy.get(folded(safe)) ?? 2;
      nextCopy.set(folded(safe), copy + 1);
      name = safe.replace(/(\.[^./]*)?$/, ` (${copy})$1`);
    }
    taken.add(folded(name));
    return name;
  };
}

/** The originals in their folders, read one at a time. `onPhoto` hears of each, and whether it was at hand. */
export function zipOfOriginals(
  photos: Photo[],
  originalOf: OriginalOf,
  signal: AbortSignal,
  onPhoto: (wasAtHand: boolean) => void,
): ReadableStream<Uint8Array> {
  const entryName = entryNamer();
  async function* entries() {
    for (const photo of photos) {
      signal.throwIfAborted();
      const input = await originalOf(photo);
      const location = input && locationOf(photo, input);
      if (input && location)
        yield { input, name: entryName(location.path), lastModified: new Date(location.modified) };
      onPhoto(location !== undefined);
    }
  }
  return makeZip(entries());
}
