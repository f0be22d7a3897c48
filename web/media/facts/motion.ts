// The clip inside a motion photo's own file. Only its place is found here; it is read when it is played.
import type { Facts } from '../../catalogue/photo.ts';
import type { Statement } from './statement.ts';

/** A file has a handful of boxes at its top, and Samsung's trailer as many fields. */
const MAX_PARTS = 256;
const BOX_HEAD = 8;
const SAMSUNG = { head: 12, entry: 12, tail: 8, fieldHead: 8, clipField: 0x0a30 };

const nameAt = (bytes: Uint8Array, at: number): string =>
  at < 0 ? '' : String.fromCharCode(...bytes.subarray(at, at + 4));

/** 0 beyond the file's ends. */
const numberAt = (bytes: Uint8Array, at: number, isLittleEndian = false): number =>
  at < 0 || at + 4 > bytes.length
    ? 0
    : new DataView(bytes.buffer, bytes.byteOffset).getUint32(at, isLittleEndian);

/** The whole boxes that follow one another from there. */
function boxesFrom(bytes: Uint8Array, start: number): { name: string; body: number; end: number }[] {
  const boxes = [];
  for (let at = start; boxes.length < MAX_PARTS && /^[\w ©]{4}$/.test(nameAt(bytes, at + 4)); ) {
    const stated = numberAt(bytes, at);
    const body = at + (stated === 1 ? 2 : 1) * BOX_HEAD;
    const size = stated === 1 ? numberAt(bytes, at + 8) * 2 ** 32 + numberAt(bytes, at + 12) : stated;
    const end = stated === 0 ? bytes.length : at + size;
    if (end < body || end > bytes.length) break;
    boxes.push({ name: nameAt(bytes, at + 4), body, end });
    at = end;
  }
  return boxes;
}

/** The directory from "SEFH" to "SEFT" ends the file, and counts each field's place back from its own. */
function inSamsungTrailer(bytes: Uint8Array): number | undefined {
  const tail = bytes.length - SAMSUNG.tail;
  const directory = tail - numberAt(bytes, tail, true);
  if (nameAt(bytes, tail + 4) !== 'SEFT' || nameAt(bytes, directory) !== 'SEFH') return undefined;
  const count = Math.min(MAX_PARTS, numberAt(bytes, directory + 8, true));
  for (let index = 0; index < count; index++) {
    const entry = directory + SAMSUNG.head + index * SAMSUNG.entry;
    const field = directory - numberAt(bytes, entry + 4, true);
    if (numberAt(bytes, entry, true) >>> 16 === SAMSUNG.clipField)
      return field + SAMSUNG.fieldHead + numberAt(bytes, field + 4, true);
  }
  return undefined;
}

/** An editor may cut the clip off and keep the note of it, so each place that is named is looked at. */
export function motionIn(bytes: Uint8Array, statements: Statement[]): Pick<Facts, 'motion'> {
  const starts = [
    nameAt(bytes, 4) === 'ftyp' ? boxesFrom(bytes, 0).find(({ name }) => name === 'mpvd')?.body : undefined,
    inSamsungTrailer(bytes),
    ...statements.flatMap(({ clipFromEnd = [] }) => clipFromEnd.map((length) => bytes.length - length)),
  ];
  for (const start of starts) {
    if (!start || start < 0 || nameAt(bytes, start + 4) !== 'ftyp') continue;
    const boxes = boxesFrom(bytes, start);
    const ends = ['moov', 'mdat'].map((needed) => boxes.findLast(({ name }) => name === needed)?.end ?? 0);
    if (!ends.includes(0)) return { motion: { start, length: Math.max(...ends) - start } };
  }
  return {};
}
