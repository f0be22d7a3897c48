// HEVC where the browser has no decoder for it, through the libde265 inside libheif.

import type { VideoSamplePixelFormat } from 'mediabunny';
import { CustomVideoDecoder, type EncodedPacket, registerDecoder, VideoSample } from 'mediabunny';
import { heif } from '../decoders/heif-file.ts';
import { viewOf } from './ranges.ts';

/** By libde265's number for the size of the chroma. */
const FORMATS = ['I420', 'I420', 'I422', 'I444'];
const SETS_AT = 22;

const wanted = new Set<string>();
const result = heif._malloc(4);
const resultWord = (): number => heif.HEAP32[result / 4] as number;

/** Each follows its length, which has so many bytes. */
function unitsAfterLengths(bytes: Uint8Array, width: number, count = Number.POSITIVE_INFINITY): Uint8Array[] {
  const units: Uint8Array[] = [];
  for (let at = 0; at + width < bytes.length && units.length < count; ) {
    const length = bytes.subarray(at, at + width).reduce((sum, byte) => sum * 256 + byte, 0);
    at += width + length;
    units.push(bytes.subarray(at - length, at));
  }
  return units;
}

/** Each follows the bytes 0, 0 and 1, as in a transport stream. */
function unitsAfterMarks(bytes: Uint8Array): Uint8Array[] {
  const starts: number[] = [];
  for (let at = bytes.indexOf(1, 2); at >= 0; at = bytes.indexOf(1, at + 1))
    if (bytes[at - 1] === 0 && bytes[at - 2] === 0) starts.push(at + 1);
  return starts.map((start, place) => bytes.subarray(start, (starts[place + 1] ?? bytes.length + 3) - 3));
}

/** Those of an "hvcC" record, which has an array of them for each kind. */
function parameterSetsIn(record: Uint8Array): Uint8Array[] {
  const sets: Uint8Array[] = [];
  for (let array = 0, at = SETS_AT + 1; array < (record[SETS_AT] ?? 0); array++) {
    const units = unitsAfterLengths(record.subarray(at + 3), 2, viewOf(record).getUint16(at + 1));
    at += units.reduce((sum, { length }) => sum + 2 + length, 3);
    sets.push(...units);
  }
  return sets;
}

function sampleOf(image: number, timestamp: number, duration: number): VideoSample {
  const bits = heif._de265_get_bits_per_pixel(image, 0);
  const planes = [0, 1, 2].map((channel) => {
    const start = heif._de265_get_image_plane(image, channel, result);
    const stride = resultWord();
    return {
      stride,
      bytes: heif.HEAPU8.subarray(start, start + stride * heif._de265_get_image_height(image, channel)),
    };
  });
  const bytes = new Uint8Array(planes.reduce((sum, plane) => sum + plane.bytes.length, 0));
  let end = 0;
  const layout = planes.map((plane) => {
    bytes.set(plane.bytes, end);
    end += plane.bytes.length;
    return { offset: end - plane.bytes.length, stride: plane.stride };
  });
  return new VideoSample(bytes, {
    format:
      `${FORMATS[heif._de265_get_chroma_format(image)]}${bits > 8 ? `P${bits}` : ''}` as VideoSamplePixelFormat,
    codedWidth: heif._de265_get_image_width(image, 0),
    codedHeight: heif._de265_get_image_height(image, 0),
    colorSpace: { fullRange: heif._de265_get_image_full_range_flag(image) !== 0 },
    layout,
    timestamp,
    duration,
  });
}

class Hevc extends CustomVideoDecoder {
  #context = 0;
  #record: Uint8Array | undefined;
  /** Of the packets given since the last flush. A frame comes back with its place here. */
  #times: [timestamp: number, duration: number][] = [];

  static override supports(_: string, { codec }: VideoDecoderConfig): boolean {
    return wanted.has(codec);
  }

  init(): void {
    const { description } = this.config;
    this.#record = ArrayBuffer.isView(description)
      ? new Uint8Array(description.buffer, description.byteOffset, description.byteLength)
      : description && new Uint8Array(description);
  }

  decode({ data, timestamp, duration }: EncodedPacket): void {
    const record = this.#record;
    if (!this.#context) {
      this.#context = heif._de265_new_decoder();
      if (record) this.#push(parameterSetsIn(record));
    }
    this.#times.push([timestamp, duration]);
    this.#push(
      record ? unitsAfterLengths(data, 1 + ((record[SETS_AT - 1] ?? 3) & 3)) : unitsAfterMarks(data),
    );
    this.#run();
  }

  /** libde265 takes nothing after the end of a stream, so the next packet starts a new decoder. */
  flush(): void {
    if (!this.#context) return;
    heif._de265_flush_data(this.#context);
    this.#run();
    this.close();
  }

  close(): void {
    if (this.#context) heif._de265_free_decoder(this.#context);
    this.#context = 0;
    this.#times = [];
  }

  #push(units: Uint8Array[]): void {
    for (const unit of units) {
      const address = heif._malloc(unit.length);
      heif.HEAPU8.set(unit, address);
      heif._de265_push_NAL(this.#context, address, unit.length, 0, 0, this.#times.length);
      heif._free(address);
    }
  }

  #run(): void {
    const next = () => heif._de265_get_next_picture(this.#context);
    for (let hasMore = true; hasMore; ) {
      const isFine = heif._de265_isOK(heif._de265_decode(this.#context, result));
      hasMore = Boolean(isFine && resultWord());
      for (let image = next(); image; image = next()) {
        const times = this.#times[heif._de265_get_image_user_data(image) - 1];
        if (times) this.onSample(sampleOf(image, ...times));
      }
    }
  }
}

registerDecoder(Hevc);

/** From now on, mediabunny decodes such tracks here. */
export const standInFor = ({ codec }: VideoDecoderConfig): void => void wanted.add(codec);
