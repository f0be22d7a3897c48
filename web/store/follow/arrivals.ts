// What a file that was read is to the library: a new photo, or a file of one that it knows.

import type { ImportedPhoto, Location, Photo, PhotoId } from '../../catalogue/photo.ts';
import { isPartner, isRaw } from '../../media/names.ts';
import { withSidecars } from '../../media/sidecars.ts';
import type { Draft } from '../draft.ts';
import { isLoose, mergeLocations } from '../locations.ts';
import { awaitsFacts, isSketchy } from '../upgrades/earlier-facts.ts';
import type { Known } from '../view.ts';
import { completed, lastingOf, needsTurning, withItsSidecars } from './facts.ts';
import type { Looks } from './likeness.ts';
import { giveClips, ownerOfClip, type Pairing, pairUp } from './live-photos.ts';
import type { Shots } from './shots.ts';

/**
 * - `merged`: a further file of a photo, such as a copy, its RAW file or its clip
 * - `updated`: the file of a photo has moved, or its metadata has changed
 * - `removed`: the user has removed the photo, and it stays so
 */
export type Fate = 'added' | 'merged' | 'updated' | 'known' | 'removed';

interface Circumstances extends Pairing {
  looks: Looks;
  shots: Shots;
  /** The photos with such a file, by the hash of their picture. */
  vacatedWith(pictureHash: string): PhotoId[];
  /** Photos that the user removed come back too. */
  revives: boolean;
}

const standing = (photo: Photo, { isVacated }: Circumstances): Location[] =>
  photo.locations.filter((location) => !isVacated(photo.id, location));

/**
 * Equal picture data carries a photo over to a file that has changed or moved. While both files are there
 * they are two photos, which Duplicates shows side by side.
 */
function byPicture(draft: Draft, pictureHash: string, location: Location, given: Circumstances) {
  const atPath = draft.atPath(location.path).filter(({ photo }) => photo?.pictureHash === pictureHash);
  const isOrphan = ({ photo }: Known) =>
    photo !== undefined && standing(photo, given).every((it) => isPartner(photo, it));
  const vacated = given.vacatedWith(pictureHash).flatMap((id) => draft.known(id) ?? []);
  const other = draft.find(pictureHash);
  return (
    atPath.find(({ removed }) => !removed) ??
    atPath[0] ??
    vacated.find(isOrphan) ??
    (other?.removed ? other : undefined)
  );
}

function identify(draft: Draft, arrival: ImportedPhoto, location: Location, given: Circumstances) {
  const known =
    (arrival.video ? ownerOfClip(draft, arrival, given) : draft.find(arrival.id)) ??
    (arrival.pictureHash ? byPicture(draft, arrival.pictureHash, location, given) : undefined);
  if (known || arrival.video) return known;
  const partner = given.shots.partnerOf(draft, arrival, location, given.looks);
  return partner && draft.known(partner.id);
}

/** A RAW file always has its hash, which tells it from one that has yet to be read again. */
const hashed = (location: Location, hash: string, id: PhotoId): Location =>
  hash === id && !isRaw(location) ? location : { ...location, hash };

/** Gives a stored photo the file. Where that is the one to speak for the photo, it renews its facts. */
function join(draft: Draft, photo: Photo, arrival: ImportedPhoto, given: Circumstances): Fate {
  const { description, thumbnail, added: _, ...read } = arrival;
  const found = hashed(read.locations[0] as Location, read.id, photo.id);
  const before = photo.locations.find(({ path }) => path === found.path);
  // A loose file that comes without its sidecar has not lost it.
  const lasting = {
    ...(isLoose(found) && before?.sidecars && { sidecars: before.sidecars }),
    ...(before?.isTakenIn && { isTakenIn: before.isTakenIn }),
  };
  const location = { ...lasting, ...found };
  if (read.video && !photo.video) {
    giveClips(draft, photo.id, { id: read.id, locations: [location] });
    return before ? 'known' : 'merged';
  }
  const locations = mergeLocations(
    photo.locations.map((it) => (it === before ? location : it)),
    [location],
  );
  const joined = { ...photo, locations };
  const others = standing(photo, given).filter((it) => it !== before);
  const isNewContent = !photo.locations.some(({ hash = photo.id }) => hash === read.id);
  const isAlone = others.every((it) => isPartner(joined, it));
  const isTurned = needsTurning(joined, location) && read.orientation !== photo.orientation;
  const speaks =
    !isPartner(joined, location) && (isAlone || awaitsFacts(photo) || isTurned || (before && isNewContent));

  if (speaks) {
    const [hadPoster, hasPoster] = [photo, read].map(({ video }) => video?.posterAt);
    // Another browser gave the poster, which this one can't.
    const keepsPoster =
      hadPoster !== undefined &&
      hasPoster === undefined &&
      read.width === photo.width &&
      (!isNewContent || read.pictureHash === photo.pictureHash);
    const fresh = {
      ...read,
      id: photo.id,
      locations,
      ...lastingOf(photo),
      ...(keepsPoster && { video: photo.video }),
    };
    // Its date may have come from a sidecar that is not at hand.
    const inherits = others.length > 0 || (isSketchy(photo) && !isNewContent && !location.sidecars);
    draft.amend(photo.id, () => withItsSidecars(inherits ? completed(fresh, photo) : fresh));
    const isReshaped = read.width !== photo.width || read.height !== photo.height;
    const hasOtherLook = isNewContent
      ? draft.description(photo.id)?.join() !== description.join()
      : isSketchy(photo) && !given.looks.isLike(photo.id, description);
    // The user's turn is made again on the new thumbnail.
    const isRedrawn =
      hasOtherLook || hadPoster !== hasPoster || photo.turned || read.orientation !== photo.orientation;
    if (isReshaped || (isRedrawn && !keepsPoster)) draft.redescribe(photo.id, { description, thumbnail });
  } else {
    const known = withSidecars(read, []);
    draft.amend(photo.id, () => withItsSidecars(completed(joined, known, { withOpinions: true })));
  }
  if (before) return isTurned || (isNewContent && !isSketchy(photo)) ? 'updated' : 'known';
  return others.length < photo.locations.length ? 'updated' : 'merged';
}

type Filed = { id: PhotoId; fate: Fate } | undefined;

function file(draft: Draft, arrival: ImportedPhoto, given: Circumstances): Filed {
  const location = arrival.locations[0] as Location;
  const known = identify(draft, arrival, location, given);
  const id = known?.id ?? arrival.id;
  // To choose a single file is to want it, whereas a folder brings whatever lies in it.
  if (known?.removed === 'user' && !given.revives && !isLoose(location)) return { id, fate: 'removed' };
  // The clip of a Live Photo comes back with its still, and does not bring that back.
  if (arrival.video && known?.removed && id !== arrival.id && !known.photo?.video)
    return { id, fate: 'removed' };
  const isLive = known !== undefined && known.removed === undefined;
  if (!isLive && draft.room === 0) return undefined;
  given.shots.note(id, location);
  if (!known?.photo) {
    draft.add([{ ...arrival, id, locations: [hashed(location, arrival.id, id)] }]);
    return { id, fate: 'added' };
  }
  if (isLive) return { id, fate: join(draft, known.photo, arrival, given) };
  draft.revive(id);
  if (known.removed === 'gone') {
    // Its last files are gone, but they tell whether this one is new to it.
    join(draft, known.photo, arrival, { ...given, isVacated: () => true });
    draft.amend(id, (photo) =>
      withItsSidecars({ ...photo, locations: photo.locations.filter(({ path }) => path === location.path) }),
    );
  } else join(draft, known.photo, arrival, given);
  if (arrival.added) draft.amend(id, (photo) => ({ ...photo, added: arrival.added }));
  return { id, fate: 'added' };
}

/** Nothing if the library is full. */
export function fileArrival(draft: Draft, arrival: ImportedPhoto, given: Circumstances): Filed {
  const filed = file(draft, arrival, given);
  if (filed) pairUp(draft, filed.id, given);
  return filed;
}
