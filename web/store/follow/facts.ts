// A photo's facts, from its files and their sidecars.

import type { Facts, Location, Photo, PhotoId } from '../../catalogue/photo.ts';
import { isPartner } from '../../media/names.ts';
import { sidecarsAt } from '../../media/sidecars/sidecar-facts.ts';
import { orientationIn, withSidecars } from '../../media/sidecars.ts';
import { withTown } from '../../media/towns.ts';
import type { Store } from '../store.ts';
import { hadItsHeart } from '../upgrades/earlier-facts.ts';

/** What the files of one shot have in common, so that one may tell it for another. */
const SHARED = ['camera', 'position', 'place'] as const;
const OPINIONS = ['rating', 'keywords', 'keywordPaths', 'title', 'caption', 'people', 'faces'] as const;

/** As its locations' sidecars describe it. */
export const withItsSidecars = <P extends Photo>(photo: P): P =>
  withSidecars(photo, photo.locations.flatMap(sidecarsAt));

/** The facts of `photo`, without sidecars, with those that only `other` knows. */
export function completed(photo: Photo, other: Photo, { withOpinions = false } = {}): Photo {
  const [own, spare] = [withSidecars(photo, []), withSidecars(other, [])];
  const isDated = ({ taken, takenFrom }: Facts) => taken !== undefined && takenFrom !== 'name';
  const lacking = [...SHARED, ...(withOpinions ? OPINIONS : [])].filter((name) => own[name] === undefined);
  return {
    ...own,
    ...Object.fromEntries(
      lacking.flatMap((name) => (spare[name] === undefined ? [] : [[name, spare[name]]])),
    ),
    ...(!isDated(own) &&
      isDated(spare) && {
        taken: spare.taken,
        takenFrom: spare.takenFrom,
        offset: spare.offset,
        offsetFrom: spare.offsetFrom,
      }),
  };
}

/** What the library has noted of a photo, which no new reading of its file changes. */
export function lastingOf(photo: Photo): Partial<Photo> {
  const { added, formerTown } = photo;
  return {
    ...(added && { added }),
    ...(formerTown && { formerTown }),
    ...(hadItsHeart(photo) && { hadHeart: true }),
  };
}

/** Whether a sidecar has turned the photo, or ceased to, and reading this file again would show it. */
export function needsTurning(photo: Photo, location: Location): boolean {
  if (photo.orientation === undefined && location.sidecars === undefined) return false;
  const pictures = photo.locations.filter((it) => !isPartner(photo, it));
  const wanted = orientationIn(pictures.flatMap(sidecarsAt));
  return (
    wanted !== photo.orientation &&
    !isPartner(photo, location) &&
    orientationIn(sidecarsAt(location)) === wanted
  );
}

/** Gives these photos the towns and time zones of their places. */
export async function nameTowns(store: Store, ids: Iterable<PhotoId>): Promise<void> {
  await store.write(async (draft) => {
    for (const id of ids) {
      const photo = draft.photo(id);
      const named = photo && (await withTown(photo));
      if (named && named !== photo) draft.amend(id, () => named);
    }
  });
}
