/** Made from the photo's bytes, never from its path: 32 lower-case hex digits. */
export type PhotoId = string;

/** One place where a photo's file was found. */
export interface Location {
  /** The library's id for the dropped folder or archive; empty for a loose file. */
  root: string;
  /** From the root's own name on, joined by slashes: "Holiday/Day 1/IMG_0001.JPG". */
  path: string;
  size: number;
  /** Milliseconds since 1970. */
  modified: number;
}

export interface Photo {
  id: PhotoId;
  /** Of the upright original. */
  width: number;
  height: number;
  /** The camera's local time, as "2024-07-31T18:05:09". */
  taken?: string;
  camera?: string;
  /** The first gives the photo its name. Empty in a published gallery without names. */
  locations: Location[];
}

export interface DescribedPhoto extends Photo {
  /** Memberships and signature, as `core/describe/description.hpp` lays them out. */
  description: Uint8Array;
}

/** Many photos in filing order, with their fixed-size records back to back. */
export interface FiledPhotos {
  photos: Photo[];
  descriptions: Uint8Array<ArrayBuffer>;
  /** As `core/lattice/packed_key.hpp` lays them out. */
  keys: Uint8Array<ArrayBuffer>;
}

/** See `core/lattice/key_choice.hpp`. */
export interface KeySettings {
  rule: string;
  low: number;
  high: number;
}

export const fileNameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('/')));

export const nameOf = ({ locations }: Photo): string =>
  locations[0] ? fileNameOf(locations[0].path) : 'Photo';
