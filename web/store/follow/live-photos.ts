// A Live Photo is its still, with the clip as a further file. A clip without a still is a video.
import { grouped } from '../../base/grouped.ts';
import type { Location, Photo, PhotoId } from '../../catalogue/photo.ts';
import { VIDEO_LABEL } from '../../catalogue/video.ts';
import type { Draft } from '../draft.ts';
import { isLoose, mergeLocations, samePlace } from '../locations.ts';
import { passOn } from '../own-work.ts';
import { REMOVALS } from '../schema.ts';
import type { Known, View } from '../view.ts';
import { withItsSidecars } from './facts.ts';
import {
  areHalves,
  areOfOneMoment,
  Halves,
  mayBeHalf,
  namesakesBeside,
  nearness,
  ownFiles,
} from './halves.ts';
import type { Survey } from './survey.ts';

export interface Pairing {
  halves: Halves;
  /** Whether the import has seen that this file is gone or has changed. */
  isVacated(id: PhotoId, location: Location): boolean;
}

/** Outside an import. */
export const plainPairing = (): Pairing => ({ halves: new Halves(), isVacated: () => false });

const standing = ({ id }: Photo, files: Location[], { isVacated }: Pick<Pairing, 'isVacated'>): Location[] =>
  files.filter((location) => !isVacated(id, location));

/** The clip of a still that was removed, binned or locked does not turn up as a video, unless it is picked alone. */
const keepsOut = (view: View, { id, removed }: Known, clip: Photo): boolean =>
  removed !== undefined &&
  (removed !== 'gone' || view.table(REMOVALS).get(id)?.with === 'bin') &&
  !clip.locations.every(isLoose);

/** In place of any that the still has at their paths. */
export function giveClips(
  draft: Draft,
  still: PhotoId,
  { id, locations }: Pick<Photo, 'id' | 'locations'>,
): void {
  const clips = locations.map((location): Location => ({ hash: id, ...location, isClip: true }));
  draft.amend(still, (photo) => {
    const known = photo.locations.map((it) => clips.find((clip) => samePlace(it, clip)) ?? it);
    return withItsSidecars({ ...photo, locations: mergeLocations(known, clips) });
  });
}

function dropClips(draft: Draft, still: PhotoId, isDropped: (clip: Location) => boolean): void {
  draft.amend(still, (photo) =>
    withItsSidecars({ ...photo, locations: photo.locations.filter((it) => !it.isClip || !isDropped(it)) }),
  );
}

/** Two stills can share an identifier, as an original and its edit do. The nearer by name gets the clip. */
function stillFor(view: View, clip: Photo, given: Pairing): Known | undefined {
  if (!mayBeHalf(clip)) return undefined;
  const best = (candidates: Known[]) =>
    candidates
      .flatMap((known) => {
        const { photo, removed } = known;
        if (!photo || (removed && !keepsOut(view, known, clip)) || !areHalves(photo, clip)) return [];
        const files = standing(photo, ownFiles(photo), given);
        return files.length > 0
          ? { known, rank: 2 * nearness(files, clip.locations) + Number(!removed) }
          : [];
      })
      .sort((a, b) => b.rank - a.rank)[0]?.known;
  return best(namesakesBeside(view, clip, 'still')) ?? best(given.halves.candidatesFor(view, clip));
}

/** What a clip that was just read belongs to: a still, a video that it is a file of, or nothing. */
export function ownerOfClip(draft: Draft, clip: Photo, given: Pairing): Known | undefined {
  // A video that has joined its still has left a tombstone, which says less than the still's.
  const all = draft.findAll(clip.id);
  for (const known of all) {
    if (known.photo?.video) return known;
    if (known.id === clip.id) continue;
    if (!known.removed || keepsOut(draft, known, clip)) return known;
    dropClips(draft, known.id, ({ hash }) => hash === clip.id);
  }
  const own = all.find(({ id }) => id === clip.id);
  return own?.removed === 'user' ? own : (stillFor(draft, clip, given) ?? own);
}

/** Its albums, heart and corrections pass to the still. */
function absorb(draft: Draft, still: PhotoId, video: Photo, given: Pairing): void {
  const locations = standing(video, video.locations, given);
  if (locations.length === 0) return;
  giveClips(draft, still, { id: video.id, locations });
  passOn(draft, new Map([[video.id, still]]));
  draft.remove([video.id], 'gone', 'heir');
  draft.erase([video.id]);
}

/** Takes the clips that lie beside the still from another of the same shot, unless they lie beside that too. */
function claimClips(draft: Draft, still: Photo, holder: Photo, given: Pairing): void {
  const isOneShot =
    still.liveId && holder.liveId ? still.liveId === holder.liveId : areOfOneMoment(still, holder);
  if (!isOneShot) return;
  const clips = holder.locations.filter(({ isClip }) => isClip);
  for (const [hash, copies] of grouped(clips, ({ hash }) => hash as string)) {
    const locations = standing(holder, copies, given);
    const nearnessOf = (photo: Photo) => nearness(standing(photo, ownFiles(photo), given), locations);
    if (nearnessOf(still) <= nearnessOf(holder)) continue;
    dropClips(draft, holder.id, (clip) => clip.hash === hash);
    giveClips(draft, still.id, { id: hash, locations });
  }
}

/** Gives an item that has just gained a file, or new facts, its other half if the library has that. */
export function pairUp(draft: Draft, id: PhotoId, given: Pairing): void {
  const photo = draft.photo(id);
  if (!photo) return;
  given.halves.note(photo);
  if (!given.halves.hasAny(draft)) return;
  if (photo.video) {
    const holder = draft.findAll(id).find((known) => known.photo && !known.photo.video && !known.removed);
    const still = holder ?? stillFor(draft, photo, given);
    if (still && !still.removed) absorb(draft, still.id, photo, given);
    return;
  }
  for (const { photo: video, removed } of given.halves.candidatesFor(draft, photo))
    if (video && !removed && areHalves(photo, video)) absorb(draft, id, video, given);
  for (const { id: other } of namesakesBeside(draft, photo, 'clip')) {
    const holder = other === id ? undefined : draft.photo(other);
    if (holder && !holder.video) claimClips(draft, photo, holder, given);
  }
}

/** After a restore, which may have brought either half. */
export function pairVideos(draft: Draft): void {
  const given = plainPairing();
  for (const { id } of [...draft.among((core) => core.havingAny([VIDEO_LABEL]))]) pairUp(draft, id, given);
}

/** Takes the clips from the stills that have no file left. Returns the listed ones, which are to be read again. */
export function releaseClips(draft: Draft, survey: Survey): Location[] {
  const losing = survey.before.flat().filter(({ id, location }) => survey.isVacated(id, location));
  return [...new Set(losing.map(({ id }) => id))].flatMap((id) => {
    const photo = draft.photo(id);
    if (!photo || standing(photo, ownFiles(photo), survey).length > 0) return [];
    const clips = photo.locations.filter(({ isClip }) => isClip);
    if (clips.length > 0) dropClips(draft, id, () => true);
    return standing(photo, clips, survey).filter((clip) => survey.covers(clip) && survey.at.has(clip.path));
  });
}
