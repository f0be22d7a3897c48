// For loops through gigabytes, which would hold hundreds of megabytes if they waited for the collector.

const BALLAST = { bytes: 24 << 20, count: 10 };

/** Frees the memory now, and empties every view of it. Node 20 can't. */
export function release({ buffer }: Uint8Array<ArrayBuffer>): void {
  if ('transfer' in buffer && !buffer.detached) buffer.transfer(0);
}

/**
 * Chromium keeps the bytes of each IndexedDB request until a full collection, and does not count them towards
 * one. It does count buffers, which take no real memory while untouched. Call the result every few megabytes.
 */
export function collectionUrger(): () => void {
  const ballast: ArrayBuffer[] = [];
  return () => {
    if (ballast.push(new ArrayBuffer(BALLAST.bytes)) === BALLAST.count) ballast.length = 0;
  };
}
