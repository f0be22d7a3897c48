export function joinBytes(pieces: Uint8Array[]): Uint8Array<ArrayBuffer> {
  const joined = new Uint8Array(pieces.reduce((sum, { length }) => sum + length, 0));
  let offset = 0;
  for (const piece of pieces) {
    joined.set(piece, offset);
    offset += piece.length;
  }
  return joined;
}

const COMPARED_AT_ONCE = 4 << 20;

function isSamePart(one: ArrayBuffer, other: ArrayBuffer): boolean {
  const whole = one.byteLength >> 2;
  const [a, b] = [new Int32Array(one, 0, whole), new Int32Array(other, 0, whole)];
  for (let at = 0; at < whole; at++) if (a[at] !== b[at]) return false;
  return new Uint8Array(one, 4 * whole).join() === new Uint8Array(other, 4 * whole).join();
}

/** Reads both to their ends, or to the first difference, a part at a time. */
export async function haveSameBytes(one: Blob, other: Blob, signal?: AbortSignal): Promise<boolean> {
  if (one.size !== other.size) return false;
  for (let at = 0; at < one.size; at += COMPARED_AT_ONCE) {
    signal?.throwIfAborted();
    const partOf = (file: Blob) => file.slice(at, at + COMPARED_AT_ONCE).arrayBuffer();
    if (!isSamePart(...(await Promise.all([partOf(one), partOf(other)])))) return false;
  }
  return true;
}

const PNG_FIRST_BYTE = 0x89;

export const thumbnailType = (bytes: Uint8Array): string =>
  bytes[0] === PNG_FIRST_BYTE ? 'image/png' : 'image/jpeg';
