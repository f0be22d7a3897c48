import type { Location } from '../catalogue/photo.ts';

/**
 * The root of every folder that the browser gave no handle for. Only its name, which starts the path,
 * tells such a folder from others, and names are not unique. So a rescan never removes from this root.
 */
export const NAMED_ROOT = 'named';

export const hasOwnRoot = ({ root }: Location): boolean => root !== '' && root !== NAMED_ROOT;

export const rootNameOf = (path: string): string => path.split('/', 1)[0] ?? '';

/** The folder "" holds the loose files. */
export const isUnder = ({ root, path }: Location, folder: string): boolean =>
  root === '' ? folder === '' : path.startsWith(`${folder}/`);

/** Whether the two may be one file. Under two handles, equal paths are different files. */
export const mayCoincide = (a: Location, b: Location): boolean =>
  a.path === b.path && (a.root === b.root || a.root === NAMED_ROOT || b.root === NAMED_ROOT);

export const fingerprintOf = ({ path, size, modified }: Location): string => `${size} ${modified} ${path}`;

/** A place that is known already takes the newer size and time, and keeps or gains its own root. */
export function mergeLocations(known: Location[], found: Location[]): Location[] {
  const merged = [...known];
  for (const location of found) {
    const index = merged.findIndex((other) => mayCoincide(other, location));
    const old = merged[index];
    if (old) merged[index] = { ...location, root: hasOwnRoot(old) ? old.root : location.root };
    else merged.push(location);
  }
  return merged;
}
