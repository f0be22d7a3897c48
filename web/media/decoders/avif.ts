import { type Bytes, onFirstNeed } from '../imaging.ts';
import type { Decoded } from '../picture.ts';
import { isRefusal, Refusal } from '../refusal.ts';
import { decodeInBrowser } from './browser.ts';

const loadLibavif = onFirstNeed('AVIF reader', async () =>
  (await import('@jsquash/avif/codec/dec/avif_dec.js')).default(),
);

/**
 * The browser is much faster. libavif takes the files that it turns down, as Firefox does for small faults,
 * and the turned or mirrored ones, which WebKitGTK leaves as they are stored.
 */
export async function decodeAvif(bytes: Bytes, orientation: number): Promise<Decoded> {
  try {
    const pixels = orientation === 1 && (await decodeInBrowser(bytes, 'AVIF'));
    if (pixels) return { pixels, facts: { size: pixels.fullSize } };
  } catch (error) {
    if (!isRefusal(error)) throw error;
  }
  const image = (await loadLibavif()).decode(bytes, 8);
  if (!image) throw new Refusal('The AVIF file is damaged or breaks the rules of its format.');
  const size = { width: image.width, height: image.height };
  return { pixels: { bytes: new Uint8Array(image.data.buffer), size }, facts: { size, orientation } };
}
