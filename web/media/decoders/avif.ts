import type { Bytes } from '../imaging.ts';
import { platform } from '../platform.ts';
import { isRefusal, Refusal } from '../refusal.ts';
import type { Decoded } from './decoded.ts';
import { squooshDecoder } from './squoosh.ts';

const BIT_DEPTH = 8;
const libavif = squooshDecoder('AVIF', 'avif', () => import('@jsquash/avif/codec/dec/avif_dec.js'));

/**
 * The pixels as stored. The browser is much faster. libavif takes the files that it turns down, as Firefox does
 * for small faults, and the turned or mirrored ones, which WebKitGTK leaves as they are and the others do not.
 */
export async function decodeAvif(bytes: Bytes, isTurned: boolean): Promise<Decoded> {
  try {
    const pixels = !isTurned && (await platform.decode(bytes, 'AVIF'));
    if (pixels) return { pixels, size: pixels.fullSize };
  } catch (error) {
    if (!isRefusal(error)) throw error;
  }
  const pixels = await libavif(bytes, BIT_DEPTH);
  if (!pixels) throw new Refusal('The AVIF file is damaged or breaks the rules of its format.');
  return { pixels, size: pixels.size };
}
