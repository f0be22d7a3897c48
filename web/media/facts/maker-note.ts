// Apple's maker note: a mark, and then a directory as TIFF has it, whose offsets count from that mark.
const MARK = new TextEncoder().encode('Apple iOS\0');
const DIRECTORY_AT = 14;
const ENTRY_BYTES = 12;
const CONTENT_IDENTIFIER = 0x0011;

function noteIn(tiff: Uint8Array): Uint8Array | undefined {
  const first = MARK[0] as number;
  for (let at = tiff.indexOf(first); at >= 0; at = tiff.indexOf(first, at + 1))
    if (MARK.every((byte, step) => tiff[at + step] === byte)) return tiff.subarray(at);
  return undefined;
}

/** What a Live Photo's still has in common with its clip. */
export function liveIdIn(tiff: Uint8Array): string | undefined {
  const note = noteIn(tiff);
  if (!note || note.length < DIRECTORY_AT + 2) return undefined;
  const view = new DataView(note.buffer, note.byteOffset, note.length);
  const end = Math.min(note.length, DIRECTORY_AT + 2 + view.getUint16(DIRECTORY_AT) * ENTRY_BYTES);
  for (let entry = DIRECTORY_AT + 2; entry + ENTRY_BYTES <= end; entry += ENTRY_BYTES) {
    if (view.getUint16(entry) !== CONTENT_IDENTIFIER) continue;
    const [length, start] = [view.getUint32(entry + 4), view.getUint32(entry + 8)];
    return /^[\w-]{8,64}(?=\0|$)/.exec(new TextDecoder().decode(note.subarray(start, start + length)))?.[0];
  }
  return undefined;
}
