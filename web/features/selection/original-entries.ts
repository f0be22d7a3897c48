// A ZIP of every file of some photos.

import type { ZipEntry } from '../../base/zip.ts';
import { folderOf, type Location, type Photo } from '../../catalogue/photo.ts';
import type { Folder } from '../../library/surroundings.ts';
import { namedAsVideo } from '../../media/names.ts';
import { sidecarsAt } from '../../media/sidecars/sidecar-facts.ts';
import { isLoose } from '../../store/locations.ts';
import { EntryNames, FlatNames, type Omission, omissionEntries } from './entry-names.ts';

const NOT_AT_HAND =
  'Not at hand, or changed since it was read. Reconnect its folder under Library, and save again:';
const SIDECAR_AWAY = 'Its sidecar is not at hand. Add the folder that holds both, and save again:';

export interface Disk {
  /** The photo's very file at this location, or an exact copy. */
  fileAt(photo: Photo, location: Location): Promise<Blob | undefined>;
  folderAt(location: Location): Promise<Folder>;
}

/** Filled in as the archive is read. */
export interface Packed {
  photos: number;
  files: number;
  omissions: Omission[];
}

/** Sidecars, and a RAW file or a clip that the library has not read. */
function companionsOf(folder: Folder, own: string[]): string[] {
  const { companions } = folder;
  const raws = own.flatMap((path) => companions.rawsOf(path)).filter((path) => !folder.isPhoto(path));
  const isOtherItem = (path: string) => namedAsVideo(path) && folder.isPhoto(path);
  const beside = [...own, ...raws]
    .flatMap((path) => companions.of(path))
    .filter((path) => !isOtherItem(path));
  const described = [...own, ...raws, ...beside.filter(namedAsVideo)];
  const all = [...raws, ...beside, ...described.flatMap((path) => folder.takeoutSidecarOf(path) ?? [])];
  return [...new Set(all)].filter((path) => !own.includes(path));
}

/** Where a RAW file has no hash of its own, the size tells it from its JPEG. */
const contentOf = ({ hash = '', size }: Location): string => `${size} ${hash}`;

/**
 * Each photo's files, in their folders or with `isFlat` in none, read one at a time, and then a list of those that could not be had.
 * An exact copy is passed over, unless it has a sidecar or a clip of its own.
 */
export async function* originalEntries(
  photos: Photo[],
  disk: Disk,
  packed: Packed,
  isFlat = false,
): AsyncGenerator<ZipEntry> {
  const names = new EntryNames();
  const flatNames = new FlatNames();
  /** An edited copy shares its original's sidecar. */
  const met = new Set<string>();
  const entry = (path: string, content: Blob, modified?: number): ZipEntry => {
    packed.files++;
    return { path: names.take(path), content, modified: new Date(modified ?? Date.now()) };
  };
  let namesakes = 1;

  for (const photo of photos) {
    const groups = new Map<Folder, Location[]>();
    for (const location of photo.locations) {
      const folder = await disk.folderAt(location);
      groups.set(folder, [...(groups.get(folder) ?? []), location]);
    }
    const written = new Set<string>();
    const missed: Location[] = [];
    for (const [folder, locations] of groups) {
      const paths = locations.map(({ path }) => path);
      const beside = companionsOf(folder, paths);
      const isPair = locations.some(({ isClip }) => isClip) && !locations.every(({ isClip }) => isClip);
      const isNeeded = (location: Location) =>
        !written.has(contentOf(location)) || isPair || companionsOf(folder, [location.path]).length > 0;
      // A number in its name would part a file from its companions, so namesakes go in a folder together.
      const hasCompany = paths.length + beside.length > 1;
      const top = !isFlat && hasCompany && paths.some((path) => names.isTaken(path)) ? `${++namesakes}/` : '';
      const flatName = isFlat ? flatNames.of(folder.id, paths[0] as string) : undefined;
      const placeOf = (path: string) => flatName?.(path) ?? top + path;
      let hasPicture = false;
      for (const location of locations) {
        if (!isNeeded(location)) continue;
        const content = await disk.fileAt(photo, location);
        if (!content) missed.push(location);
        else yield entry(placeOf(location.path), content, location.modified);
        if (content) written.add(contentOf(location));
        hasPicture ||= content !== undefined;
        if (isLoose(location) && beside.length === 0 && sidecarsAt(location).length > 0)
          packed.omissions.push({ path: location.path, reason: SIDECAR_AWAY });
      }
      for (const path of beside) {
        const key = `${folderOf(path) ? '' : folder.id} ${top}${path}`;
        if (met.has(key)) continue;
        // Where the picture has changed, what lies beside it may be another's.
        const content = hasPicture ? await folder.open(path) : undefined;
        if (content) met.add(key);
        if (content) yield entry(placeOf(path), content, (content as Partial<File>).lastModified);
        else packed.omissions.push({ path, reason: NOT_AT_HAND });
      }
    }
    if (written.size > 0) packed.photos++;
    for (const location of missed)
      if (!written.has(contentOf(location)))
        packed.omissions.push({ path: location.path, reason: NOT_AT_HAND });
  }
  yield* omissionEntries(packed.omissions, names);
}
