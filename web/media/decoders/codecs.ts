// In place of a browser's decoders, where there is no browser.
import { joinBytes } from '../../base/bytes.ts';
import { type Bytes, cutOff, type Pixels } from '../imaging.ts';
import type { Platform } from '../platform.ts';
import { Refusal } from '../refusal.ts';
import { squooshDecoder } from './squoosh.ts';

const libwebp = squooshDecoder('WebP', 'webp', () => import('@jsquash/webp/codec/dec/webp_dec.js'));
const libjxl = squooshDecoder('JPEG XL', 'jxl', () => import('@jsquash/jxl/codec/dec/jxl_dec.js'));

/** Up to the end of the VP8X chunk, which an animation begins with. */
const HEADER_BYTES = 30;
const FLAGS_AT = 20;
const CANVAS_AT = 24;
const ALPHA_FLAG = 0x10;
const ANIMATION_FLAG = 2;
const FRAME_HEADER_BYTES = 16;

const typeAt = (bytes: Bytes, at: number): string => String.fromCharCode(...bytes.subarray(at, at + 4));
const numberAt = (bytes: Bytes, at: number, length: number): number =>
  bytes.subarray(at, at + length).reduceRight((value, byte) => value * 256 + byte, 0);

/** libwebp's plain decoder reads no animation, so its first frame is made a file of its own. */
async function firstFrame(file: Bytes): Promise<Pixels | undefined> {
  let at = HEADER_BYTES;
  while (at < file.length && typeAt(file, at) !== 'ANMF')
    at += 8 + 2 * Math.ceil(numberAt(file, at + 4, 4) / 2);
  const frame = file.subarray(at + 8, at + 8 + numberAt(file, at + 4, 4));
  const still = joinBytes([file.subarray(0, HEADER_BYTES), frame.subarray(FRAME_HEADER_BYTES)]);
  new DataView(still.buffer).setUint32(4, still.length - 8, true);
  still[FLAGS_AT] = ALPHA_FLAG;
  still.set(frame.subarray(6, 12), CANVAS_AT);
  const part = await libwebp(still);
  const size = { width: numberAt(file, CANVAS_AT, 3) + 1, height: numberAt(file, CANVAS_AT + 3, 3) + 1 };
  const [left, top] = [2 * numberAt(frame, 0, 3), 2 * numberAt(frame, 3, 3)];
  if (!part || left + part.size.width > size.width || top + part.size.height > size.height) return undefined;
  const bytes = new Uint8Array(size.width * size.height * 4);
  const row = part.size.width * 4;
  for (let y = 0; y < part.size.height; y++)
    bytes.set(part.bytes.subarray(y * row, (y + 1) * row), ((top + y) * size.width + left) * 4);
  return { bytes, size };
}

function decodeWebp(file: Bytes): Promise<Pixels | undefined> {
  const isAnimated = typeAt(file, 12) === 'VP8X' && numberAt(file, FLAGS_AT, 1) & ANIMATION_FLAG;
  return isAnimated ? firstFrame(file) : libwebp(file);
}

/** It refuses AVIF, which `avif.ts` then gives to libavif as it does for a browser that refuses. */
export const decodeWithCodecs: Platform['decode'] = async (bytes, format) => {
  if (format !== 'WebP' && format !== 'JPEG XL')
    throw new Refusal(`Only a browser reads a ${format} file of this size or kind.`);
  const pixels = await (format === 'WebP' ? decodeWebp : libjxl)(bytes);
  if (!pixels) throw cutOff();
  return { ...pixels, fullSize: pixels.size };
};
