// For loops through gigabytes, which would hold hundreds of megabytes if they waited for the collector.

/** Under Node, buffers of up to 32 MB come from used memory and are cleared, which makes them real. */
const BALLAST = { bytes: 33 << 20, count: 8 };
const BLOB_BYTES_PER_URGE = 5 << 20;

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

/** A Blob's bytes count towards no collection either. Tell the result the size of each that is done with. */
export function blobCollector(): (size: number) => void {
  const urge = collectionUrger();
  let uncounted = 0;
  return (size) => {
    for (uncounted += size; uncounted >= BLOB_BYTES_PER_URGE; uncounted -= BLOB_BYTES_PER_URGE) urge();
  };
}
