// The containers that mediabunny opens.
import {
  CustomSource,
  EncodedPacketSink,
  Input,
  type InputVideoTrack,
  Logging,
  LogLevel,
  MATROSKA,
  MP4,
  MPEG_TS,
  QTFF,
  WEBM,
} from 'mediabunny';
import { joinBytes } from '../../base/bytes.ts';
import type { Bytes } from '../imaging.ts';
import { type Container, latin1 } from './container.ts';
import { jpegDecoder, programDecoder, trackDecoder } from './decoders.ts';
import type { Footage } from './footage.ts';
import { avchdStatement, notesIn } from './makers.ts';
import { type Movie, readMovie } from './quicktime.ts';
import { damaged, type Ranges } from './ranges.ts';

Logging.level = LogLevel.Silent;

/** By quarter turns clockwise, and then by whether it is mirrored afterwards. */
const ORIENTATIONS = [
  [1, 2],
  [6, 5],
  [3, 4],
  [8, 7],
];
const CODEC_NAMES: Record<string, string> = { mp4v: 'mpeg4', s263: 'h263' };
/** Holds a header, or the last few clusters of a recording. */
const END_BYTES = 4 << 20;
const AVCHD_NOTE_BYTES = 4096;
const SEGMENT = '\x18S\x80g';
const CLUSTER_ID = '\x1fC\xb6u';
/** Its id and size, and the id of the time with which it begins. */
const CLUSTER = new RegExp(`${CLUSTER_ID}.{1,14}\xe7`, 'gs');

export const inputOf = (size: number, read: (start: number, length: number) => Promise<Bytes>): Input =>
  new Input({
    formats: [MP4, QTFF, WEBM, MATROSKA, MPEG_TS],
    source: new CustomSource({
      getSize: () => size,
      read: (start, end) => read(start, end - start),
      prefetchProfile: 'fileSystem',
      // A failed read that nothing waits for.
      handleUnhandledError() {},
    }),
  });

/** Throws where a Matroska file is shorter than it says. */
async function checkSegment(ranges: Ranges): Promise<void> {
  const head = await ranges.read(0, 256);
  const at = head.findIndex((_, place) =>
    [...SEGMENT].every((it, step) => head[place + step] === it.charCodeAt(0)),
  );
  const width = Math.clz32(head[at + 4] ?? 0) - 23;
  const [first = 0, ...rest] = head.subarray(at + 4, at + 4 + width);
  const length = rest.reduce((sum, byte) => sum * 256 + byte, first & (0xff >> width));
  const isUnknown = rest.every((byte) => byte === 0xff);
  if (at < 0 || (!isUnknown && at + 4 + width + length > ranges.size)) throw damaged();
}

/** A browser's recording states no length and has no index. Its header and its last cluster tell. */
async function lengthOfRecording(ranges: Ranges): Promise<number> {
  const [head, tail] = [
    await ranges.read(0, END_BYTES),
    await ranges.read(ranges.size - END_BYTES, END_BYTES),
  ];
  const [first, last] = [latin1(head).search(CLUSTER), [...latin1(tail).matchAll(CLUSTER)].at(-1)?.index];
  if (first < 0 || last === undefined) return 0;
  const ends = joinBytes([head.subarray(0, first), tail.subarray(last)]);
  const input = inputOf(ends.length, async (start, length) => ends.subarray(start, start + length));
  return input.computeDuration().finally(() => input.dispose());
}

async function secondsOf(input: Input, container: Container, ranges: Ranges, start: number): Promise<number> {
  const stated = await input.getDurationFromMetadata();
  if (stated) return stated;
  const isLongRecording = container === 'matroska' && ranges.size > 2 * END_BYTES;
  return isLongRecording ? lengthOfRecording(ranges) : (await input.computeDuration()) - start;
}

async function footageOf(
  input: Input,
  track: InputVideoTrack,
  ranges: Ranges,
  container: Container,
  movie?: Movie,
): Promise<Footage> {
  const packets = new EncodedPacketSink(track);
  // A camcorder's clock does not start at 0.
  const start = container === 'transport' ? await track.getFirstTimestamp() : 0;
  const known = await track.getCodec();
  const first = (!known || container === 'transport') && (await packets.getFirstPacket())?.data;
  const own = String(await track.getInternalCodecId())
    .toLowerCase()
    .replace(/[^\w/]/g, '')
    .slice(0, 32);
  const isJpeg = first && first[0] === 0xff && first[1] === 0xd8;
  const codec =
    known ?? (isJpeg ? 'mjpeg' : Object.hasOwn(CODEC_NAMES, own) ? (CODEC_NAMES[own] as string) : own);

  const tags = await input.getMetadataTags();
  const notes = notesIn(tags);
  notes.statements.push(...(movie?.statements ?? []));
  if (first && container === 'transport')
    notes.statements.push(avchdStatement(first.subarray(0, AVCHD_NOTE_BYTES)));
  notes.instant ??= movie ? movie.instant : tags.creationTime?.getTime();

  const size = { width: await track.getDisplayWidth(), height: await track.getDisplayHeight() };
  const quarters = (await track.getRotation()) / 90;
  return {
    video: {
      seconds: movie?.seconds ?? (await secondsOf(input, container, ranges, start)),
      codec,
      ...((await input.getAudioTracks()).length > 0 && { hasSound: true }),
    },
    notes,
    size,
    turn: ORIENTATIONS[quarters]?.[Number(await track.getFlip())] ?? 1,
    data: movie?.data,
    async keyAt(time) {
      const how = { metadataOnly: true };
      const key = (await packets.getKeyPacket(start + time, how)) ?? (await packets.getFirstKeyPacket(how));
      return key ? { at: key.timestamp - start, weight: key.byteLength } : undefined;
    },
    async decoder() {
      if (isJpeg) return jpegDecoder(async (time) => (await packets.getPacket(time))?.data);
      const colours = await track.getColorSpace();
      return programDecoder(ranges.file, size, colours) ?? trackDecoder(track, start, size, colours);
    },
    close: () => input.dispose(),
  };
}

/** Nothing where the file has only sound. */
export async function openDemuxed(ranges: Ranges, container: Container): Promise<Footage | undefined> {
  const movie = container === 'quicktime' ? await readMovie(ranges) : undefined;
  if (container === 'matroska') await checkSegment(ranges);
  const input = inputOf(ranges.size, (start, length) => ranges.read(start, length));
  let footage: Footage | undefined;
  try {
    const track = await input.getPrimaryVideoTrack();
    if (!track && (await input.getAudioTracks()).length === 0) throw damaged();
    footage = track ? await footageOf(input, track, ranges, container, movie) : undefined;
    return footage;
  } finally {
    if (!footage) input.dispose();
  }
}
