// The photos that exist more than once.
import type { Catalogue } from './catalogue.ts';
import type { Location, Photo } from './photo.ts';

export interface DuplicateGroup {
  kind: 'exact' | 'near' | 'burst';
  /** The keeper first. Exact copies are one photo with several files, and a stack's photos may have some too. */
  photos: Photo[];
}

/** Equal for files of equal bytes. */
export const contentOf = (photo: Photo, location: Location): string => location.hash ?? photo.id;

/** The whole groups of these photos, but for what lies in left-out folders. No photo is in two. */
export function duplicateGroups(catalogue: Catalogue, indices: Uint32Array): DuplicateGroup[] {
  const isUngrouped = new Uint8Array(catalogue.core.rowCount());
  for (const index of indices) isUngrouped[index] = 1;
  const stacks = catalogue.core.stacks(false).filter(({ members }) => members.some((it) => isUngrouped[it]));
  const stacked = stacks.flatMap(({ members }) => [...members]);
  for (const index of stacked) isUngrouped[index] = 0;
  const copied = new Set(catalogue.core.withExactCopies(indices.filter((index) => isUngrouped[index])));
  const photos = catalogue.shownAt([...stacked, ...indices.filter((index) => copied.has(index))]).reverse();
  const next = () => photos.pop() as Photo;
  return [
    ...stacks.map(
      ({ members, isBurst }): DuplicateGroup => ({
        kind: isBurst ? 'burst' : 'near',
        photos: Array.from(members, next),
      }),
    ),
    ...Array.from(copied, (): DuplicateGroup => ({ kind: 'exact', photos: [next()] })),
  ];
}
