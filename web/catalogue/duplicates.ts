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

const hasCopies = (photo: Photo): boolean =>
  photo.locations.length > 1 &&
  new Set(photo.locations.map((location) => contentOf(photo, location))).size < photo.locations.length;

/** The whole groups of these photos, but for what lies in left-out folders. No photo is in two. */
export function duplicateGroups(catalogue: Catalogue, indices: Iterable<number>): DuplicateGroup[] {
  const ungrouped = new Set(indices);
  const groups: DuplicateGroup[] = [];
  for (const { members, isBurst } of catalogue.ranker.stacks()) {
    if (members.filter((index) => ungrouped.delete(index)).length === 0) continue;
    groups.push({
      kind: isBurst ? 'burst' : 'near',
      photos: Array.from(members, (index) => catalogue.shown(index)),
    });
  }
  for (const index of ungrouped) {
    const photo = catalogue.shown(index);
    if (hasCopies(photo)) groups.push({ kind: 'exact', photos: [photo] });
  }
  return groups;
}
