// No byte of a photo's file or of its stored preview is copied: every picture is decoded and encoded anew.
import type { Photo } from '../catalogue/photo.ts';
import { isRefusal } from '../media/refusal.ts';
import type { Jpeg, Workshop } from './workshop.ts';

/** No stored preview is larger. */
export const PREVIEW_SIDE = 384;
const THUMBNAIL_QUALITY = 70;
/** With the gallery's code, a first page of this many tiles stays under 1.5 MB. */
const FIRST_PAGE = { tiles: 100, bytes: 1_300_000 };
/** A picture's bytes fall a little more slowly than its area. */
const SHRINKING_POWER = 0.6;
const SHRINKING_MARGIN = 0.97;

export const thumbnailBudget = (photoCount: number): number =>
  FIRST_PAGE.bytes / Math.min(photoCount, FIRST_PAGE.tiles);

/** As large as the preview, or as large as `budget` bytes allow. */
export async function thumbnailOf(
  workshop: Workshop,
  photo: Photo,
  budget: number,
  signal: AbortSignal,
): Promise<Jpeg> {
  const preview = await workshop.preview(photo.id);
  for (let side = Math.min(PREVIEW_SIDE, Math.max(photo.width, photo.height)); ; ) {
    const thumbnail = await workshop.render(preview, side, signal, THUMBNAIL_QUALITY);
    if (thumbnail.length <= budget) return thumbnail;
    side = Math.floor(side * SHRINKING_MARGIN * (budget / thumbnail.length) ** SHRINKING_POWER);
  }
}

/** From the original, or from the preview where the original is away or can no longer be read. */
export async function pictureOf(
  workshop: Workshop,
  photo: Photo,
  side: number,
  signal: AbortSignal,
): Promise<{ picture: Jpeg; isPreview: boolean }> {
  const original = await workshop.original(photo);
  try {
    if (original) return { picture: await workshop.render(original, side, signal), isPreview: false };
  } catch (error) {
    if (!isRefusal(error)) throw error;
  }
  return { picture: await workshop.render(await workshop.preview(photo.id), side, signal), isPreview: true };
}
