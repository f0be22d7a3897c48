// One photo is made of a RAW file and the JPEG or HEIC that the camera saved with it.

import {
  folderOf,
  type ImportedPhoto,
  type Location,
  type Photo,
  type PhotoId,
} from '../../catalogue/photo.ts';
import { isRaw, RAW, stemOf } from '../../media/names.ts';
import type { View } from '../view.ts';
import { ownFiles } from './halves.ts';
import { atOneMoment, type Looks } from './likeness.ts';

const fromTwoCameras = (a: Photo, b: Photo): boolean =>
  a.camera !== undefined && b.camera !== undefined && a.camera.toLowerCase() !== b.camera.toLowerCase();

function isSameShot(photo: Photo, arrival: ImportedPhoto, location: Location, looks: Looks): boolean {
  const stem = stemOf(location.path);
  const partners = ownFiles(photo).filter((it) => isRaw(it) !== isRaw(location) && stemOf(it.path) === stem);
  if (partners.length === 0 || photo.video || fromTwoCameras(photo, arrival)) return false;
  // A second JPEG of the shot, such as an edited one, is a photo of its own. Without a hash of the
  // picture, the size tells that it is the first one again.
  const isRival = (it: Location) =>
    !isRaw(it) && !it.isClip && (photo.pictureHash !== undefined || it.size !== location.size);
  if (!isRaw(location) && photo.locations.some(isRival)) return false;
  // Correcting the date of one file does not part a pair.
  const isPaired = photo.locations.some(({ path }) => path === location.path);
  const isBeside = partners.some(({ path }) => folderOf(path) === folderOf(location.path));
  return (
    (isPaired || (atOneMoment(photo, arrival) ?? isBeside)) && looks.isLike(photo.id, arrival.description)
  );
}

/** Finds photos by the stems of their files. It is only ever added to, and checks what it finds. */
export class Shots {
  readonly #ids = { raw: new Map<string, Set<PhotoId>>(), other: new Map<string, Set<PhotoId>>() };
  /** Most libraries hold no RAW file, and then the other files need no index. */
  readonly #indexed = { raw: false, other: false };

  note(id: PhotoId, location: Location): void {
    const kind = isRaw(location) ? 'raw' : 'other';
    if (!this.#indexed[kind]) return;
    const stem = stemOf(location.path);
    this.#ids[kind].set(stem, (this.#ids[kind].get(stem) ?? new Set()).add(id));
  }

  /** The photo that the other file of the arrival's shot belongs to. */
  partnerOf(view: View, arrival: ImportedPhoto, location: Location, looks: Looks): Photo | undefined {
    const kind = isRaw(location) ? 'other' : 'raw';
    if (!this.#indexed[kind]) {
      this.#indexed[kind] = true;
      const photos = kind === 'raw' ? view.among((core) => core.withExtension(RAW.split(' '))) : view.each();
      for (const { id, locations } of photos) for (const known of locations) this.note(id, known);
    }
    return [...(this.#ids[kind].get(stemOf(location.path)) ?? [])]
      .map((id) => view.photo(id))
      .find((photo) => photo && isSameShot(photo, arrival, location, looks));
  }
}
