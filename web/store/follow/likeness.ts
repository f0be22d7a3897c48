// The judgements about two files that rest on more than their hashes.
import { joinBytes } from '../../base/bytes.ts';
import type { Catalogue } from '../../catalogue/catalogue.ts';
import { looksTheSame } from '../../catalogue/likeness.ts';
import type { Facts, Photo, PhotoId } from '../../catalogue/photo.ts';
import type { View } from '../view.ts';
import type { Sample } from './listing.ts';

/** Some phones date the two files of a shot a moment apart. */
const SAME_MOMENT_MS = 2000;

type Dated = Partial<Facts> & Pick<Photo, 'own'>;

/** By the camera's own clock, whatever a sidecar or the file's name says. */
export function momentOf(photo: Dated): number | undefined {
  const { taken, takenFrom } = photo.own ?? photo;
  return taken?.includes('T') && takenFrom !== 'name' ? Date.parse(`${taken}Z`) : undefined;
}

/** Undefined where one of the two does not tell its time. */
export function atOneMoment(a: Dated, b: Dated): boolean | undefined {
  const [first, second] = [momentOf(a), momentOf(b)];
  return first === undefined || second === undefined ? undefined : Math.abs(first - second) <= SAME_MOMENT_MS;
}

/** Compares files with the photos that a view or a draft holds. */
export class Looks {
  readonly #view: View;
  readonly #catalogue: Catalogue;

  constructor(view: View, catalogue: Catalogue) {
    this.#view = view;
    this.#catalogue = catalogue;
  }

  isLike(id: PhotoId, description: Uint8Array | undefined): boolean {
    const own = this.#view.description(id);
    return own !== undefined && description !== undefined && looksTheSame(this.#catalogue, own, description);
  }

  /** For each lost photo, the found one that is its picture saved anew. See `core/likeness/look_alikes.hpp`. */
  pair(lost: Photo[], found: Photo[], others: Photo[]): (Photo | undefined)[] {
    const looksOf = (photos: Photo[]) =>
      joinBytes(photos.map(({ id }) => this.#view.description(id) as Uint8Array));
    const [before, after] = [looksOf(lost), looksOf(found)];
    const pairs = (rivals: Photo[]) =>
      Array.from(this.#catalogue.module.pairLookAlikes(before, after, looksOf(rivals)), (at) => found[at]);
    // Gathering a whole library's looks takes longer than the matching.
    return pairs([]).some(Boolean) ? pairs(others) : [];
  }

  /** Whether the file at a photo's path is surely that shot, edited, and not another under its name. */
  isEdit(before: Photo, after: Sample): boolean {
    if (before.pictureHash !== undefined && before.pictureHash === after.pictureHash) return true;
    // Without a hash of its picture, a photo can't show that only its date was corrected.
    const mayBeRedated = before.pictureHash === undefined;
    const isAsOld = momentOf(before) !== undefined && momentOf(before) === momentOf(after);
    return (mayBeRedated || isAsOld) && this.isLike(before.id, after.description);
  }
}
