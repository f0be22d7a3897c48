// Filing a file looks at all its photo's files, so exact copies join their photo many at a time.

import type { ImportedPhoto, Location, Photo, PhotoId } from '../../catalogue/photo.ts';
import { isRaw } from '../../media/names.ts';
import type { Draft } from '../draft.ts';
import { isLoose, mergeLocations } from '../locations.ts';
import { type Fate, fileArrival } from './arrivals.ts';
import { withItsSidecars } from './facts.ts';

type Given = Parameters<typeof fileArrival>[2];
type Filed = ReturnType<typeof fileArrival>;

/** A file that has just joined its photo. Its copies have nothing more to tell of it, and fare the same. */
interface Forerunner {
  id: PhotoId;
  fate: Fate;
  hasNewPath: boolean;
  copies: Location[];
}

function withCopies(photo: Photo, copies: Location[]): Photo {
  const byPath = new Map(copies.map((copy) => [copy.path, copy]));
  const known = photo.locations.map((location) => byPath.get(location.path) ?? location);
  return withItsSidecars({ ...photo, locations: mergeLocations(known, copies) });
}

/** The arrival's location in the forerunner's photo, unless it needs a closer look. */
function asCopy(draft: Draft, arrival: ImportedPhoto, { id, hasNewPath }: Forerunner): Location | undefined {
  const [photo, found] = [draft.photo(id), arrival.locations[0] as Location];
  if (!photo || photo.orientation !== arrival.orientation) return undefined;
  const before = photo.locations.find(({ path }) => path === found.path);
  if (hasNewPath) return before ? undefined : { ...found, ...(arrival.id !== id && { hash: arrival.id }) };
  const isSame = before && (before.hash ?? id) === arrival.id && before.sidecars === found.sidecars;
  return isSame ? { ...before, ...found } : undefined;
}

/** Has the same effect as `fileArrival` on each in turn. */
export function fileArrivals(draft: Draft, arrivals: ImportedPhoto[], given: Given): Filed[] {
  /** By their files' hashes. */
  const forerunners = new Map<string, Forerunner>();
  const addCopies = () => {
    for (const { id, copies } of forerunners.values())
      if (copies.length > 0) draft.amend(id, (photo) => withCopies(photo, copies.splice(0)));
  };

  const filed = arrivals.map((arrival): Filed => {
    const { id: hash, pictureHash = hash } = arrival;
    const location = arrival.locations[0] as Location;
    const isPlain = !isLoose(location) && !isRaw(location) && !arrival.video;
    const forerunner = isPlain ? forerunners.get(hash) : undefined;
    const copy = forerunner && asCopy(draft, arrival, forerunner);
    if (copy) {
      given.shots.note(forerunner.id, copy);
      forerunner.copies.push(copy);
      return { id: forerunner.id, fate: forerunner.fate };
    }
    const known = draft.find(hash);
    const pathOwners = draft.atPath(location.path);
    if (!isPlain || known || pathOwners.length > 0 || draft.find(pictureHash)) addCopies();
    const result = fileArrival(draft, arrival, given);
    for (const [other, { id }] of forerunners) if (id === result?.id) forerunners.delete(other);
    const hasNewPath = !pathOwners.some(({ id }) => id === result?.id);
    if (isPlain && known && !known.removed && result && (hasNewPath || result.fate === 'known'))
      forerunners.set(hash, { ...result, hasNewPath, copies: [] });
    return result;
  });
  addCopies();
  return filed;
}
