// Which videos are read, by their first bytes. It needs no WebAssembly, so that any thread can name a file.

export type Container = 'quicktime' | 'matroska' | 'avi' | 'transport';

export const CONTAINER_BYTES = 512;

export const latin1 = (bytes: Uint8Array): string => new TextDecoder('latin1').decode(bytes);

/** HEIC, AVIF and Canon's CR3 are the same boxes, and a song has no picture. As in `core/image/format.cpp`. */
const OTHER_BRANDS = /^(.{4})*?(crx |avif|avis|heic|heix|mif1)|^M4A /s;

export function containerOf(head: Uint8Array): Container | undefined {
  const text = latin1(head.subarray(0, CONTAINER_BYTES));
  if (text.startsWith('ftyp', 4))
    return OTHER_BRANDS.test(text.slice(8, head[2] ? 256 : head[3])) ? undefined : 'quicktime';
  if ((/^.{4}(moov|mdat)/s.test(text) && head[0] !== 0xff) || /^\0\0..(wide|pnot|free|skip)/s.test(text))
    return 'quicktime';
  if (text.startsWith('\x1aE\xdf\xa3')) return 'matroska';
  if (text.startsWith('AVI LIST', 8)) return 'avi';
  // "GIF8" begins with the same letter as a packet.
  return /^(?!GIF8)(G.{187}G.{187}|(?!\xff\xd8|.PNG|II|MM|BM|RIFF).{4}G.{191}G.{191})G/s.test(text)
    ? 'transport'
    : undefined;
}
