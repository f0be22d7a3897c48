// Photos that the library has, and that turn out to lie where an import would not have taken them from.

import { folderOf, type Location, type Photo, type PhotoId } from '../../catalogue/photo.ts';
import { whyFileIsKeptOut, whyFolderIsKeptOut, whyMarkerKeepsOut } from '../../media/kept-out.ts';
import { sidecarsAt } from '../../media/sidecars/sidecar-facts.ts';
import { keptOutBy } from '../../media/sidecars.ts';
import type { Draft } from '../draft.ts';
import { isAmong, isLoose } from '../locations.ts';
import { REMOVALS } from '../schema.ts';
import type { Store } from '../store.ts';
import { keptOutByEarlierSidecar } from '../upgrades/earlier-sidecars.ts';
import { isUnscreened, needsScreening, unscreenedIn } from '../upgrades/unscreened.ts';
import type { View } from '../view.ts';
import { withItsSidecars } from './facts.ts';
import { ownFiles } from './halves.ts';
import { noteWithdrawn } from './reminders.ts';
import type { Survey } from './survey.ts';
import { othersOf, rootsOf } from './tables.ts';

export type IsOut = (location: Location) => boolean;

export const isKeptOutBySidecar: IsOut = (location) =>
  !location.isTakenIn && keptOutBy(sidecarsAt(location)) !== undefined;

/**
 * Takes those files from the photos. One that has no other waits in Recently removed, unless it is private to
 * Google Photos. Returns how many left the library.
 */
export function keepOut(draft: Draft, ids: Iterable<PhotoId>, isOut: IsOut): number {
  const sizeBefore = draft.size;
  for (const id of ids) {
    const all = draft.known(id)?.photo?.locations ?? [];
    const locations = all.filter((location) => location.isTakenIn || !isOut(location));
    if (locations.length === all.length) continue;
    if (ownFiles({ locations }).length > 0)
      draft.amend(id, (photo) => withItsSidecars({ ...photo, locations }));
    else if (all.flatMap(sidecarsAt).some(({ hidden }) => hidden)) draft.remove([id], 'private');
    else draft.remove([id], 'gone', 'bin');
  }
  return sizeBefore - draft.size;
}

/** For folders that have gained a file such as `.nomedia`. */
export function keepOutFolders(draft: Draft, survey: Survey, marked: string[]): number {
  if (marked.length === 0) return 0;
  const folders = new Set(marked);
  const ids = new Set(survey.before.flat().map(({ id }) => id));
  return keepOut(draft, ids, (location) => survey.covers(location) && isAmong(location.path, folders));
}

/** The rule, from the paths that the library has stored. */
export function storedRule(view: View): IsOut {
  const others = rootsOf(view).flatMap(({ name }) => [...othersOf(view, name).keys()]);
  const markers = others.filter((path) => whyMarkerKeepsOut(path.slice(folderOf(path).length + 1)));
  const marked = new Set(markers.map(folderOf).filter((folder) => folder.includes('/')));
  const verdicts = new Map<string, boolean>();
  const isOutBySidecar = keptOutByEarlierSidecar(view);
  return (location) => {
    if (isOutBySidecar(location)) return true;
    if (isLoose(location)) return false;
    const folder = folderOf(location.path);
    const isOut =
      verdicts.get(folder) ?? (whyFolderIsKeptOut(folder) !== undefined || isAmong(folder, marked));
    verdicts.set(folder, isOut);
    return isOut || whyFileIsKeptOut(location.path) !== undefined;
  };
}

/** For photos that were stored, or backed up, before the rule was as it is. */
export function screen(draft: Draft, photos: Photo[], isOut: IsOut): void {
  const ids = photos.map(({ id }) => id);
  const unscreened = photos.filter(isUnscreened).map(({ id }) => id);
  noteWithdrawn(draft, keepOut(draft, unscreened, isOut) + keepOut(draft, ids, isKeptOutBySidecar));
}

/** Once for a library, before its first page. */
export async function screenLibrary(store: Store): Promise<void> {
  if (!needsScreening(store)) return;
  await store.write((draft) => {
    screen(draft, [...unscreenedIn(draft)], storedRule(draft));
    draft.set('isScreened', true);
  });
}

/** Before such photos are brought back, so that they stay. */
export function takeInKeptOut(draft: Draft, ids: PhotoId[]): void {
  for (const id of ids.filter((it) => draft.table(REMOVALS).get(it)?.with === 'bin'))
    draft.amend(id, (photo) => ({
      ...photo,
      locations: photo.locations.map((location) => ({ ...location, isTakenIn: true })),
    }));
}
