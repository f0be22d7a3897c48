export function joinBytes(pieces: Uint8Array[]): Uint8Array<ArrayBuffer> {
  const joined = new Uint8Array(pieces.reduce((sum, { length }) => sum + length, 0));
  let offset = 0;
  for (const piece of pieces) {
    joined.set(piece, offset);
    offset += piece.length;
  }
  return joined;
}

const PNG_FIRST_BYTE = 0x89;

export const thumbnailType = (bytes: Uint8Array): string =>
  bytes[0] === PNG_FIRST_BYTE ? 'image/png' : 'image/jpeg';
