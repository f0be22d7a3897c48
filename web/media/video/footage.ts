// An open video, whatever its container.
import type { Size } from '#wasm/imaging';
import type { FrameLayout } from '#wasm/video';
import type { Video } from '../../catalogue/photo.ts';
import type { Statement } from '../facts/statement.ts';
import type { Bytes } from '../imaging.ts';

/** What a container says of the shot. */
export interface Notes {
  /** The most trusted first. */
  statements: Statement[];
  /** When the file was made, in milliseconds since 1970. It should be UTC. */
  instant?: number;
  /** The device's, in minutes east of UTC. */
  offset?: number;
  liveId?: string;
}

/** As a decoder gives it, not turned yet. */
export interface RawFrame {
  bytes: Bytes;
  layout: FrameLayout;
}

export interface Decoder {
  /** How many seconds after a key frame a frame may lie and still be worth decoding. */
  reach: number;
  /** One for each of the rising times, or nothing where there is none. It needs no more pixels than `size`. */
  frames(times: number[], size: Size): AsyncIterable<RawFrame | undefined>;
}

/** Times are in seconds, as a player counts them. */
export interface Footage {
  video: Video;
  notes: Notes;
  /** As it is shown. */
  size: Size;
  /** An EXIF orientation. */
  turn: number;
  /** Where the pictures lie in the file, if they do in one piece. */
  data?: { start: number; length: number };
  /** The last key frame up to this time, with its size in bytes. */
  keyAt(time: number): Promise<{ at: number; weight: number } | undefined>;
  /** Nothing where the codec can't be decoded here. */
  decoder(): Promise<Decoder | undefined>;
  close(): void;
}
