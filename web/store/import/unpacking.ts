// How many bytes of archives' members are unpacked at once, however many files are being read.
import { blobCollector } from '../../base/memory.ts';
import type { FoundFile } from './tree.ts';

/** About ten photos from a camera. Each byte is copied a few times on its way to a decoder. */
export const MAX_UNPACKED_BYTES = 48 << 20;

const doneWith = blobCollector();
let unpacked = 0;
const waiting: { bytes: number; start(): void }[] = [];

/** In the order of asking. A member that is larger than the limit goes alone. */
function startWhatFits(): void {
  for (let next = waiting[0]; next; next = waiting[0]) {
    if (unpacked > 0 && unpacked + next.bytes > MAX_UNPACKED_BYTES) return;
    unpacked += next.bytes;
    waiting.shift()?.start();
  }
}

/** `use` opens the file, and is done with its bytes when it ends. A file on disk takes no room and never waits. */
export async function withRoomFor<Result>(
  { node, isInPlace, location: { size: bytes } }: FoundFile,
  use: () => Promise<Result>,
): Promise<Result> {
  if (node || isInPlace) return use();
  await new Promise<void>((start) => {
    waiting.push({ bytes, start });
    startWhatFits();
  });
  try {
    return await use();
  } finally {
    unpacked -= bytes;
    doneWith(Math.min(bytes, MAX_UNPACKED_BYTES));
    startWhatFits();
  }
}
