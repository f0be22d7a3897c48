// Gives a folder that is being added its place in the library.
import type { Location } from '../../catalogue/photo.ts';
import type { RootHandle } from '../backend.ts';
import type { Draft } from '../draft.ts';
import { DOUBTFUL_ROOT, sameStamp } from '../locations.ts';
import type { StoredFile } from './holdings.ts';
import type { Verdict } from './recognise.ts';
import { dropRoot, freeName, keyOf, type Mount, moveLocations, newRoot, putRoot, takeIn } from './roots.ts';
import { othersOf, ROOTS, rootsOf } from './tables.ts';

export interface Newcomer {
  name: string;
  handle?: RootHandle;
  /** The id for its root, should it need one. */
  id: string;
  /** The keys of the roots that only removed photos come from. It may take the name of one. */
  dormant: Set<string>;
}

export function makeRoot(draft: Draft, { name, handle, id, dormant }: Newcomer, freed: string[] = []): Mount {
  const others = rootsOf(draft).filter((root) => !dormant.has(keyOf(root)) && !freed.includes(root.name));
  const path = freeName(name, new Set(others.map((root) => root.name)));
  const displaced = draft.table(ROOTS).get(path);
  if (displaced) draft.setHandle(displaced.id, undefined);
  putRoot(draft, newRoot(id, path, name), new Map());
  if (handle) draft.setHandle(id, handle);
  return { root: id, path };
}

/** `early` is the root that the folder was given before its listing was complete. */
export function mountFolder(
  draft: Draft,
  newcomer: Newcomer,
  { host, guests }: Verdict,
  early?: Mount,
): Mount {
  const leaving = guests.map((guest) => ({ ...guest, others: othersOf(draft, guest.root.name) }));
  const freed = guests.map(({ root }) => root.name);
  const mount =
    early ?? (host ? { root: host.root.id, path: host.stored } : makeRoot(draft, newcomer, freed));
  if (host && host.stored === host.root.name && newcomer.handle) draft.setHandle(mount.root, newcomer.handle);

  const moves = new Map<string, Mount>();
  for (const { root, found, others } of leaving) {
    const path = mount.path + found.slice(newcomer.name.length);
    if (root.name !== mount.path) dropRoot(draft, root.name);
    draft.setHandle(root.id, undefined);
    takeIn(draft, path, root, others);
    moves.set(keyOf(root), { root: mount.root, path });
  }
  moveLocations(draft, moves);
  return mount;
}

/** A doubtful file that is found as it was belongs to this folder, and not to a namesake. */
export function confirm(draft: Draft, stored: StoredFile[], listed: Map<string, Location>): void {
  const confirmed = (location: Location) => {
    const found = location.root === DOUBTFUL_ROOT ? listed.get(location.path) : undefined;
    return found && sameStamp(found, location) ? { ...location, root: found.root } : location;
  };
  for (const { id, location } of stored)
    if (confirmed(location) !== location)
      draft.amend(id, (photo) => ({ ...photo, locations: photo.locations.map(confirmed) }));
}
