import type { Size } from '#wasm/imaging';
import type { Colours } from '../colour.ts';
import type { Pixels } from '../imaging.ts';

/** What a decoder outside the core made of a file. */
export interface Decoded {
  pixels: Pixels;
  /** Of the original, lying as the pixels do. */
  size: Size;
  /** The orientation that the file itself gives, where the core could not tell it. */
  orientation?: number;
  /** The decoder has turned the pixels by the file's orientation. */
  isUpright?: boolean;
  colours?: Colours;
  /** The pixels are those of the file's own thumbnail. */
  isThumbnail?: boolean;
  /** The file's own thumbnail, which reading would take for the picture, shows something else. */
  hasStaleThumbnail?: boolean;
}
