// What lies beside a photo's file: as the disk has it now where a handle tells, and else as it was last listed.
import { folderOf, type Location } from '../catalogue/photo.ts';
import { Companions } from '../media/companions.ts';
import { SidecarIndex } from '../media/sidecars.ts';
import { opens } from '../store/import/tree.ts';
import { isInArchive, isLoose } from '../store/locations.ts';
import { service } from './connection.ts';
import { folderByHandle, type Listing, listingOf, openByHandle } from './originals.ts';

/** Another program may add a file at any time, so a listing without a handle is trusted only this long. */
const LISTING_LIFE_MS = 10 * 60_000;

export interface Folder {
  /** Tells two folders apart, which a path does not for loose files. */
  id: number;
  companions: Companions;
  /** Whether it holds no file but those that `companions` was told of. */
  isKnown: boolean;
  /** The path of a file's Takeout sidecar, which may lie in another part of the export. */
  takeoutSidecarOf(path: string): string | undefined;
  /** Whether this is a file of some photo, if only of a removed one. */
  isPhoto(path: string): boolean;
  /** Whether another picture may have taken this file's path since it was read. */
  holdsOtherAt(location: Location): Promise<boolean>;
  /** Undefined unless it can be read now. */
  open(path: string): Promise<Blob | undefined>;
}

async function namesIn(location: Location): Promise<string[] | undefined> {
  try {
    const handle = await folderByHandle(location);
    return handle && (await Array.fromAsync(handle.keys()));
  } catch {
    return undefined;
  }
}

/** For one export: it lists each folder once. Asks for no leave. */
export async function surroundings(): Promise<(location: Location) => Promise<Folder>> {
  const { others, photos } = await service.folderContents();
  const photoPaths = new Set(photos);
  const otherAt = new Map(others.map((other) => [other.path, other]));
  const stored = Map.groupBy([...photos, ...otherAt.keys()], folderOf);
  const everywhere = new SidecarIndex(otherAt.keys());
  const onDisk = new Map<string, Set<string> | undefined>();
  const folders = new Map<unknown, Folder>();

  function folderWith(
    location: Location,
    paths: string[],
    listing: Listing | undefined,
    isKnown: boolean,
  ): Folder {
    const here = new SidecarIndex(paths);
    const takeout = (index: SidecarIndex, path: string) =>
      index.sidecarsOf(path).find((it) => /json$/i.test(it));
    return {
      id: folders.size,
      companions: new Companions(paths),
      isKnown,
      takeoutSidecarOf: (path) =>
        takeout(here, path) ?? (isLoose(location) ? undefined : takeout(everywhere, path)),
      isPhoto: (path) => photoPaths.has(path),
      async holdsOtherAt(place) {
        const file = isInArchive(place) ? undefined : await openByHandle(place).catch(() => undefined);
        return file !== undefined && file.size !== place.size;
      },
      async open(path) {
        const other = otherAt.get(path);
        const listed = listing?.files.get(path) ?? (other && listingOf(other)?.files.get(path));
        const file =
          (await openByHandle(other ?? { root: location.root, path }).catch(() => undefined)) ??
          (await listed?.open().catch(() => undefined));
        return file && (await opens({ open: async () => file })) ? file : undefined;
      },
    };
  }

  return async (location) => {
    const folder = folderOf(location.path);
    const listing = listingOf(location);
    if (!isLoose(location) && !onDisk.has(folder)) {
      const names = await namesIn(location);
      onDisk.set(folder, names && new Set(names.map((name) => `${folder}/${name}`)));
    }
    // Chromium's handles hide some names. Where the photo's is one of them, so are its sidecars'.
    const now = onDisk.get(folder)?.has(location.path) ? onDisk.get(folder) : undefined;
    const key = now ?? listing ?? folder;
    if (!folders.has(key)) {
      const isFresh = listing !== undefined && Date.now() - listing.at < LISTING_LIFE_MS;
      const isKnown = !isLoose(location) && (now !== undefined || isFresh || isInArchive(location));
      // A file that could not be looked at is missing from a listing, but not from the library.
      const listed = [
        ...(listing?.files.keys() ?? []),
        ...(isLoose(location) ? [] : (stored.get(folder) ?? [])),
      ];
      const paths = now ?? listed;
      folders.set(key, folderWith(location, [...paths], listing, isKnown));
    }
    return folders.get(key) as Folder;
  };
}
