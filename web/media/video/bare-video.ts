// Writes a video anew from its packets alone: one track of pictures and one of sound, within the trim.
import {
  BufferTarget,
  EncodedAudioPacketSource,
  type EncodedPacket,
  EncodedPacketSink,
  EncodedVideoPacketSource,
  type Input,
  type InputAudioTrack,
  type InputVideoTrack,
  Mp4OutputFormat,
  Output,
  WebMOutputFormat,
} from 'mediabunny';
import { joinBytes } from '../../base/bytes.ts';
import { bytesOf } from '../image-file.ts';
import type { Bytes } from '../imaging.ts';
import { CONTAINER_BYTES, containerOf } from './container.ts';
import { inputOf } from './demuxed.ts';
import { readMovie } from './quicktime.ts';
import { damaged, Ranges } from './ranges.ts';

/** In seconds. Tracks count time in different units. */
export const ROUNDING = 0.002;
const INDEX_BYTES = 64 << 20;
/** Of H.264's units: slices, parameters and delimiters. The others hold such things as the date and the position. */
const PICTURE_UNITS = [1, 5, 7, 8, 9];
/** The one note that a decoder needs, to begin at a frame that is no full key frame. */
const RECOVERY_NOTE = { unit: 6, type: 6, mostBytes: 8 };

export interface Tracks {
  input: Input;
  video: InputVideoTrack;
  audio: InputAudioTrack | null;
  /** What the trim leaves, by the file's own clock. */
  start: number;
  endOf(track: { id: number }): number;
  /** It plays several parts, or one at another speed. */
  isSpliced: boolean;
}

/** Gives nothing for a container whose packets can't be had. */
export async function withTracks<Value>(
  file: Blob,
  use: (tracks: Tracks) => Promise<Value>,
): Promise<Value | undefined> {
  const ranges = new Ranges(file, INDEX_BYTES);
  const container = containerOf(await ranges.read(0, CONTAINER_BYTES));
  if (!container || container === 'avi') return undefined;
  const movie = container === 'quicktime' ? await readMovie(ranges) : undefined;
  const input = inputOf(file.size, (start, length) => bytesOf(file.slice(start, start + length)));
  try {
    const [video, audio] = [await input.getPrimaryVideoTrack(), await input.getPrimaryAudioTrack()];
    if (!video) throw damaged();
    const editOf = (track: { id: number } | null) => movie?.edits.get(track?.id ?? -1);
    return await use({
      input,
      video,
      audio,
      // A camcorder's clock does not start at 0.
      start: container === 'transport' ? await video.getFirstTimestamp() : 0,
      endOf: (track) => editOf(track)?.seconds ?? Number.POSITIVE_INFINITY,
      isSpliced: [video, audio].some((track) => editOf(track)?.isSpliced),
    });
  } finally {
    input.dispose();
  }
}

/** A copy can begin only at a key frame, and one from before the trim would show what was cut away. */
export async function firstKeptKey({ video, start }: Tracks): Promise<EncodedPacket | null> {
  const packets = new EncodedPacketSink(video);
  let key = (await packets.getKeyPacket(start + ROUNDING)) ?? (await packets.getFirstKeyPacket());
  while (key && key.timestamp < start - ROUNDING) key = await packets.getNextKeyPacket(key);
  return key;
}

/** Each unit of a packet with what leads it: its length in so many bytes, or without that a start code. */
function unitsIn(data: Uint8Array, lengthBytes?: number): Uint8Array[] {
  const starts: number[] = [];
  if (lengthBytes) {
    const lengthAt = (at: number) =>
      data.subarray(at, at + lengthBytes).reduce((sum, it) => sum * 256 + it, 0);
    for (let at = 0; at < data.length; at += lengthBytes + lengthAt(at)) starts.push(at);
  } else {
    for (let at = data.indexOf(1); at >= 0; at = data.indexOf(1, at + 1))
      if (data[at - 1] === 0 && data[at - 2] === 0) starts.push(at - 2);
  }
  return starts.map((start, at) => data.subarray(start, starts[at + 1]));
}

function withoutNotes(data: Uint8Array, lengthBytes?: number): Uint8Array {
  const kept = unitsIn(data, lengthBytes).filter((whole) => {
    const unit = whole.subarray(lengthBytes ?? 3);
    const kind = (unit[0] ?? 0) & 0x1f;
    if (kind !== RECOVERY_NOTE.unit) return PICTURE_UNITS.includes(kind);
    return unit[1] === RECOVERY_NOTE.type && unit.length <= RECOVERY_NOTE.mostBytes;
  });
  return joinBytes(kept);
}

export const formatFor = (codec: string): Mp4OutputFormat | WebMOutputFormat =>
  codec === 'avc' ? new Mp4OutputFormat({ fastStart: 'in-memory' }) : new WebMOutputFormat();

export async function bareVideo(tracks: Tracks): Promise<Bytes> {
  const { video, audio, endOf } = tracks;
  const [codec, config, key] = [
    await video.getCodec(),
    await video.getDecoderConfig(),
    await firstKeptKey(tracks),
  ];
  if (!codec || !config || !key) throw damaged();
  const [soundCodec, soundConfig] = [await audio?.getCodec(), await audio?.getDecoderConfig()];
  const output = new Output({ format: formatFor(codec), target: new BufferTarget() });
  const pictures = new EncodedVideoPacketSource(codec);
  const sound = soundCodec && new EncodedAudioPacketSource(soundCodec);
  output.addVideoTrack(pictures, { rotation: await video.getRotation(), flip: await video.getFlip() });
  if (sound) output.addAudioTrack(sound);
  // Otherwise it notes the present time.
  output.setMetadataTags({ creationTime: null });
  await output.start();

  const start = key.timestamp;
  const description = config.description as Uint8Array | undefined;
  const lengthBytes = description && ((description[4] ?? 3) & 3) + 1;
  const copyPictures = async () => {
    for await (const packet of new EncodedPacketSink(video).packets(key)) {
      // Whatever is stored after a frame that was cut away may be built on that.
      if (packet.timestamp >= endOf(video) - ROUNDING) break;
      if (packet.timestamp < start) continue;
      const data = codec === 'avc' ? withoutNotes(packet.data, lengthBytes) : packet.data;
      await pictures.add(packet.clone({ data, timestamp: packet.timestamp - start }), {
        decoderConfig: config,
      });
    }
    pictures.close();
  };
  const copySound = async () => {
    if (!audio || !sound || !soundConfig) return;
    for await (const packet of new EncodedPacketSink(audio).packets()) {
      if (packet.timestamp >= endOf(audio) - ROUNDING) break;
      if (packet.timestamp < start - ROUNDING) continue;
      const timestamp = Math.max(0, packet.timestamp - start);
      await sound.add(packet.clone({ timestamp }), { decoderConfig: soundConfig });
    }
    sound.close();
  };
  await Promise.all([copyPictures(), copySound()]);
  await output.finalize();
  return new Uint8Array(output.target.buffer as ArrayBuffer);
}
