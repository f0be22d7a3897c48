/** The hash of the photo's file as first seen, never its path: 32 lower-case hex digits. It never changes. */
export type PhotoId = string;

/** One file of a photo. */
export interface Location {
  /** The library's id for the dropped folder or archive; empty for a loose file. */
  root: string;
  /** From the root's own name on, joined by slashes: "Holiday/Day 1/IMG_0001.JPG". */
  path: string;
  size: number;
  /** Milliseconds since 1970. */
  modified: number;
  /** The file's current hash. Absent where that is the photo's id. */
  hash?: string;
  /** Changes whenever one of the file's sidecars arrives, changes or goes. */
  sidecars?: string;
  /** The user brought it back, although it lies in a bin or the like. */
  isTakenIn?: true;
  /** The moving half of a Live Photo. Such a file never comes first. */
  isClip?: true;
}

/** From the most trusted to the least. */
export type DateOrigin = 'user' | 'sidecar' | 'takeout' | 'exif' | 'xmp' | 'iptc' | 'name';

export type Position = [latitude: number, longitude: number];

/** What an editor kept of a picture, in shares of its width and height. Some crops can be told but not placed. */
export type Crop =
  | 'unknown'
  | (Record<'left' | 'top' | 'right' | 'bottom', number> & {
      /** In degrees. */
      angle: number;
      /** The width over the height of the picture that the editor saw. */
      shape?: number;
      /** Otherwise it is of the picture as it is stored. */
      isUpright?: true;
    });

/** Where a program has marked a face, in shares of the width and height of the picture as it is stored. */
export interface Face extends Record<'left' | 'top' | 'right' | 'bottom', number> {
  name?: string;
}

/** A place as somebody typed it, in any language. */
export type WrittenPlace = Partial<Record<'city' | 'region' | 'country', string>>;

/**
 * Where an offset comes from that no file gives.
 * - `position`: only the instant is known, and `taken` is the time at the photo's position
 * - `device`: only the instant is known, and `taken` is the time on the device that read the file
 * - `utc`: the file gives the time in UTC, and `taken` is that, since it may be a local time written so
 * - `presumed`: only `taken` is known, and the camera's clock is presumed to be right for the position
 */
export type OffsetOrigin = 'position' | 'device' | 'utc' | 'presumed';

/** What only a video has. */
export interface Video {
  /** As it plays, with any trim. */
  seconds: number;
  /** "avc", "hevc", "vp8", "vp9", "av1", "mjpeg", "mpeg4", or whatever else the file calls it. */
  codec: string;
  hasSound?: true;
  /** The second of the frame that is its thumbnail. Absent while no frame could be had, and the tile is plain. */
  posterAt?: number;
}

/** What a photo's file and its sidecars say of it. */
export interface Facts {
  /** Of the upright original. */
  width: number;
  height: number;
  /** Local time, no more exact than it is known: "1993", "1993-08", "1993-08-14", "2024-07-31T18:05:09". */
  taken?: string;
  takenFrom?: DateOrigin;
  /** Of `taken`, in minutes east of UTC. */
  offset?: number;
  offsetFrom?: OffsetOrigin;
  /** Within the second of the camera's time. */
  millisecond?: number;
  camera?: string;
  position?: Position;
  place?: WrittenPlace;
  /** "Portugal/Faro/Lagos". It may end at the country or region, or go on to a city's district. */
  town?: string;
  title?: string;
  caption?: string;
  /** Their names, those of `faces` among them. */
  people?: string[];
  faces?: Face[];
  /** From 1 to 5 stars. */
  rating?: number;
  /** Each level of a nested keyword is one of these too. */
  keywords?: string[];
  /** The nested keywords, as Lightroom writes them: "Animals|Dog". */
  keywordPaths?: string[];
  isScreenshot?: true;
  /** One frame of an exposure bracket, which is of no use without the others. */
  isBracketed?: true;
  /** One that the file itself notes. Those of its sidecars are with their locations. */
  crop?: Crop;
  /** The file's own EXIF orientation, unless that is 1. */
  turn?: number;
  /** The preview is the thumbnail inside a HEIC, which may be from before a blur. Only the original goes out. */
  hasBorrowedPreview?: true;
  /** It is a video. Its size is the one that it is shown at. */
  video?: Video;
  /** Apple's identifier, which a Live Photo's still and its clip both have. */
  liveId?: string;
  /** The bytes of the clip within a motion photo's own file. */
  motion?: { start: number; length: number };
}

/** A photo whose facts are of an earlier version is read again when its file is next at hand. */
export const FACTS_VERSION = 4;

export interface Photo extends Facts {
  id: PhotoId;
  /** The first gives the photo its name. Empty in a published gallery without names. */
  locations: Location[];
  /** When the import that brought it began, in milliseconds since 1970. Absent if that was not noted. */
  added?: number;
  /** Absent for version 1. */
  factsVersion?: number;
  /** Of the picture data alone, so it is equal after any edit of metadata, the orientation included. */
  pictureHash?: string;
  /** Quarter turns clockwise that the user gave it. Its size, description and thumbnail have them already. */
  turned?: number;
  /** What the file itself says, while sidecars override any of it, so that they can go without a new read. */
  own?: Partial<Facts>;
  /** The EXIF orientation that a sidecar put in place of the file's. Pass it on to whatever draws the file. */
  orientation?: number;
  /** The town that an earlier release gave it, which a bookmark may still name. */
  formerTown?: string;
  /** An earlier release gave it the heart that it has in Apple's export. */
  hadHeart?: true;
}

export interface DescribedPhoto extends Photo {
  /** Memberships and signature, as `core/describe/description.hpp` lays them out. */
  description: Uint8Array;
}

export interface ImportedPhoto extends DescribedPhoto {
  /** A JPEG, or a PNG where the picture is transparent. */
  thumbnail: Uint8Array<ArrayBuffer>;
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

/** The value of its label "medium:". A plain photo has none. */
export const mediumOf = ({ video, motion, locations }: Photo): 'video' | 'live' | undefined =>
  video ? 'video' : motion || locations.some(({ isClip }) => isClip) ? 'live' : undefined;

export const fileNameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('/')));

export const withoutDistrict = (town: string): string => town.split('/', 3).join('/');

/** "Paris" for any of its districts, and the region or country of a path that has no town. */
export const townNameOf = (town: string): string => fileNameOf(withoutDistrict(town));

export const nameOf = ({ locations, video }: Photo): string =>
  locations[0] ? fileNameOf(locations[0].path) : video ? 'Video' : 'Photo';

/** Whether a path, or a nested label, is the outer one or lies under it. */
export const liesIn = (inner: string, outer: string): boolean => `${inner}/`.startsWith(`${outer}/`);
