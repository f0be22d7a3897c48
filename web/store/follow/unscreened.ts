import type { Photo } from '../../catalogue/photo.ts';
import type { Mirror } from '../mirror.ts';
import type { View } from '../view.ts';

/** Photos with facts of this version came in under the whole rule. */
const SCREENED_SINCE = 3;

export const isUnscreened = ({ factsVersion = 1 }: Photo): boolean => factsVersion < SCREENED_SINCE;

export const needsScreening = ({ view, mirror }: { view: View; mirror: Mirror }): boolean =>
  !view.settings.isScreened && mirror.catalogue.all().some(isUnscreened);
