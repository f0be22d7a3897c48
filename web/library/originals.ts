import { LRUCache } from 'lru-cache';
import type { Location, Photo } from '../catalogue/photo.ts';
import { namedAsRaw } from '../media/names.ts';
import { photoIdOf } from '../media/photo-id.ts';
import type { RootHandle } from '../store/database.ts';
import type { FoundFile } from '../store/import/target.ts';
import { service } from './connection.ts';

/** Different files can share a path and a size, above all loose ones. This many are remembered. */
const MAX_NAMESAKES = 4;
/** An archive's directory is read once for all its photos that are opened within this time. */
const ARCHIVE_LIFE_MS = 60_000;

/** The files that were come across during this visit. A copy may have another time, so that plays no part. */
const seen = new Map<string, FoundFile['open'][]>();
export const originalKey = ({ path, size }: Location): string => `${size} ${path}`;

const archives = new LRUCache<string, File>({ max: 8, ttl: ARCHIVE_LIFE_MS });

export function noteOriginals(files: FoundFile[]): void {
  for (const { location, open } of files) {
    seen.set(
      originalKey(location),
      [open].concat(seen.get(originalKey(location))?.slice(0, MAX_NAMESAKES - 1) ?? []),
    );
  }
}

/** The root's handle, if the browser lets it be read. Asking the user for leave needs a click. */
export async function permittedHandle(root: string, ask = false): Promise<RootHandle | undefined> {
  const handle = await service.handle(root);
  const permission = await (ask ? handle?.requestPermission() : handle?.queryPermission())?.catch(
    () => 'denied',
  );
  return permission === 'granted' ? handle : undefined;
}

async function openByHandle({ root, path }: Location): Promise<Blob | undefined> {
  let handle = await permittedHandle(root);
  const [, ...names] = path.split('/');
  while (handle?.kind === 'directory') {
    const folder: FileSystemDirectoryHandle = handle;
    const name = names.shift() ?? '';
    const asFile = () => folder.getFileHandle(name);
    handle = await (names.length > 0 ? folder.getDirectoryHandle(name).catch(asFile) : asFile());
  }
  if (!handle || names.length === 0) return handle?.getFile();

  const inner = names.join('/');
  const key = `${root} ${path.slice(0, -inner.length)}`;
  if (!archives.has(key)) archives.set(key, await handle.getFile());
  const { openInArchive } = await import('../store/import/archive.ts');
  return openInArchive(archives.get(key) as File, inner);
}

/** A RAW file that was filed with its JPEG has that one's id, so only its size and time can vouch for it. */
async function isOriginal(file: Blob, photo: Photo, { path, size, modified }: Location): Promise<boolean> {
  if (file.size !== size) return false;
  if (namedAsRaw(path) && file instanceof File && file.lastModified === modified) return true;
  return (await photoIdOf(file)) === photo.id;
}

/** Never another picture that has since taken the photo's path. */
export async function original(photo: Photo): Promise<Blob | undefined> {
  for (const location of photo.locations) {
    const ways = [...(seen.get(originalKey(location)) ?? []), () => openByHandle(location)];
    for (const open of ways) {
      try {
        const file = await open();
        if (file && (await isOriginal(file, photo, location))) return file;
      } catch {
        // Moved, changed or unplugged: the next way may still lead to it.
      }
    }
  }
  return undefined;
}

/** Whether a root's handle leads anywhere. An unplugged drive may leave an empty folder behind. */
export async function isReachable(handle: RootHandle | undefined): Promise<boolean> {
  const look = async () =>
    handle?.kind === 'directory' ? !(await handle.keys().next()).done : Boolean(await handle?.getFile());
  return look().catch(() => false);
}

/** For each photo, whether `original` is likely to find it. Reads no file and asks for no leave. */
export async function atHand(photos: Photo[]): Promise<boolean[]> {
  const reachable = new Set<string>();
  for (const root of new Set(photos.flatMap(({ locations }) => locations.map(({ root }) => root)))) {
    if (await isReachable(await permittedHandle(root))) reachable.add(root);
  }
  return photos.map(({ locations }) =>
    locations.some((place) => reachable.has(place.root) || seen.has(originalKey(place))),
  );
}
