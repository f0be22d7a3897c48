// Two roots that are one folder on disk: telling that they may be, and making them one.
import type { Location, Photo, PhotoId } from '../../catalogue/photo.ts';
import { liesInTakeout } from '../../media/names.ts';
import type { Draft } from '../draft.ts';
import { belowTop, rootNameOf } from '../locations.ts';
import { passOn } from '../own-work.ts';
import type { View } from '../view.ts';
import { withItsSidecars } from './facts.ts';
import { findHeirs, successorsOf } from './heirs.ts';
import type { Looks } from './likeness.ts';
import type { Claim } from './listing.ts';
import { dropRoot, keyOf, moveLocations, putRoot, takeIn } from './roots.ts';
import { othersOf, ROOTS, type Root, rootsOf } from './tables.ts';

const pictureOf = ({ id, pictureHash = id }: Photo): string => pictureHash;
const liesUnder = (name: string) => (location: Location) => rootNameOf(location) === name;

export interface Resemblance {
  folder: string;
  other: string;
  isNamesake: boolean;
}

/**
 * For each new root the known one that it may be: a namesake with any picture in common, or
 * another with most of its pictures in the new one. Handles that lead to two places leave no doubt, and the parts
 * of an export share pictures anyway.
 */
export function resemblances(view: View, added: Map<string, Claim>): Resemblance[] {
  const known = rootsOf(view).filter(({ name }) => name !== '' && !added.has(name));
  if (added.size === 0 || known.length === 0) return [];
  const sizes = new Map(view.rootCounts().map((root) => [keyOf(root), root.live]));
  return [...added].flatMap(([name, claim]) => {
    const own = [...view.inFolders([name])].filter(({ locations }) => locations.some(liesUnder(name)));
    const sharedWith = new Map<string, number>();
    for (const picture of new Set(own.map(pictureOf))) {
      const files = view
        .findAll(picture)
        .flatMap(({ photo, removed }) => (photo && !removed ? photo.locations : []));
      for (const other of new Set(files.map(rootNameOf)))
        sharedWith.set(other, (sharedWith.get(other) ?? 0) + 1);
    }
    const likely = known.flatMap((root) => {
      const relation = claim.relations.get(root.name)?.kind;
      const isNamesake = root.nameOnDisk === claim.name;
      if (relation === 'apart' || (relation === 'alive' && !isNamesake) || liesInTakeout(claim.name))
        return [];
      const shared = sharedWith.get(root.name) ?? 0;
      const least = isNamesake ? 0 : (sizes.get(keyOf(root)) ?? 0) / 2;
      return shared > least ? { other: root.name, isNamesake, shared } : [];
    });
    const [best] = likely.sort((a, b) => b.shared - a.shared);
    return best ? { folder: name, other: best.other, isNamesake: best.isNamesake } : [];
  });
}

export interface Joined {
  folder: string;
  /** The photos that only the earlier of the two had. They are kept, for the user to decide. */
  missing: PhotoId[];
}

/** What the earlier root says of a picture gives way to what the later one says. */
function supersede(draft: Draft, looks: Looks, earlier: Root, later: Root): PhotoId[] {
  const [isEarlier, isLater] = [liesUnder(earlier.name), liesUnder(later.name)];
  const all = [...draft.inFolders([earlier.name, later.name])];
  const before = all.filter(({ locations }) => locations.some(isEarlier));
  const newcomers = all.filter(({ locations }) => locations.some(isLater) && !locations.some(isEarlier));
  const atPaths = new Map(
    newcomers.flatMap((photo) => photo.locations.filter(isLater).map(({ path }) => [belowTop(path), photo])),
  );
  const forebears = before
    .filter(({ locations }) => !locations.some(isLater))
    .map((photo) => ({
      photo,
      isLeaving: false,
      atPath: atPaths.get(belowTop(photo.locations.find(isEarlier)?.path ?? '')),
    }));
  const heirs = findHeirs(draft, looks, forebears, newcomers);
  passOn(draft, successorsOf(heirs));
  return before.flatMap(({ id, locations }) => {
    const left = locations.filter((location) => !isEarlier(location));
    const isLeaving = left.every(({ isClip }) => isClip);
    if (isLeaving && !heirs.has(id)) return id;
    if (isLeaving) draft.remove([id], 'gone');
    else draft.amend(id, (photo) => withItsSidecars({ ...photo, locations: left }));
    return [];
  });
}

/** The one that was added later tells what the folder is called and holds. */
export function joinRoots(
  draft: Draft,
  looks: Looks,
  names: [string, string],
  handles: Map<string, FileSystemHandle>,
): Joined {
  const [earlier, later] = rootsOf(draft).filter(({ name }) => name !== '' && names.includes(name));
  if (!earlier || !later) throw new Error('One of the two folders is no longer in the library.');
  const missing = supersede(draft, looks, earlier, later);
  const guests = [later, earlier].map((root) => ({ root, others: othersOf(draft, root.name) }));
  for (const { name } of [earlier, later]) dropRoot(draft, name);
  const folder = draft.table(ROOTS).has(later.nameOnDisk) ? later.name : later.nameOnDisk;
  // A handle of the earlier one still leads to the folder, unless that was renamed.
  const keepsHandle = !handles.has(later.id) && earlier.nameOnDisk === later.nameOnDisk;
  const [host, guest] = keepsHandle ? [earlier, later] : [later, earlier];
  putRoot(draft, { ...host, name: folder }, new Map());
  draft.setHandle(guest.id, undefined);
  for (const { root, others } of guests) takeIn(draft, folder, root, others);
  const mount = { root: host.id, path: folder };
  moveLocations(draft, new Map([earlier, later].map((root) => [keyOf(root), mount])));
  return { folder, missing };
}
