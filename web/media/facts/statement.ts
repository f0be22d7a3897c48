import type { Size } from '#wasm/imaging';
import type { Crop, Facts, Position } from '../../catalogue/photo.ts';

/** What one block of EXIF, IPTC or XMP states. Dates are in the form of `Facts.taken`. */
export interface Statement extends Pick<Facts, 'title' | 'caption' | 'people' | 'faces' | 'place'> {
  from: 'exif' | 'xmp' | 'iptc';
  taken?: string;
  offset?: number;
  /** When the file was made, which for a scan is long after the photo was taken. */
  digitised?: string;
  digitisedOffset?: number;
  modified?: string;
  millisecond?: number;
  camera?: string;
  position?: Position;
  /** 0 for none. */
  rating?: number;
  /** Each is the list of its levels. */
  keywords?: string[][];
  /** What stands in for a title or a caption where there is none. */
  headline?: string;
  comment?: string;
  hasEmptyCaption?: boolean;
  orientation?: number;
  /** It was copied from the camera's tags, and nobody chose its orientation. */
  isCopied?: boolean;
  crop?: Crop;
  isScreenshot?: boolean;
  isBracketed?: boolean;
  /** The size that the picture had when this was written. */
  size?: Size;
  /** The program or firmware that last wrote the file. */
  software?: string;
  hasEditHistory?: boolean;
  liveId?: string;
  /** How many bytes before the file's end a motion photo's clip may begin. */
  clipFromEnd?: number[];
}

/** From 0 to 5. A reject's -1 is no star. */
export const starsOf = (rating: number): number | undefined =>
  Number.isFinite(rating) && rating <= 5 ? Math.max(0, Math.round(rating)) : undefined;
