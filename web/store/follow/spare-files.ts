// What the library makes of files that the app itself has set aside or put back: the same as a rescan would.
import { grouped } from '../../base/grouped.ts';
import type { Location, Photo, PhotoId } from '../../catalogue/photo.ts';
import type { Draft } from '../draft.ts';
import { isAmong, mergeLocations, samePlace } from '../locations.ts';
import { passOn } from '../own-work.ts';
import { REMOVALS } from '../schema.ts';
import type { Store } from '../store.ts';
import type { View } from '../view.ts';
import { nameTowns, withItsSidecars } from './facts.ts';
import { keepersOf } from './keepers.ts';
import { removedFoldersOf } from './tables.ts';

export interface MovedFile {
  /** As it was before the move. */
  photo: Photo;
  location: Location;
}

const byPhoto = (files: MovedFile[]) => grouped(files, ({ photo }) => photo.id);

function takeOut(draft: Draft, files: MovedFile[]): void {
  const gone: PhotoId[] = [];
  for (const [id, moved] of byPhoto(files)) {
    const paths = new Set(moved.map(({ location }) => location.path));
    const locations = draft.photo(id)?.locations.filter(({ path }) => !paths.has(path));
    if (locations?.length === 0) gone.push(id);
    else if (locations) draft.amend(id, (photo) => withItsSidecars({ ...photo, locations }));
  }
  passOn(draft, keepersOf(draft, gone));
  draft.remove(gone, 'gone');
}

function putBack(draft: Draft, files: MovedFile[]): void {
  for (const [id, moved] of byPhoto(files)) {
    const back = moved.map(({ location }) => location);
    const isGone = draft.known(id)?.removed === 'gone';
    if (isGone) draft.revive(id);
    // The first file names the photo.
    const placeOf = (location: Location) =>
      moved[0].photo.locations.findIndex((it) => samePlace(it, location));
    draft.amend(id, (photo) => {
      const locations = mergeLocations(isGone ? [] : photo.locations, back);
      return withItsSidecars({
        ...photo,
        locations: locations.sort((a, b) => (placeOf(a) >>> 0) - (placeOf(b) >>> 0)),
      });
    });
  }
}

/** To remove a folder, or to leave one out, says nothing against its photos. */
function removedByHand(view: View): Photo[] {
  const passedOver = new Set([...removedFoldersOf(view), ...view.leftOut]);
  return view
    .removedPhotos()
    .filter(({ id }) => view.table(REMOVALS).get(id)?.cause === 'user')
    .map((photo) => ({
      ...photo,
      locations: photo.locations.filter(({ path }) => !isAmong(path, passedOver)),
    }))
    .filter(({ locations }) => locations.length > 0);
}

export function spareFileCalls(store: Store) {
  const noting = (change: typeof takeOut) => async (files: MovedFile[]) => {
    await store.write((draft) => change(draft, files));
    await nameTowns(store, byPhoto(files).keys());
  };
  return {
    noteSetAside: noting(takeOut),
    notePutBack: noting(putBack),
    /** Those in Recently removed that the user put there one by one. */
    removedByHand: () => store.read(removedByHand),
  };
}
