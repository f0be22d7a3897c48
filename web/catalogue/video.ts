// The frames that describe a video. They are made after the import, from its file.
import { blockOf, recordsIn } from './blocks.ts';
import type { DerivedKind } from './derived.ts';
import type { Photo } from './photo.ts';

type Bytes = Uint8Array<ArrayBuffer>;

export const VIDEO_LABEL = 'medium:video';
export const LIVE_LABEL = 'medium:live';

/** A frame's long side. A face across a room is still wide enough to be told. */
export const FRAME_SIDE = 640;

export interface VideoFrame {
  /** In seconds, as a player counts them. */
  at: number;
  /** Upright, in sRGB. */
  jpeg: Bytes;
}

/** The poster, and then up to eight other scenes in the order of time. */
export const FRAMES: DerivedKind = { name: 'frames 1', inBackups: true, only: VIDEO_LABEL };

/** A block of the frames' times, and then of each one's picture. */
export const frameRecordOf = (frames: VideoFrame[]): Bytes =>
  blockOf([
    new Uint8Array(Float64Array.from(frames, ({ at }) => at).buffer),
    ...frames.map(({ jpeg }) => jpeg),
  ]);

/** None for a record that is absent, empty or damaged. */
export function framesIn(record: Bytes | undefined): VideoFrame[] {
  try {
    const [times, ...jpegs] = recordsIn(record);
    return Array.from(new Float64Array(times?.slice().buffer ?? new ArrayBuffer(0)), (at, place) => ({
      at,
      jpeg: jpegs[place] as Bytes,
    })).filter(({ at, jpeg }) => at >= 0 && jpeg?.length > 0);
  } catch {
    return [];
  }
}

/** A video whose tile is plain. */
export const isFrameless = ({ video }: Photo): boolean => video !== undefined && video.posterAt === undefined;

/** All that shows a photo or a video, given its thumbnail and its record of `FRAMES`. A plain tile shows nothing. */
export function picturesOf(photo: Photo, thumbnail?: Bytes, record?: Bytes): Bytes[] {
  const frames = framesIn(record).map(({ jpeg }) => jpeg);
  if (frames.length > 0) return frames;
  return thumbnail && !isFrameless(photo) ? [thumbnail] : [];
}
