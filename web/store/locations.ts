// What a location's fields say about its file.
import { fileNameOf, folderOf, type Location } from '../catalogue/photo.ts';
import { isRaw } from '../media/names.ts';
import type { SidecarFacts } from '../media/sidecars.ts';

/**
 * The root of files that may be of any folder of their name, until one is seen to hold them. A file that is
 * missing from such a folder may lie in its namesake.
 */
export const DOUBTFUL_ROOT = 'named';

/** What tells that a file has not changed, without reading it. */
export type Stamp = Pick<Location, 'size' | 'modified'>;

export const isLoose = ({ root }: Location): boolean => root === '';

export const topOf = (path: string): string => path.split('/', 1)[0] as string;

/** Loose files are the root with no name. */
export const rootNameOf = (location: Location): string => (isLoose(location) ? '' : topOf(location.path));

/** The path from the top folder's slash on: "/Day 1/a.jpg", and "" for that folder itself. */
export const belowTop = (path: string): string => path.slice(topOf(path).length);

export const sameStamp = (a: Stamp, b: Stamp): boolean => a.size === b.size && a.modified === b.modified;

export const samePlace = (a: Location, b: Location): boolean => a.root === b.root && a.path === b.path;

/** The path and then each folder above it. */
export function* upFrom(path: string): Generator<string> {
  for (let folder = path; folder !== ''; folder = folderOf(folder)) yield folder;
}

export function foldersAbove(paths: Iterable<string>): Set<string> {
  const folders = new Set<string>();
  for (const path of paths) {
    for (const folder of upFrom(folderOf(path))) {
      if (folders.has(folder)) break;
      folders.add(folder);
    }
  }
  return folders;
}

/** Whether the path is one of these, or lies in one. */
export function isAmong(path: string, paths: ReadonlySet<string>): boolean {
  if (paths.size > 0) for (const folder of upFrom(path)) if (paths.has(folder)) return true;
  return false;
}

export function withSidecarsAt({ sidecars: _, ...location }: Location, sidecars: SidecarFacts[]): Location {
  return sidecars.length > 0 ? { ...location, sidecars: JSON.stringify(sidecars) } : location;
}

/** Of two at one place the known one stays. RAW files and clips come last, since the first names the photo. */
export function mergeLocations(known: Location[], found: Location[]): Location[] {
  const byPath = new Map<string, Location[]>();
  const all = [...known, ...found].filter((location) => {
    const namesakes = byPath.get(location.path) ?? [];
    byPath.set(location.path, [...namesakes, location]);
    return !namesakes.some((other) => samePlace(other, location));
  });
  const rankOf = (location: Location) => (location.isClip ? 2 : Number(isRaw(location)));
  return all.sort((a, b) => rankOf(a) - rankOf(b));
}

export const isInArchive = ({ path }: Location): boolean => /\.zip\//i.test(path);

/**
 * Whether one file may have been reached by both paths: loose and in its folder, through a folder and its
 * parent, through a folder that was renamed, or on a disk that ignores case. It errs towards yes.
 */
export function mayBeOneFile(a: Location, b: Location): boolean {
  const folded = (path: string) => path.normalize().toLowerCase();
  if (folded(a.path) === folded(b.path)) return true;
  if (!sameStamp(a, b) || rootNameOf(a) === rootNameOf(b)) return false;
  const tailOf = (it: Location) => folded(isLoose(it) ? `/${fileNameOf(it.path)}` : belowTop(it.path));
  return tailOf(a).endsWith(tailOf(b)) || tailOf(b).endsWith(tailOf(a));
}
