// Gives a folder that is being added its place in the library.
import type { Location } from '../../catalogue/photo.ts';
import type { RootHandle } from '../backend.ts';
import type { Draft } from '../draft.ts';
import { NAMED_ROOT, sameStamp } from '../locations.ts';
import type { Verdict } from './recognise.ts';
import {
  activeRoots,
  dropRoot,
  freeName,
  keyOf,
  type Mount,
  moveLocations,
  newRoot,
  putRoot,
  takeIn,
} from './roots.ts';
import { othersOf, ROOTS } from './tables.ts';

export interface Newcomer {
  name: string;
  handle?: RootHandle;
  /** The id for its root, should it need one. */
  id: string;
  /** The names of the roots that this import has made, which no photo may hold yet. */
  reserved: string[];
}

export function makeRoot(
  draft: Draft,
  { name, handle, id, reserved }: Newcomer,
  freed: string[] = [],
): Mount {
  const names = activeRoots(draft).map((root) => root.name);
  const path = freeName(name, new Set([...names.filter((it) => !freed.includes(it)), ...reserved]));
  const dormant = draft.table(ROOTS).get(path);
  if (dormant) draft.setHandle(dormant.id, undefined);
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
  if (host?.stored === host?.root.name && newcomer.handle) draft.setHandle(mount.root, newcomer.handle);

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

/** A doubtful file of format 1 that is found as it was belongs to this folder, and not to a namesake. */
export function confirm(draft: Draft, listed: Map<string, Location>): void {
  const confirmed = (location: Location) => {
    const found = location.root === NAMED_ROOT ? listed.get(location.path) : undefined;
    return found && sameStamp(found, location) ? { ...location, root: found.root } : location;
  };
  for (const { id, locations } of draft.all())
    if (locations.some((location) => confirmed(location) !== location))
      draft.amend(id, (photo) => ({ ...photo, locations: locations.map(confirmed) }));
}
