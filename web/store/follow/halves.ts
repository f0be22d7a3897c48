// Which still a clip belongs to, as the two halves of a Live Photo.
import { type Location, mediumOf, type Photo, type PhotoId } from '../../catalogue/photo.ts';
import { LIVE_LABEL, VIDEO_LABEL } from '../../catalogue/video.ts';
import { type Dated, hasTime, instantOf, MINUTE_MS, WIDEST_OFFSET } from '../../media/facts/zones.ts';
import { liveStemOf, liveStemWithFolder } from '../../media/names.ts';
import type { Known, View } from '../view.ts';

/** Phones record about three seconds, which begin before the still. */
const LONGEST_CLIP_SECONDS = 6.5;
const SAME_MOMENT_MS = 5000;
/** Every zone lies a whole number of these from UTC. */
const ZONE_STEP_MS = 15 * MINUTE_MS;
const inBothCases = (endings: string[]) => endings.flatMap((ending) => [ending.toUpperCase(), ending]);
const USUAL_ENDINGS = { still: inBothCases(['.heic', '.jpg', '.jpeg']), clip: inBothCases(['.mov', '.mp4']) };

/** The files that are the item itself. */
export const ownFiles = ({ locations }: Pick<Photo, 'locations'>): Location[] =>
  locations.filter(({ isClip }) => !isClip);

/** A clip's time may be an instant, or a local time that passes for UTC. A still's may have no zone. */
function agree(still: Dated, clip: Dated): boolean {
  if (!hasTime(still.taken) || !hasTime(clip.taken)) return false;
  const localOf = ({ taken }: Dated) => instantOf({ taken });
  const gap = Math.abs(localOf(still) - instantOf(clip));
  const mayBeZone = still.offset === undefined && gap <= WIDEST_OFFSET * MINUTE_MS + SAME_MOMENT_MS;
  return [
    instantOf(still) - instantOf(clip),
    localOf(still) - localOf(clip),
    mayBeZone ? gap - ZONE_STEP_MS * Math.round(gap / ZONE_STEP_MS) : gap,
  ].some((difference) => Math.abs(difference) <= SAME_MOMENT_MS);
}

/** By what the files say, or by their sidecars. */
export const areOfOneMoment = (still: Photo, clip: Photo): boolean =>
  [still, still.own ?? still].some((one) => [clip, clip.own ?? clip].some((other) => agree(one, other)));

/** 2 where a still lies beside the clip under its name, 1 where it has that name elsewhere, and otherwise 0. */
export function nearness(stills: Location[], clips: Location[]): number {
  const share = (keyOf: (path: string) => string) => {
    const keys = new Set(clips.map(({ path }) => keyOf(path)));
    return Number(stills.some(({ path }) => keys.has(keyOf(path))));
  };
  return share(liveStemOf) + share(liveStemWithFolder);
}

const isShort = ({ video }: Photo): boolean => video !== undefined && video.seconds <= LONGEST_CLIP_SECONDS;

export const mayBeHalf = (video: Photo): boolean => video.liveId !== undefined || isShort(video);

/** Cameras use their names again, so a name needs the time too. Where both have an identifier, that decides. */
export function areHalves(still: Photo, clip: Photo): boolean {
  if (still.video || !clip.video) return false;
  if (still.liveId && clip.liveId) return still.liveId === clip.liveId;
  return isShort(clip) && nearness(ownFiles(still), clip.locations) > 0 && areOfOneMoment(still, clip);
}

/** Those with a file of that kind beside one of the photo's, under its name. */
export const namesakesBeside = (view: View, photo: Photo, kind: keyof typeof USUAL_ENDINGS): Known[] =>
  ownFiles(photo).flatMap(({ path }) =>
    USUAL_ENDINGS[kind].flatMap((ending) => view.atPath(path.replace(/\.[^./]*$/, ending))),
  );

const keysOf = (photo: Photo): string[] => [
  ...ownFiles(photo).map(({ path }) => liveStemOf(path)),
  ...(photo.liveId ? [photo.liveId] : []),
];

type Kind = 'stills' | 'videos';

/** Finds stills and videos by identifier and name. Each index is made on first need, and a caller checks what it gets. */
export class Halves {
  readonly #ids: Partial<Record<Kind, Map<string, Set<PhotoId>>>> = {};

  #hasAny: boolean | undefined;

  /** Whether the library may hold a video or a clip. One of photos alone is spared every look-up. */
  hasAny(view: View): boolean {
    if (this.#hasAny !== undefined) return this.#hasAny;
    this.#hasAny = false;
    for (const photo of view.among((core) => core.havingAny([VIDEO_LABEL, LIVE_LABEL]))) {
      this.#hasAny = mediumOf(photo) !== undefined;
      if (this.#hasAny) break;
    }
    return this.#hasAny;
  }

  note(photo: Photo): void {
    if (mediumOf(photo)) this.#hasAny = true;
    const index = photo.video && !mayBeHalf(photo) ? undefined : this.#ids[photo.video ? 'videos' : 'stills'];
    if (!index) return;
    for (const key of keysOf(photo)) index.set(key, (index.get(key) ?? new Set()).add(photo.id));
  }

  /** The stored items of the other kind that share an identifier or a name with it. */
  candidatesFor(view: View, photo: Photo): Known[] {
    const kind = photo.video ? 'stills' : 'videos';
    if (!this.#ids[kind]) {
      this.#ids[kind] = new Map();
      const live = kind === 'stills' ? view.each() : view.among((core) => core.havingAny([VIDEO_LABEL]));
      for (const each of live) this.note(each);
      if (kind === 'stills') for (const each of view.removedPhotos()) this.note(each);
    }
    const index = this.#ids[kind];
    if (index.size === 0) return [];
    const ids = new Set(keysOf(photo).flatMap((key) => [...(index.get(key) ?? [])]));
    return [...ids].flatMap((id) => view.known(id) ?? []);
  }
}
