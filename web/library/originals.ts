// The photos' own files: those that this visit has come across, and those that a kept handle leads to.

import { LRUCache } from 'lru-cache';
import { fileNameOf, folderOf, type Location, type Photo } from '../catalogue/photo.ts';
import { photoIdOf } from '../media/photo-id.ts';
import type { RootHandle } from '../store/backend.ts';
import { stateOf } from '../store/import/handles.ts';
import { type FoundFile, opens } from '../store/import/tree.ts';
import { isLoose, samePlace, sameStamp } from '../store/locations.ts';
import { mayLackHash } from '../store/upgrades/earlier-facts.ts';
import { service } from './connection.ts';
import { render } from './render.ts';

/** Different files can share a name and a size. This many are remembered. */
const MAX_NAMESAKES = 6;
/** An archive's directory is read once for all its photos that are opened within this time. */
const ARCHIVE_LIFE_MS = 60_000;
/** Enough to zoom into on a large screen, for formats that must be converted to be shown. */
export const PICTURE_SIDE = 4096;

type Seen = Pick<FoundFile, 'location' | 'open'>;

/** The files that were come across together in one folder, or picked together, by their paths. */
export interface Listing {
  at: number;
  files: Map<string, Seen>;
}

/** A copy may have another folder and time, so those play no part. */
const keyOf = ({ path, size }: Location): string => `${size} ${fileNameOf(path)}`;
const seen = new Map<string, (Seen & { listing: Listing })[]>();
const archives = new LRUCache<string, File>({ max: 8, ttl: ARCHIVE_LIFE_MS });

export function noteOriginals(files: Seen[]): void {
  const listings = new Map<string, Listing>();
  for (const { location, open } of files) {
    const listing = listings.get(folderOf(location.path)) ?? { at: Date.now(), files: new Map() };
    listings.set(folderOf(location.path), listing);
    const file = { location, open, listing };
    listing.files.set(location.path, file);
    const others = seen.get(keyOf(location)) ?? [];
    const kept = others.filter((other) => isLoose(location) || !samePlace(other.location, location));
    seen.set(keyOf(location), [file, ...kept.slice(0, MAX_NAMESAKES - 1)]);
  }
}

/** The latest of this visit that holds this very file. */
export const listingOf = (location: Location): Listing | undefined =>
  seen
    .get(keyOf(location))
    ?.find((other) => samePlace(other.location, location) && sameStamp(other.location, location))?.listing;

/** Whether the browser lets the handle be read. Asking the user for leave needs a click. */
export async function isPermitted(handle: RootHandle, ask = false): Promise<boolean> {
  const permission = await (ask ? handle.requestPermission() : handle.queryPermission()).catch(
    () => 'denied',
  );
  return permission === 'granted';
}

async function permittedHandle(root: string): Promise<RootHandle | undefined> {
  const handle = await service.handle(root);
  return handle && (await isPermitted(handle)) ? handle : undefined;
}

/** The folder that holds the file. Rejects where that is gone, or is an archive. */
export async function folderByHandle({
  root,
  path,
}: Location): Promise<FileSystemDirectoryHandle | undefined> {
  const handle = await permittedHandle(root);
  let folder = handle?.kind === 'directory' ? handle : undefined;
  for (const name of path.split('/').slice(1, -1)) folder = await folder?.getDirectoryHandle(name);
  return folder;
}

export async function openByHandle({
  root,
  path,
}: Pick<Location, 'root' | 'path'>): Promise<Blob | undefined> {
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

const isUnchanged = (file: Blob, location: Location): boolean =>
  file instanceof File && sameStamp({ size: file.size, modified: file.lastModified }, location);

async function isOriginal(file: Blob, photo: Photo, location: Location): Promise<boolean> {
  if (file.size !== location.size) return false;
  // Then only size and time can vouch for it.
  if (location.hash === undefined && mayLackHash(photo) && isUnchanged(file, location)) return true;
  return (await photoIdOf(file)) === (location.hash ?? photo.id);
}

/** That file of the photo, or an exact copy of it. Never another picture that has since taken its path. */
export async function fileAt(photo: Photo, location: Location): Promise<Blob | undefined> {
  const ways = [...(seen.get(keyOf(location)) ?? []).map(({ open }) => open), () => openByHandle(location)];
  for (const open of ways) {
    try {
      const file = await open();
      if (file && (await isOriginal(file, photo, location))) return file;
    } catch {
      // Moved, changed or unplugged: the next way may still lead to it.
    }
  }
  return undefined;
}

async function firstAtHand(photo: Photo, isClip?: true): Promise<Blob | undefined> {
  for (const location of photo.locations.filter((it) => it.isClip === isClip)) {
    const file = await fileAt(photo, location);
    if (file) return file;
  }
  return undefined;
}

/** The first of its files that is at hand. Of a Live Photo that is a still. */
export const original = (photo: Photo): Promise<Blob | undefined> => firstAtHand(photo);

/** What there is to play: a video's file, a Live Photo's clip, or the clip within a motion photo. */
export async function footage(photo: Photo): Promise<Blob | undefined> {
  if (photo.video) return original(photo);
  const { motion } = photo;
  return (
    (await firstAtHand(photo, true)) ??
    (motion && (await original(photo))?.slice(motion.start, motion.start + motion.length))
  );
}

/** The original in a form that an `<img>` shows as the importer saw it. */
export async function picture(photo: Photo): Promise<Blob | undefined> {
  const file = await original(photo);
  if (!file) return undefined;
  const { showsAsItIs } = await import('../jobs/pictures.ts');
  if (photo.orientation === undefined && !photo.turned && (await showsAsItIs(file))) return file;
  return new Blob([await render(photo, file, { side: PICTURE_SIDE })], { type: 'image/jpeg' });
}

/** This very file, if it reads just now and has its size and time. Asks for no leave. */
export async function fileThere(location: Location): Promise<Blob | undefined> {
  const isThisFile = (other: Seen) =>
    samePlace(other.location, location) && sameStamp(other.location, location);
  const listed = seen.get(keyOf(location))?.find(isThisFile);
  if (listed && (await opens(listed))) return listed.open().catch(() => undefined);
  const file = await openByHandle(location).catch(() => undefined);
  const isSame = file instanceof File ? isUnchanged(file, location) : file?.size === location.size;
  return file && isSame && (await opens({ open: async () => file })) ? file : undefined;
}

export const isThere = async (location: Location): Promise<boolean> =>
  (await fileThere(location)) !== undefined;

/** For each photo, whether `original` is likely to find it. Reads no file and asks for no leave. */
export async function atHand(photos: Photo[]): Promise<boolean[]> {
  const reachable = new Set<string>();
  for (const root of new Set(photos.flatMap(({ locations }) => locations.map(({ root }) => root)))) {
    const handle = await permittedHandle(root);
    if (handle && (await stateOf(handle)) === 'there') reachable.add(root);
  }
  return photos.map(({ locations }) =>
    locations.some((it) => !it.isClip && (reachable.has(it.root) || seen.has(keyOf(it)))),
  );
}
