// What a site is made of, and what it may know of the library.
import type { MainModule } from '#wasm/publish';
import { type FiledPhotos, type KeySettings, nameOf, type Photo } from '../catalogue/photo.ts';

export type Kind = 'gallery' | 'plain';

export interface SiteOptions {
  kind: Kind;
  title: string;
  /** The pictures' longer side; 0 for a site of thumbnails alone. */
  side: number;
  withNames: boolean;
  withDates: boolean;
}

export interface SiteFile {
  path: string;
  content: Uint8Array<ArrayBuffer> | string;
}

/** The library's photos that go out, in the site's order, with the ids that they have there. */
export interface Chosen {
  photos: { source: Photo; siteId: string }[];
  descriptions: Uint8Array<ArrayBuffer>;
  keySettings: KeySettings;
}

/** All that the pages are made from. It holds nothing that may not go out. */
export interface Draft extends SiteOptions {
  photos: Photo[];
  descriptions: Uint8Array<ArrayBuffer>;
  keySettings: KeySettings;
}

const ID_DIGITS = 8;

/** FNV-1a, less one bit, which leaves room to count on from any hash. */
const hashOf = (bytes: Uint8Array): number =>
  bytes.reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193), 0x811c9dc5) >>> 1;

/**
 * The library's ids are hashes of the files, its order follows their folders and names, and its keys depend
 * on other photos. So a site takes its ids and its order from the descriptions, and chooses keys anew.
 */
export function choose(
  core: MainModule,
  { photos, descriptions: stored }: Omit<FiledPhotos, 'keys'>,
  keySettings: KeySettings,
): Chosen {
  const descriptions = core.publicDescriptions(stored);
  const size = descriptions.length / photos.length;
  const ordered = photos
    .map((source, index) => {
      const description = descriptions.subarray(index * size, (index + 1) * size);
      return { source, description, hash: hashOf(description) };
    })
    .sort((a, b) => a.hash - b.hash || (a.source.id < b.source.id ? -1 : 1));
  const chosen: Chosen = { photos: [], descriptions: new Uint8Array(descriptions.length), keySettings };
  let number = -1;
  for (const { source, description, hash } of ordered) {
    number = Math.max(hash, number + 1);
    chosen.descriptions.set(description, chosen.photos.length * size);
    chosen.photos.push({ source, siteId: number.toString(16).padStart(ID_DIGITS, '0') });
  }
  return chosen;
}

export function fitted({ width, height }: Photo, side: number): { width: number; height: number } {
  const scale = Math.min(1, side / Math.max(width, height));
  return { width: Math.max(1, Math.round(width * scale)), height: Math.max(1, Math.round(height * scale)) };
}

/** `sideOf` tells how large a photo's picture came out. The original's size would hint at the camera. */
export function draftOf(chosen: Chosen, options: SiteOptions, sideOf: (photo: Photo) => number): Draft {
  const photos = chosen.photos.map(({ source, siteId }) => ({
    id: siteId,
    ...fitted(source, sideOf(source)),
    ...(options.withDates && source.taken && { taken: source.taken }),
    locations: options.withNames ? [{ root: '', path: nameOf(source), size: 0, modified: 0 }] : [],
  }));
  return { ...options, photos, descriptions: chosen.descriptions, keySettings: chosen.keySettings };
}
