// No byte of a photo's file or of its stored preview is copied: every picture is decoded and encoded anew.
import { messageOf } from '../base/errors.ts';
import { nameOf } from '../catalogue/photo.ts';
import { isRefusal, Refusal } from '../media/refusal.ts';
import type { Source } from './site.ts';
import type { Jpeg, Workshop } from './workshop.ts';

/** No stored preview is larger. */
export const PREVIEW_SIDE = 384;
/** A cover lies under a shade and a title, and is the first thing to load. */
const COVER = { side: 1600, quality: 65 };
const THUMBNAIL_QUALITY = 70;
/** With the gallery's code, a first page of this many tiles stays under 1.5 MB. */
const FIRST_PAGE = { tiles: 100, bytes: 1_300_000 };
/** A picture's bytes fall a little more slowly than its area. */
const SHRINKING_POWER = 0.6;
const SHRINKING_MARGIN = 0.97;

/** Changes when a photo is edited, turned or cropped, although its id stays. */
export const versionOf = ({ id, pictureHash, orientation, turned, width, height, frame }: Source): string =>
  [id, pictureHash, orientation, width, height, JSON.stringify(frame), ...(turned ? [turned] : [])].join(' ');

export const thumbnailBudget = (photoCount: number): number =>
  FIRST_PAGE.bytes / Math.min(photoCount, FIRST_PAGE.tiles);

/** As large as the preview, or as large as `budget` bytes allow. It is made from the picture, if there is one. */
export async function thumbnailOf(
  workshop: Workshop,
  photo: Source,
  budget: number,
  signal: AbortSignal,
  picture?: Jpeg,
): Promise<Jpeg> {
  const source = async () => (picture ? new Blob([picture]) : workshop.preview(photo.id));
  const frame = picture ? undefined : photo.frame;
  for (let side = Math.min(PREVIEW_SIDE, Math.max(photo.width, photo.height)); ; ) {
    const recipe = `thumbnail ${versionOf(photo)} ${side} ${picture?.length}`;
    const thumbnail = await workshop.remember(recipe, async () =>
      workshop.render(await source(), { side, quality: THUMBNAIL_QUALITY, frame }, signal),
    );
    if (thumbnail.length <= budget) return thumbnail;
    side = Math.floor(side * SHRINKING_MARGIN * (budget / thumbnail.length) ** SHRINKING_POWER);
  }
}

/** From the original, or from the preview where the original is away or can no longer be read. */
export async function pictureOf(
  workshop: Workshop,
  photo: Source,
  size: { side: number; quality?: number },
  signal: AbortSignal,
): Promise<{ picture: Jpeg; isPreview: boolean }> {
  const how = { ...size, frame: photo.frame };
  // All sides from the photo's own up give the same picture.
  const side = Math.min(how.side, Math.max(photo.width, photo.height));
  try {
    const picture = await workshop.remember(
      `picture ${versionOf(photo)} ${side} ${how.quality}`,
      async () => {
        const original = await workshop.original(photo);
        if (!original) throw new Refusal('The original is not at hand.');
        return workshop.render(original, { ...how, original: photo }, signal);
      },
    );
    return { picture, isPreview: false };
  } catch (error) {
    if (!isRefusal(error)) throw error;
    if (photo.hasBorrowedPreview)
      throw new Error(
        `${nameOf(photo)} can go out only from its original, so leave it out. ${messageOf(error)}`,
      );
  }
  return { picture: await workshop.render(await workshop.preview(photo.id), how, signal), isPreview: true };
}

/** No larger than the site's other pictures. */
export const coverOf = async (
  workshop: Workshop,
  photo: Source,
  side: number,
  signal: AbortSignal,
): Promise<Jpeg> =>
  (await pictureOf(workshop, photo, { ...COVER, side: Math.min(side, COVER.side) }, signal)).picture;

/** Whether a gallery's pictures are too heavy for one of them to be its cover as it is. */
export const needsOwnCover = (side: number): boolean => side > COVER.side;
