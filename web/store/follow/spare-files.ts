// What the library makes of files that the app itself has set aside or put back: the same as a rescan would.
import { grouped } from '../../base/grouped.ts';
import type { Location, Photo, PhotoId } from '../../catalogue/photo.ts';
import type { Draft } from '../draft.ts';
import { isAmong, mergeLocations, samePlace } from '../locations.ts';
import { REMOVALS } from '../schema.ts';
import type { Store } from '../store.ts';
import type { View } from '../view.ts';
import { nameTowns, withItsSidecars } from './facts.ts';
import { bequeath, type Inheritance, takeBack } from './inheritance.ts';
import { keepersOf } from './keepers.ts';
import { removedFoldersOf } from './tables.ts';

export interface MovedFile {
  /** As it was before the move. */
  photo: Photo;
  location: Location;
}

const byPhoto = (files: MovedFile[]) => grouped(files, ({ photo }) => photo.id);

function takeOut(draft: Draft, files: MovedFile[]): Inheritance {
  const gone: PhotoId[] = [];
  for (const [id, moved] of byPhoto(files)) {
    const paths = new Set(moved.map(({ location }) => location.path));
    const locations = draft.photo(id)?.locations.filter(({ path }) => !paths.has(path));
    if (locations?.length === 0) gone.push(id);
    else if (locations) draft.amend(id, (photo) => withItsSidecars({ ...photo, locations }));
  }
  const inheritance = bequeath(draft, keepersOf(draft, gone));
  draft.remove(gone, 'gone');
  return inheritance;
}

function putBack(draft: Draft, files: MovedFile[]): void {
  for (const [id, moved] of byPhoto(files)) {
    const back = moved.map(({ location }) => location);
    const isGone = draft.known(id)?.removed === 'gone';
    if (isGone) draft.revive(id);
    // The first file names the photo.
    const before = moved[0].photo.locations;
    const placeOf = (location: Location) => [...before, location].findIndex((it) => samePlace(it, location));
    draft.amend(id, (photo) => {
      const locations = mergeLocations(isGone ? [] : photo.locations, back);
      return withItsSidecars({
        ...photo,
        locations: locations.sort((a, b) => placeOf(a) - placeOf(b)),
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
  return {
    async noteSetAside(files: MovedFile[]): Promise<Inheritance> {
      const inheritance = await store.write((draft) => takeOut(draft, files));
      await nameTowns(store, byPhoto(files).keys());
      return inheritance;
    },
    async notePutBack(files: MovedFile[], inheritance?: Inheritance): Promise<void> {
      await store.write((draft) => {
        putBack(draft, files);
        if (inheritance) takeBack(draft, inheritance);
      });
      await nameTowns(store, byPhoto(files).keys());
    },
    /** Those in Recently removed that the user put there one by one. */
    removedByHand: () => store.read(removedByHand),
  };
}
