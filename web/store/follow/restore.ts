// Where a backup's folders stand among those of the library.
import type { Location, Photo } from '../../catalogue/photo.ts';
import type { Draft } from '../draft.ts';
import { belowTop, DOUBTFUL_ROOT, isLoose, mergeLocations, sameStamp, topOf } from '../locations.ts';
import type { Known, View } from '../view.ts';
import { keyOf, movedTo, rootKeyOf } from './roots.ts';
import { findHomes, gather, type Stray, settle } from './strays.ts';
import { OTHERS, type Other, ROOTS, type Root } from './tables.ts';

export interface RestorePlan {
  /** The locations to store for a photo of the backup, given what the library has of it. */
  locationsOf(theirs: Photo, known?: Photo): Location[];
  /** What one of the backup's folders is called in the library. Doubtful namesakes give several. */
  foldersOf(theirs: string): string[];
  /** Writes the roots and their other files. */
  apply(draft: Draft): void;
}

/** The library's own strays must have been adopted. */
export function planRestore(
  view: View,
  tables: Map<string, Map<string, unknown>>,
  photos: { photo: Pick<Photo, 'id' | 'locations'>; known?: Known }[],
): RestorePlan {
  const roots = [...((tables.get(ROOTS.name) as Map<string, Root> | undefined)?.values() ?? [])];
  const rows = tables.get(OTHERS.name) as Map<string, [string, Other][]> | undefined;
  const listed = roots.map((root): [string, Stray] => {
    const others = new Map(rows?.get(root.name)?.map(([path, other]) => [root.name + path, other]));
    return [keyOf(root), { root, files: [], others }];
  });
  const files = photos.flatMap(({ photo, known }) =>
    photo.locations.flatMap((location) => {
      // Here a clip may still be a video of its own.
      const owner = (location.isClip && view.find(location.hash ?? '')) || known;
      return isLoose(location) ? [] : { id: owner?.id ?? photo.id, location };
    }),
  );
  const homes = findHomes(view, gather(files, new Map(listed)));
  // The plan lasts for the whole restore.
  for (const { stray } of homes.values()) stray.files = [];

  const atHome = (location: Location): Location => {
    const mount = isLoose(location) ? undefined : homes.get(rootKeyOf(location))?.mount;
    return mount ? movedTo(mount, location) : location;
  };
  return {
    locationsOf(theirs, known) {
      const id = known?.id ?? theirs.id;
      // A doubtful file may stand under a namesake's root by now.
      const isSettled = (it: Location) =>
        it.root === DOUBTFUL_ROOT &&
        known?.locations.some((mine) => belowTop(mine.path) === belowTop(it.path) && sameStamp(mine, it));
      const brought = theirs.locations
        .filter((location) => !isSettled(location))
        .map(atHome)
        .filter(({ path }) => !known?.locations.some((location) => location.path === path))
        // A missing hash stands for the id, and the library may have another for this photo.
        .map((location) => (id === theirs.id ? location : { hash: theirs.id, ...location }))
        // The backup's video has met its still since.
        .map(
          (location): Location =>
            theirs.video && known && !known.video ? { ...location, isClip: true } : location,
        );
      return mergeLocations(known?.locations ?? [], brought);
    },
    foldersOf: (theirs) =>
      [...homes.values()].flatMap(({ stray, mount }) =>
        stray.root.name === topOf(theirs) ? mount.path + belowTop(theirs) : [],
      ),
    apply: (draft) => settle(draft, homes),
  };
}
