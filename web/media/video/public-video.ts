// What it takes for a video to go out: a bare copy where every browser plays it, and otherwise an encoder.
import { formatBytes } from '../../base/wording.ts';
import type { Facts, Video } from '../../catalogue/photo.ts';
import type { Bytes } from '../imaging.ts';
import { isRefusal, Refusal } from '../refusal.ts';
import { bareVideo, firstKeptKey, ROUNDING, type Tracks, withTracks } from './bare-video.ts';
import { damaged } from './ranges.ts';

/** GitHub takes no larger file. */
const MAX_VIDEO_BYTES = 100e6;
/** By the codec of the pictures. */
const COMMON_SOUND: Record<string, string[]> = {
  avc: ['aac', 'mp3'],
  vp8: ['vorbis', 'opus'],
  vp9: ['vorbis', 'opus'],
};
/** H.264 of 8 bits with halved colours, as Baseline, Main or High; VP8; and VP9's first profile. */
const COMMON_PROFILES = /^(avc[13]\.(42|4d|64)|vp8|vp09\.00)/i;
/** An encoder's pictures have at most this longer side. */
const MAX_SIDE = 1920;
/** For each second. Encoders miss their aim, so they get only a share of the room. */
const BITS = { perPixel: 3, least: 600_000, sound: 128_000, share: 0.85 };
/** Without an encoder, a trimmed video begins at its next key frame if that loses no more than this. */
const MOST_SECONDS_LOST = 1;

export type Filmed = Pick<Facts, 'width' | 'height'> & { video: Video };

/** What an encoder is asked for. */
export interface Encoding {
  /** Absent where the pictures can be copied, and only the sound can't. */
  pictures?: { width: number; height: number; bitrate: number };
  soundBitrate: number;
  isHdr: boolean;
}

export interface Encoder {
  /** The codec of the pictures that `encode` would give, or nothing if it can't. */
  codecFor(file: Blob, encoding: Encoding): Promise<string | undefined>;
  encode(file: Blob, encoding: Encoding): Promise<Blob>;
  /** Ends the reason why a video stays out. */
  lack: string;
}

export interface VideoPlan {
  codec: string;
  /** About so many. */
  bytes: number;
  encoding?: Encoding;
}

interface Obstacle {
  why: string;
  isOfSound?: boolean;
  /** A copy would do, at a small loss. */
  isSlight?: boolean;
}

const TOO_LARGE = `it is larger than the ${formatBytes(MAX_VIDEO_BYTES)} that GitHub takes`;
const RARE_CODEC: Obstacle = { why: 'not every browser plays its codec' };

/** A trim leaves only a share of the file. */
async function keptBytes({ video }: Tracks, file: Blob, seconds: number): Promise<number> {
  if (file.size <= MAX_VIDEO_BYTES) return file.size;
  const whole = (await video.computeDuration()) - (await video.getFirstTimestamp());
  return file.size * Math.min(1, seconds / whole);
}

async function obstacleIn(tracks: Tracks, bytes: number): Promise<Obstacle | undefined> {
  const { video, audio, start } = tracks;
  if (!COMMON_PROFILES.test((await video.getCodecParameterString()) ?? '')) return RARE_CODEC;
  if (tracks.isSpliced) return { why: 'it is cut in several places' };
  if (bytes > MAX_VIDEO_BYTES) return { why: TOO_LARGE };
  const [codec, soundCodec] = [await video.getCodec(), await audio?.getCodec()];
  const isCommon = !audio || COMMON_SOUND[codec ?? '']?.includes(soundCodec ?? '');
  const isTrimmed = (await video.getFirstTimestamp()) < start - ROUNDING;
  const lost = isTrimmed ? ((await firstKeptKey(tracks))?.timestamp ?? Number.POSITIVE_INFINITY) - start : 0;
  if (lost > ROUNDING) {
    const isSlight = isCommon && lost <= MOST_SECONDS_LOST && lost < (tracks.endOf(video) - start) / 2;
    return { why: 'a plain copy would hold what was trimmed away', isSlight };
  }
  return isCommon ? undefined : { why: 'not every browser plays its sound', isOfSound: codec === 'avc' };
}

function picturesFor({ width, height, video }: Filmed): Encoding['pictures'] {
  const room = (8 * MAX_VIDEO_BYTES * BITS.share) / video.seconds - BITS.sound;
  if (room < BITS.least)
    throw new Refusal(
      `it is too long to be made smaller than ${formatBytes(MAX_VIDEO_BYTES)}, the most that GitHub takes`,
    );
  const scale = Math.min(1, MAX_SIDE / Math.max(width, height), Math.sqrt(room / (width * height)));
  const even = (side: number) => 2 * Math.max(1, Math.round((side * scale) / 2));
  const wanted = Math.max(BITS.least, BITS.perPixel * even(width) * even(height));
  return { width: even(width), height: even(height), bitrate: Math.round(Math.min(room, wanted)) };
}

/** Whatever goes wrong with one video is that video's fault. */
const refusing = <Value>(work: Promise<Value>): Promise<Value> =>
  work.catch((cause) => {
    throw isRefusal(cause) ? cause : new Refusal('it could not be written anew', { cause });
  });

/** Its methods throw a `Refusal` that says why a video stays out. */
export function videoMaker(encoder: Encoder) {
  async function plan(file: Blob, filmed: Filmed): Promise<VideoPlan> {
    const { seconds, codec } = filmed.video;
    const found = await withTracks(file, async (tracks) => {
      const bytes = await keptBytes(tracks, file, seconds);
      return {
        bytes,
        obstacle: await obstacleIn(tracks, bytes),
        isHdr: await tracks.video.hasHighDynamicRange(),
      };
    });
    const { obstacle, bytes, isHdr } = found ?? { bytes: file.size, obstacle: RARE_CODEC, isHdr: false };
    if (!obstacle) return { codec, bytes };
    const pictures = obstacle.isOfSound ? undefined : picturesFor(filmed);
    const encoding = { pictures, soundBitrate: BITS.sound, isHdr };
    const encoded = await encoder.codecFor(file, encoding);
    if (encoded)
      return {
        codec: encoded,
        encoding,
        bytes: pictures ? (seconds * (pictures.bitrate + BITS.sound)) / 8 : bytes,
      };
    if (obstacle.isSlight) return { codec, bytes };
    throw new Refusal(`${obstacle.why}, and ${encoder.lack}`);
  }

  async function make(file: Blob, { encoding }: VideoPlan): Promise<Bytes> {
    // An encoder leaves notes of its own.
    const bytes = await withTracks(encoding ? await encoder.encode(file, encoding) : file, bareVideo);
    if (!bytes) throw damaged();
    if (bytes.length > MAX_VIDEO_BYTES) throw new Refusal(TOO_LARGE);
    return bytes;
  }

  return {
    plan: (file: Blob, filmed: Filmed) => refusing(plan(file, filmed)),
    make: (file: Blob, planned: VideoPlan) => refusing(make(file, planned)),
  };
}

export type VideoMaker = ReturnType<typeof videoMaker>;
