import { makeZip } from 'client-zip';

export interface ZipEntry {
  path: string;
  content: Blob | Uint8Array<ArrayBuffer> | string;
  modified?: Date;
}

/** The earliest time that a ZIP can hold. It tells nothing, not even the time zone. */
const NO_TIME = new Date(1980, 0, 1);
const MOST_IN_16_BITS = 0xffff;
const MOST_IN_32_BITS = 0xffffffff;
const ZIP64_VERSION = 45;

/** The Zip64 end record and its locator: sections 4.3.14 and 4.3.15 of PKWARE's APPNOTE. */
function zip64End(count: number, directorySize: number, directoryOffset: number): Uint8Array {
  const view = new DataView(new ArrayBuffer(76));
  const setLong = (at: number, value: number) => view.setBigUint64(at, BigInt(value), true);
  view.setUint32(0, 0x06064b50, true);
  setLong(4, 44);
  for (const at of [12, 14]) view.setUint16(at, ZIP64_VERSION, true);
  for (const at of [24, 32]) setLong(at, count);
  setLong(40, directorySize);
  setLong(48, directoryOffset);
  view.setUint32(56, 0x07064b50, true);
  setLong(64, directoryOffset + directorySize);
  view.setUint32(72, 1, true);
  return new Uint8Array(view.buffer);
}

/**
 * client-zip writes a Zip64 end only past 4 GB, and otherwise cuts the count of entries off at 65,535.
 * Its last chunk is the ordinary end record. (zip.js gets this right, but holds 5 kB for every entry.)
 */
function withTrueCount(count: () => number): TransformStream<Uint8Array, Uint8Array> {
  let held: Uint8Array = new Uint8Array();
  return new TransformStream({
    transform(chunk, output) {
      if (held.length > 0) output.enqueue(held);
      held = chunk;
    },
    flush(output) {
      const end = new DataView(held.buffer, held.byteOffset);
      const [size, offset] = [end.getUint32(12, true), end.getUint32(16, true)];
      if (count() >= MOST_IN_16_BITS && offset < MOST_IN_32_BITS)
        output.enqueue(zip64End(count(), size, offset));
      output.enqueue(held);
    },
  });
}

/** Asks for each entry only as the stream is read. Nothing is compressed, since photos are already. */
export function zipOf(entries: AsyncIterable<ZipEntry>): ReadableStream<Uint8Array> {
  let count = 0;
  async function* inputs() {
    for await (const { path, content, modified = NO_TIME } of entries) {
      count++;
      yield { name: path, input: content, lastModified: modified };
    }
  }
  return makeZip(inputs()).pipeThrough(withTrueCount(() => count));
}
