// What a site is made of, and what it may know of the library.
import type { MainModule } from '#wasm/publish';
import {
  type FiledPhotos,
  type KeySettings,
  nameOf,
  type Photo,
  type PhotoId,
  type Video,
  withoutDistrict,
} from '../catalogue/photo.ts';
import { type Frame, frameOf, sizeWithin } from '../media/crop.ts';
import type { VideoPlan } from '../media/video/public-video.ts';
import { momentsOf } from './time-order.ts';

export const KINDS = ['gallery', 'plain', 'file'] as const;
export type Kind = (typeof KINDS)[number];

export const UNTITLED = 'Photos';
export const MAX_TITLE_LENGTH = 200;

export interface SiteOptions {
  kind: Kind;
  title: string;
  /** The pictures' longer side; 0 for a site of thumbnails alone. */
  side: number;
  withNames: boolean;
  withDates: boolean;
  withTowns: boolean;
  /** Titles too. */
  withCaptions: boolean;
  /** Who made the photos, and on what terms. */
  credits?: string;
}

/** Without a side, a site gets the largest that fits. */
export type Wishes = Omit<SiteOptions, 'side'> & { side?: number };

export const PRIVATE_DEFAULTS: Wishes = {
  kind: 'gallery',
  title: '',
  withNames: false,
  withDates: false,
  withTowns: false,
  withCaptions: false,
};

export interface SiteFile {
  path: string;
  content: Uint8Array<ArrayBuffer> | string;
}

/** What the model made of one photo, and the labels that its owner took off or added. */
export interface SubjectRecords {
  vector: Uint8Array;
  labels: Uint8Array;
  /** As `core/subjects/digest.hpp` reads them. */
  edits: string[];
}

/** How the owner wants the photos shown. */
interface Arrangement {
  /** By the time taken, or as they are given. */
  order: 'time' | 'given';
  cover?: PhotoId;
  subjects?: Map<PhotoId, SubjectRecords>;
  /** For every video among them. */
  videos?: Map<PhotoId, VideoPlan>;
}

/** A photo of the library. One that its owner cropped has the size of its frame, and a video has its plan. */
export type Source = Photo & { frame?: Frame; plan?: VideoPlan };

/** The library's photos that go out, in the site's order, with the ids that they have there. */
export interface Chosen {
  photos: { source: Source; siteId: string }[];
  descriptions: Uint8Array<ArrayBuffer>;
  keySettings: KeySettings;
  /** Its position among the photos. */
  cover: number;
  /** For each photo, if its subjects are known and wanted. */
  subjects: (SubjectRecords | undefined)[];
}

/** All that the pages are made from. Its photos hold nothing that may not go out. */
export interface Draft extends SiteOptions, Omit<Chosen, 'photos'> {
  photos: Photo[];
}

const ID_DIGITS = 8;

/** FNV-1a, less one bit, which leaves room to count on from any hash. */
const hashOf = (bytes: Uint8Array): number =>
  bytes.reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193), 0x811c9dc5) >>> 1;

export const byText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

const byNumbersInText = new Intl.Collator('en', { numeric: true }).compare;

/** With numbers in their natural order. */
export const byPath = (a: Photo, b: Photo): number =>
  byNumbersInText(a.locations[0]?.path ?? '', b.locations[0]?.path ?? '');

/** A photo whose crop can't be placed is here only because the user asked for it whole. */
function cropped(photo: Photo): Source {
  const frame = frameOf(photo);
  return typeof frame === 'object' ? { ...photo, ...sizeWithin(frame, photo), frame } : photo;
}

/**
 * The library's ids are hashes of the files, and its keys depend on other photos. So a site takes its ids
 * from the descriptions, and chooses keys anew. Photos of one moment, or of none, go by path.
 */
export function choose(
  core: MainModule,
  { photos, descriptions: stored }: Omit<FiledPhotos, 'keys'>,
  keySettings: KeySettings,
  { order, cover, subjects, videos }: Arrangement = { order: 'time' },
): Chosen {
  const descriptions = core.publicDescriptions(stored);
  const size = descriptions.length / photos.length;
  const given = photos.map((source, index) => {
    const description = descriptions.subarray(index * size, (index + 1) * size);
    const plan = videos?.get(source.id);
    return { source: plan ? { ...source, plan } : cropped(source), description, number: hashOf(description) };
  });
  const byNumber = given.toSorted((a, b) => a.number - b.number || byText(a.source.id, b.source.id));
  let last = -1;
  for (const photo of byNumber) last = photo.number = Math.max(photo.number, last + 1);
  const moments = momentsOf(given.map(({ source }) => source));
  const byTime = (a: Photo, b: Photo) => byText(moments.get(a) ?? '', moments.get(b) ?? '') || byPath(a, b);
  const ordered = order === 'given' ? given : byNumber.sort((a, b) => byTime(a.source, b.source));
  const covers = [
    ordered.findIndex(({ source }) => source.id === cover),
    ordered.findIndex(({ source }) => source.width > source.height),
  ];
  const chosen: Chosen = {
    photos: ordered.map(({ source, number }) => ({
      source,
      siteId: number.toString(16).padStart(ID_DIGITS, '0'),
    })),
    descriptions: new Uint8Array(descriptions.length),
    keySettings,
    cover: covers.find((position) => position >= 0) ?? 0,
    // The subjects are of the whole picture, and would tell what was cropped away.
    subjects: ordered.map(({ source }) => (source.frame ? undefined : subjects?.get(source.id))),
  };
  for (const [index, { description }] of ordered.entries())
    chosen.descriptions.set(description, index * size);
  return chosen;
}

const publicFactsOf = ({ seconds }: Video, { codec }: VideoPlan): Video => ({ seconds, codec, posterAt: 0 });

/** `sizeOf` tells how large a photo's picture came out. The original's size would hint at the camera. */
export function draftOf(
  chosen: Chosen,
  options: SiteOptions,
  sizeOf: (photo: Source) => Pick<Photo, 'width' | 'height'>,
): Draft {
  const photos = chosen.photos.map(({ source, siteId }) => ({
    id: siteId,
    ...sizeOf(source),
    ...(source.video && source.plan && { video: publicFactsOf(source.video, source.plan) }),
    ...(options.withDates && source.taken && { taken: source.taken }),
    ...(options.withTowns && source.town && { town: withoutDistrict(source.town) }),
    ...(options.withCaptions && source.title && { title: source.title }),
    ...(options.withCaptions && source.caption && { caption: source.caption }),
    locations: options.withNames ? [{ root: '', path: nameOf(source), size: 0, modified: 0 }] : [],
  }));
  return { ...options, ...chosen, title: options.title.trim() || UNTITLED, photos };
}
