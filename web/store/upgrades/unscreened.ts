import type { Photo } from '../../catalogue/photo.ts';
import type { View } from '../view.ts';

/** Photos with facts of this version came in under the whole rule. */
const SCREENED_SINCE = 3;

export const isUnscreened = ({ factsVersion = 1 }: Photo): boolean => factsVersion < SCREENED_SINCE;

export const unscreenedIn = (view: View): Iterable<Photo> =>
  view.among((core) => core.readBefore(SCREENED_SINCE));

export function hasUnscreened(view: View): boolean {
  for (const photo of unscreenedIn(view)) if (isUnscreened(photo)) return true;
  return false;
}

export const needsScreening = ({ view }: { view: View }): boolean =>
  !view.settings.isScreened && hasUnscreened(view);
