// Which new photo is an old one whose file was edited or saved anew. Marks pass only to the same picture.
import type { Photo, PhotoId } from '../../catalogue/photo.ts';
import { stemOf } from '../../media/names.ts';
import type { View } from '../view.ts';
import { type Looks, momentOf } from './likeness.ts';

/** A photo that has lost a file. */
interface Forebear {
  photo: Photo;
  /** It has no other file. */
  isLeaving: boolean;
  /** The new photo that stands at that file's path. */
  atPath?: Photo;
}

export interface Heir {
  id: PhotoId;
  /** Otherwise only its time and name tell, as after a crop. */
  looksAlike: boolean;
}

function groupedBy<Key>(photos: Photo[], keyOf: (photo: Photo) => Key | undefined): Map<Key, Photo[]> {
  const groups = new Map<Key, Photo[]>();
  for (const photo of photos) {
    const key = keyOf(photo);
    if (key !== undefined && !groups.get(key)?.push(photo)) groups.set(key, [photo]);
  }
  return groups;
}

const differ = <Value>(a?: Value, b?: Value): boolean => a !== undefined && b !== undefined && a !== b;

/** A tripod gives two shots one look. Without a hash of its picture, a photo may be only redated. */
const areTwoShots = (old: Photo, other: Photo): boolean =>
  old.pictureHash !== undefined &&
  (differ(momentOf(old), momentOf(other)) || differ(old.millisecond, other.millisecond));

/** As "IMG_1-edited.jpg" is for "IMG_1.jpg", and "IMG_12.jpg" is not. */
const isNamedFor = (old: Photo, other: Photo): boolean =>
  old.locations.some((from) =>
    other.locations.some((to) => {
      const [stem, name] = [stemOf(from.path), stemOf(to.path)];
      return name.startsWith(stem) && !/\d/.test(name[stem.length] ?? '');
    }),
  );

/** Scans are often all given one time, so without a camera a time tells only where no third photo has it. */
function byMoment({ photo, atPath }: Forebear, sharers: Photo[], isFree: (photo: Photo) => boolean) {
  const others = sharers.filter(({ id }) => id !== photo.id);
  const isOfOneCamera = (other: Photo) => photo.camera !== undefined && photo.camera === other.camera;
  const fitting = others.filter(
    (other) =>
      isFree(other) &&
      !areTwoShots(photo, other) &&
      !differ(photo.camera, other.camera) &&
      (others.length === 1 || isOfOneCamera(other)),
  );
  return fitting.find(({ id }) => id === atPath?.id) ?? fitting.find((other) => isNamedFor(photo, other));
}

/** By the forebears' ids. Only equal picture data makes an heir of a photo that is not among the `newcomers`. */
export function findHeirs(
  view: View,
  looks: Looks,
  forebears: Forebear[],
  newcomers: Photo[],
): Map<PhotoId, Heir> {
  const heirs = new Map<PhotoId, Heir>();
  if (forebears.length === 0) return heirs;
  const old = new Set(forebears.map(({ photo }) => photo.id));
  const fresh = new Set(newcomers.map(({ id }) => id));
  const free = new Map(newcomers.map((photo) => [photo.id, photo]));
  const rest = view.all().filter(({ id }) => !old.has(id));
  const open = () => forebears.filter(({ photo }) => !heirs.has(photo.id));
  const appoint = ({ photo }: Forebear, heir: Photo | undefined, looksAlike = true) => {
    if (!heir || !heir.video !== !photo.video) return;
    heirs.set(photo.id, { id: heir.id, looksAlike });
    free.delete(heir.id);
  };

  const byPicture = groupedBy(rest, ({ pictureHash }) => pictureHash);
  for (const forebear of forebears) {
    const twins = byPicture.get(forebear.photo.pictureHash ?? '') ?? [];
    appoint(forebear, twins.find(({ id }) => fresh.has(id)) ?? (forebear.isLeaving ? twins[0] : undefined));
  }
  if (free.size === 0 || heirs.size === forebears.length) return heirs;

  const [lost, found] = [open(), [...free.values()]];
  const others = rest.filter(({ id }) => !free.has(id));
  const pairs = looks.pair(
    lost.map(({ photo }) => photo),
    found,
    others,
  );
  for (const [at, forebear] of lost.entries()) {
    const match = pairs[at];
    if (match && !areTwoShots(forebear.photo, match)) appoint(forebear, match);
  }

  const byTime = groupedBy([...rest, ...forebears.map(({ photo }) => photo)], momentOf);
  const hasNewcomer = new Set([...free.values()].map(momentOf));
  for (const forebear of open()) {
    const moment = momentOf(forebear.photo);
    if (moment === undefined || !hasNewcomer.has(moment)) continue;
    const heir = byMoment(forebear, byTime.get(moment) ?? [], ({ id }) => free.has(id));
    appoint(forebear, heir, heir && looks.isLike(forebear.photo.id, view.description(heir.id)));
  }
  return heirs;
}

export const successorsOf = (heirs: Map<PhotoId, Heir>): Map<PhotoId, PhotoId> =>
  new Map(Array.from(heirs, ([id, heir]) => [id, heir.id]));
