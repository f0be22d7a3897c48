// What a site will come to, from a sample of its photos.
import { LRUCache } from 'lru-cache';
import type { Photo } from '../catalogue/photo.ts';
import { PAGES_LIMIT_BYTES, refuseTooMany } from './hosting.ts';
import { kitOf } from './kit.ts';
import { MAIL_LIMIT_BYTES, oneFileBytes } from './one-file.ts';
import type { Outline } from './pages.ts';
import {
  coverOf,
  needsOwnCover,
  PREVIEW_SIDE,
  pictureOf,
  thumbnailBudget,
  thumbnailOf,
  versionOf,
} from './pictures.ts';
import { byText, type Chosen, draftOf, type Wishes } from './site.ts';
import type { Workshop } from './workshop.ts';

/** The pictures' longer sides on offer. */
export const SIDES = [4096, 3200, 2560, 2048, 1600, 1280, 1024, 800, 640, 480, 0];
/** Left to choose, an album in one file fills a screen at most and a phone's at least. */
const ONE_FILE_SIDES = SIDES.filter((side) => side <= 2048 && side >= 800);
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

/** A larger set is planned from this many of its photos. */
const MOST_PLANNED = 5000;

/** Evenly spread. The number of plain pages is not in step with that of the photos, so those take all. */
export function sampleToPlan<Item>(items: Item[], { kind }: Pick<Wishes, 'kind'>): Item[] {
  refuseTooMany(items.length);
  if (kind === 'plain' || items.length <= MOST_PLANNED) return items;
  return Array.from(
    { length: MOST_PLANNED },
    (_, at) => items[Math.floor((at * items.length) / MOST_PLANNED)] as Item,
  );
}

export const fitsPages = (bytes: number): boolean => bytes * HEADROOM <= PAGES_LIMIT_BYTES;

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

function pixels({ core }: Workshop, photo: Photo, side: number): number {
  const { width, height } = core.fitWithin(photo, side);
  return width * height;
}

const allPixels = (workshop: Workshop, photos: Photo[], side: number): number =>
  sum(photos.map((photo) => pixels(workshop, photo, side)));

/** Leaving a photo out hardly changes the sample, so the next plan costs next to nothing. */
const trials = new LRUCache<string, number>({ max: 2000 });

async function tried(name: string, weigh: () => Promise<number>): Promise<number> {
  const bytes = trials.get(name) ?? (await weigh());
  trials.set(name, bytes);
  return bytes;
}

/** The photos are in the order of a hash, so the first are a random sample. */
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
    ((await tried(versionOf(photo), async () => (await workshop.preview(photo.id)).size)) *
      pixels(workshop, photo, side)) /
    pixels(workshop, photo, PREVIEW_SIDE);
  const truth = (photo: Photo) =>
    tried(
      `${versionOf(photo)} ${pixels(workshop, photo, side)} pixels`,
      async () => (await pictureOf(workshop, photo, { side }, signal)).picture.length,
    );
  const few = Math.ceil(Math.min(SAMPLES.pictures * share, photos.length / 2));
  const many = Math.ceil(SAMPLES.previews * share);
  const correction = (await sumOver(photos, few, truth)) / (await sumOver(photos, few, guess));
  const weighedShare = allPixels(workshop, photos.slice(0, many), side) / allPixels(workshop, photos, side);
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
  const classes = photos.map((photo) => Math.round(Math.log2(pixels(workshop, photo, side)) / 2));
  const total = allPixels(workshop, photos, side);
  const estimates = [...new Set(classes)].map((each) => {
    const members = photos.filter((_, index) => classes[index] === each);
    return likeSizedBytes(workshop, members, allPixels(workshop, members, side) / total, side, signal);
  });
  return sum(await Promise.all(estimates));
}

async function thumbnailBytes(
  workshop: Workshop,
  photos: Photo[],
  count: number,
  signal: AbortSignal,
): Promise<number> {
  const budget = thumbnailBudget(count);
  const bytes = await sumOver(photos, SAMPLES.thumbnails, (photo) =>
    tried(
      `${versionOf(photo)} ${budget} bytes`,
      async () => (await thumbnailOf(workshop, photo, budget, signal)).length,
    ),
  );
  return bytes * Math.max(1, count / SAMPLES.thumbnails);
}

/** The last of the sides if none fits. */
async function largestThatFits(
  sides: number[],
  guessedFit: (side: number) => boolean,
  fit: (side: number) => Promise<boolean>,
): Promise<number> {
  const sideAt = (at: number) => sides[at] as number;
  const last = sides.length - 1;
  let at = sides.findIndex((side, index) => index === last || guessedFit(side));
  while (at > 0 && (await fit(sideAt(at))) && (await fit(sideAt(at - 1)))) at--;
  while (at < last && !(await fit(sideAt(at)))) at++;
  return sideAt(at);
}

/**
 * Without a side, it takes the largest that fits GitHub Pages, or for one file an email. Abort the signal
 * afterwards, too. `chosen` may be a sample of `count` photos, whose videos come to `videoBytes`.
 */
export async function planSite(
  workshop: Workshop,
  chosen: Chosen,
  wishes: Wishes,
  signal: AbortSignal,
  count = chosen.photos.length,
  videoBytes = 0,
): Promise<Plan> {
  const { kind } = wishes;
  const scale = count / chosen.photos.length;
  const photos = chosen.photos.toSorted((a, b) => byText(a.siteId, b.siteId)).map(({ source }) => source);
  const atHand = await workshop.atHand(photos);
  const here = photos.filter((_, index) => atHand[index]);
  const away = photos.filter((_, index) => !atHand[index]);
  const previews = await pictureBytes(workshop, away, PREVIEW_SIDE, signal);

  let outline: Outline = { bytes: 0 };
  let fixedBytes = 0;
  if (kind !== 'file') {
    const draft = draftOf(chosen, { ...wishes, side: PREVIEW_SIDE }, (photo) =>
      workshop.core.fitWithin(photo, PREVIEW_SIDE),
    );
    const [pages, kit, thumbnails] = await Promise.all([
      workshop.pages(draft, signal).then((made) => made.outline()),
      kitOf(workshop, kind),
      thumbnailBytes(workshop, photos, count, signal),
    ]);
    outline = pages;
    fixedBytes = scale * pages.bytes + sum(kit.map(({ content }) => content.size)) + thumbnails + videoBytes;
  }
  const total = (pictures: number) =>
    kind === 'file' ? oneFileBytes(count, pictures) : fixedBytes + pictures;
  const picturesAt = async (side: number) =>
    side && scale * (previews + (await pictureBytes(workshop, here, side, signal)));
  const guessAt = (side: number) =>
    scale * (previews + USUAL_BYTES_PER_PIXEL * allPixels(workshop, here, side));
  const fits = kind === 'file' ? (bytes: number) => bytes * HEADROOM <= MAIL_LIMIT_BYTES : fitsPages;
  const side =
    wishes.side ??
    (await largestThatFits(
      kind === 'file' ? ONE_FILE_SIDES : SIDES,
      (each) => fits(total(guessAt(each))),
      async (each) => fits(total(await picturesAt(each))),
    ));

  const pictureSide = kind === 'file' ? side || PREVIEW_SIDE : side;
  const hasCover = kind === 'file' || (kind === 'gallery' && needsOwnCover(side));
  const cover = hasCover ? chosen.photos[chosen.cover]?.source : undefined;
  const coverBytes = cover
    ? await tried(
        `${versionOf(cover)} ${pictureSide} cover`,
        async () => (await coverOf(workshop, cover, pictureSide, signal)).length,
      )
    : 0;
  return {
    ...outline,
    side,
    bytes: total((await picturesAt(pictureSide)) + coverBytes),
    previews: Math.round(scale * away.length),
  };
}
