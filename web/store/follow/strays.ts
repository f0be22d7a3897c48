// Locations whose root the library does not have: doubtful ones, those of a backup, of a photo that was
// brought back, and of two tabs that added one name at once. Each joins a known root or gets its own.
import type { Location, PhotoId } from '../../catalogue/photo.ts';
import type { Draft } from '../draft.ts';
import { belowTop, DOUBTFUL_ROOT, isLoose, rootNameOf, topOf } from '../locations.ts';
import type { View } from '../view.ts';
import {
  activeRoots,
  freeName,
  keyOf,
  type Mount,
  moveLocations,
  newRoot,
  putRoot,
  rootKeyOf,
  takeIn,
} from './roots.ts';
import { type Other, type Root, rootsOf } from './tables.ts';

export interface Stray {
  root: Root;
  /** With the ids that the library has for their photos. */
  files: { id: PhotoId; location: Location }[];
  others: Map<string, Other>;
}

export interface Home {
  stray: Stray;
  mount: Mount;
  isNew: boolean;
}

/** Groups the files by root, adding to `strays`. */
export function gather(files: Stray['files'], strays = new Map<string, Stray>()): Map<string, Stray> {
  for (const file of files) {
    const key = rootKeyOf(file.location);
    const root = strays.get(key)?.root ?? newRoot(file.location.root, rootNameOf(file.location));
    if (!strays.has(key)) strays.set(key, { root, files: [], others: new Map() });
    strays.get(key)?.files.push(file);
  }
  return strays;
}

/** Whether more than half of the stray's files, or of the root's, are in both at the same paths. */
function isSameFolder(view: View, { files }: Stray, root: Root): boolean {
  const isOfRoot = (location: Location) => rootKeyOf(location) === keyOf(root);
  const shared = files.filter(({ id, location }) =>
    view.photo(id)?.locations.some((it) => isOfRoot(it) && belowTop(it.path) === belowTop(location.path)),
  ).length;
  if (shared === 0) return false;
  const own = [...view.inFolders([root.name])].flatMap(({ locations }) => locations.filter(isOfRoot)).length;
  return shared > Math.min(files.length, own) / 2;
}

/** Where each stray belongs, by its key. */
export function findHomes(view: View, strays: Map<string, Stray>): Map<string, Home> {
  const roots = activeRoots(view);
  const taken = new Set(roots.map(({ name }) => name));
  const known = new Map<string, Mount>();
  for (const root of roots) {
    for (const former of root.formerly)
      known.set(keyOf(former), { root: root.id, path: root.name + former.at });
    known.set(keyOf(root), { root: root.id, path: root.name });
  }
  const homes = new Map<string, Home>();
  // A root with a handle has the first claim to its name.
  const byDoubt = [...strays].sort(
    ([, a], [, b]) => Number(a.root.id === DOUBTFUL_ROOT) - Number(b.root.id === DOUBTFUL_ROOT),
  );
  const wished = new Set(byDoubt.map(([, { root }]) => root.name));
  for (const [key, stray] of byDoubt) {
    const { id, name, nameOnDisk } = stray.root;
    const twin = () =>
      roots.find((root) => root.nameOnDisk === nameOnDisk && isSameFolder(view, stray, root));
    const root = known.has(key) ? undefined : twin();
    const mount = known.get(key) ?? (root && { root: root.id, path: root.name });
    const path =
      mount?.path ?? (taken.has(name) ? freeName(nameOnDisk, new Set([...taken, ...wished])) : name);
    taken.add(topOf(path));
    homes.set(key, { stray, mount: mount ?? { root: id, path }, isNew: !mount });
  }
  return homes;
}

/** Writes the roots. The locations are the caller's to move. */
export function settle(draft: Draft, homes: Map<string, Home>): void {
  for (const { stray, mount, isNew } of homes.values()) {
    if (isNew) putRoot(draft, { ...stray.root, name: mount.path }, new Map());
    takeIn(draft, mount.path, stray.root, stray.others);
  }
}

function straysOf(view: View): Map<string, Stray> {
  const known = new Set(rootsOf(view).map(keyOf));
  const isStray = (location: Location) => !isLoose(location) && !known.has(rootKeyOf(location));
  const names = view
    .rootCounts()
    .flatMap((root) => (root.id === '' || known.has(keyOf(root)) ? [] : root.name));
  return gather(
    [...view.inFolders(names)].flatMap(({ id, locations }) =>
      locations.filter(isStray).map((location) => ({ id, location })),
    ),
  );
}

/** Afterwards every location of a live photo has its root, and no two roots share a name. */
export function adoptStrays(draft: Draft): void {
  // A doubtful file that joins a sure root is a stray once more, and gets a root of its own next.
  for (let round = 0; round < 2; round++) {
    const strays = straysOf(draft);
    if (strays.size === 0) return;
    const homes = findHomes(draft, strays);
    settle(draft, homes);
    const moves = [...homes].filter(([key, { mount }]) => key !== `${mount.root}/${mount.path}`);
    moveLocations(draft, new Map(moves.map(([key, { mount }]) => [key, mount])));
  }
}
