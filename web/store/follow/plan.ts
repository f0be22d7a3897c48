// Which of the listed files must be read. One whose size and time are known is not.

import type { Location, Photo } from '../../catalogue/photo.ts';
import { isRaw, namedAsPicture, namedAsVideo } from '../../media/names.ts';
import { isSidecar } from '../../media/sidecars.ts';
import { isAmong, sameStamp } from '../locations.ts';
import { isUntriedVideo, needsDecoding } from '../upgrades/earlier-facts.ts';
import type { View } from '../view.ts';
import { needsTurning } from './facts.ts';
import type { SidecarRef, Sidecars } from './sidecars.ts';
import type { Survey } from './survey.ts';
import { isReadAlready, type Other, removedFoldersOf } from './tables.ts';

export interface Unread {
  at: number;
  sidecars: SidecarRef[];
}

export interface Plan {
  /** The possible photos to read. */
  unread: Unread[];
  /** The new and changed sidecars. */
  sidecars: number[];
  /** The rest, by what they were found to be before. */
  counts: Record<'known' | Other['kind'], number>;
}

const isCurrent = (photo: Photo, location: Location): boolean =>
  !needsDecoding(photo) &&
  !(isRaw(location) && location.hash === undefined) &&
  !needsTurning(photo, location);

interface Wishes {
  /** Photos that the user removed are added too. */
  revives: boolean;
  /** The folders whose known files are read too. */
  rereadIn: Set<string>;
}

export function planReading(
  view: View,
  survey: Survey,
  others: Map<string, Other>,
  sidecars: Sidecars,
  { revives, rereadIn }: Wishes,
): Plan {
  const known = new Set<string>();
  const followed = new Set<string>();
  const removedFolders = removedFoldersOf(view);
  for (const { id, location } of survey.before.flat()) {
    const found = survey.found(location.path);
    const isUnchanged = found && sameStamp(found, location) && !isAmong(location.path, rereadIn);
    if (isUnchanged && isCurrent(view.photo(id) as Photo, location)) known.add(location.path);
    // A photo that was brought back from a removed folder is followed there.
    if (removedFolders.size > 0) followed.add(location.path);
  }
  const stillHolds = (other: Other) =>
    other.kind === 'removed'
      ? !revives && view.known(other.id ?? '')?.removed === 'user'
      : !isUntriedVideo(other);

  const plan: Plan = {
    unread: [],
    sidecars: [],
    counts: { known: 0, sidecar: 0, video: 0, other: 0, removed: 0 },
  };
  for (const [at, file] of survey.files.entries()) {
    const other = others.get(file.path);
    if (known.has(file.path)) plan.counts.known++;
    else if (isAmong(file.path, removedFolders) && !followed.has(file.path) && !isSidecar(file.path))
      plan.counts[namedAsPicture(file.path) || namedAsVideo(file.path) ? 'removed' : 'other']++;
    else if (isSidecar(file.path) && isReadAlready(other, file)) plan.counts.sidecar++;
    else if (isSidecar(file.path)) plan.sidecars.push(at);
    else if (other && sameStamp(other, file) && stillHolds(other)) plan.counts[other.kind]++;
    else plan.unread.push({ at, sidecars: sidecars.refsOf(at) });
  }
  return plan;
}
