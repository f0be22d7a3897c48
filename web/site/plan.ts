// What a site will come to, from a sample of its photos.
import { LRUCache } from 'lru-cache';
import type { Photo } from '../catalogue/photo.ts';
import { PAGES_LIMIT_BYTES } from './hosting.ts';
import type { Outline } from './pages.ts';
import { PREVIEW_SIDE, pictureOf, thumbnailBudget, thumbnailOf } from './pictures.ts';
import { type Chosen, draftOf, fitted, type SiteOptions } from './site.ts';
import type { Workshop } from './workshop.ts';

/** The pictures' longer sides on offer. */
export const SIDES = [4096, 3200, 2560, 2048, 1600, 1280, 1024, 800, 640, 480, 0];
/** How many pictures and thumbnails are made on trial, and how many previews are weighed. */
const SAMPLES = { pictures: 12, thumbnails: 40, previews: 300 };
/** The estimate may fall this far short. */
const HEADROOM = 1.25;
/** Only a first guess, which saves trying every side. */
const USUAL_BYTES_PER_PIXEL = 0.25;

export interface Plan extends Outline {
  side: number;
  /** The photos whose original is not at hand. */
  previews: number;
}

export const fitsPages = (bytes: number): boolean => bytes * HEADROOM <= PAGES_LIMIT_BYTES;

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

function pixels(photo: Photo, side: number): number {
  const { width, height } = fitted(photo, side);
  return width * height;
}

const allPixels = (photos: Photo[], side: number): number => sum(photos.map((photo) => pixels(photo, side)));

/** Leaving a photo out hardly changes the sample, so the next plan costs next to nothing. */
const trials = new LRUCache<string, number>({ max: 2000 });

async function tried(name: string, weigh: () => Promise<number>): Promise<number> {
  const bytes = trials.get(name) ?? (await weigh());
  trials.set(name, bytes);
  return bytes;
}

/** The site's order is that of a hash, so its first photos are a random sample. */
const sumOver = async (photos: Photo[], count: number, valueFor: (photo: Photo) => Promise<number>) =>
  sum(await Promise.all(photos.slice(0, count).map(valueFor)));

/**
 * For photos of about one size, which make up `share` of all the pixels. A photo whose preview has many bytes
 * has a picture of many bytes too, which steadies a small sample.
 */
async function likeSizedBytes(
  workshop: Workshop,
  photos: Photo[],
  share: number,
  side: number,
  signal: AbortSignal,
): Promise<number> {
  const guess = async (photo: Photo) =>
    ((await tried(photo.id, async () => (await workshop.preview(photo.id)).size)) * pixels(photo, side)) /
    pixels(photo, PREVIEW_SIDE);
  const truth = (photo: Photo) =>
    tried(
      `${photo.id} ${pixels(photo, side)} pixels`,
      async () => (await pictureOf(workshop, photo, side, signal)).picture.length,
    );
  const few = Math.ceil(Math.min(SAMPLES.pictures * share, photos.length / 2));
  const many = Math.ceil(SAMPLES.previews * share);
  const correction = (await sumOver(photos, few, truth)) / (await sumOver(photos, few, guess));
  const weighedShare = allPixels(photos.slice(0, many), side) / allPixels(photos, side);
  return (correction * (await sumOver(photos, many, guess))) / weighedShare;
}

/** Each class of size has its own sample, or a few large photos among many small ones would be missed. */
async function pictureBytes(
  workshop: Workshop,
  photos: Photo[],
  side: number,
  signal: AbortSignal,
): Promise<number> {
  if (side === 0) return 0;
  const classes = photos.map((photo) => Math.round(Math.log2(pixels(photo, side)) / 2));
  const total = allPixels(photos, side);
  const estimates = [...new Set(classes)].map((each) => {
    const members = photos.filter((_, index) => classes[index] === each);
    return likeSizedBytes(workshop, members, allPixels(members, side) / total, side, signal);
  });
  return sum(await Promise.all(estimates));
}

async function thumbnailBytes(workshop: Workshop, photos: Photo[], signal: AbortSignal): Promise<number> {
  const budget = thumbnailBudget(photos.length);
  const bytes = await sumOver(photos, SAMPLES.thumbnails, (photo) =>
    tried(
      `${photo.id} ${budget} bytes`,
      async () => (await thumbnailOf(workshop, photo, budget, signal)).length,
    ),
  );
  return bytes * Math.max(1, photos.length / SAMPLES.thumbnails);
}

async function largestThatFits(
  guessedFit: (side: number) => boolean,
  fit: (side: number) => Promise<boolean>,
): Promise<number> {
  const sideAt = (at: number) => SIDES[at] as number;
  let at = SIDES.findIndex((side) => side === 0 || guessedFit(side));
  while (at > 0 && (await fit(sideAt(at))) && (await fit(sideAt(at - 1)))) at--;
  while (sideAt(at) > 0 && !(await fit(sideAt(at)))) at++;
  return sideAt(at);
}

/** Without a side, it takes the largest that fits GitHub Pages. Abort the signal afterwards, too. */
export async function planSite(
  workshop: Workshop,
  chosen: Chosen,
  wishes: Omit<SiteOptions, 'side'> & { side?: number },
  signal: AbortSignal,
): Promise<Plan> {
  const photos = chosen.photos.map(({ source }) => source);
  const atHand = await workshop.atHand(photos);
  const here = photos.filter((_, index) => atHand[index]);
  const away = photos.filter((_, index) => !atHand[index]);
  const draft = draftOf(chosen, { ...wishes, side: PREVIEW_SIDE }, () => PREVIEW_SIDE);
  const [outline, kit, thumbnails, previews] = await Promise.all([
    workshop.pages(draft, signal).then((pages) => pages.outline()),
    workshop.kit(wishes.kind),
    thumbnailBytes(workshop, photos, signal),
    pictureBytes(workshop, away, PREVIEW_SIDE, signal),
  ]);
  const base = outline.bytes + sum(kit.map(({ content }) => content.size)) + thumbnails;
  const bytesAt = async (side: number) =>
    base + (side && previews) + (await pictureBytes(workshop, here, side, signal));
  const guessAt = (side: number) => base + previews + USUAL_BYTES_PER_PIXEL * allPixels(here, side);
  const side =
    wishes.side ??
    (await largestThatFits(
      (each) => fitsPages(guessAt(each)),
      async (each) => fitsPages(await bytesAt(each)),
    ));
  return { ...outline, side, bytes: await bytesAt(side), previews: away.length };
}
