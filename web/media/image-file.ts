// A file's bytes on their way into the core.
import type { ImageFile } from '#wasm/imaging';
import { type Bytes, check, imaging } from './imaging.ts';
import { checkFileSize, refuseUnreadable } from './refusal.ts';

export const bytesOf = async (file: Blob): Promise<Bytes> =>
  new Uint8Array(await file.arrayBuffer().catch(refuseUnreadable));

const PART_BYTES = 1 << 20;
/** A new buffer for each file costs more in fresh pages of memory than all the copying does. */
const spareBuffers: ArrayBuffer[] = [];

/** Chromium collects a reader that only its own pending read refers to, and that read then never ends. */
const readersInUse = new Set<ReadableStreamBYOBReader>();

function reusingReader(file: Blob): ReadableStreamBYOBReader | undefined {
  try {
    return file.stream().getReader({ mode: 'byob' });
  } catch {
    // Safari's streams take no buffer.
    return undefined;
  }
}

/** `image.bytes()` is asked for after each wait, since another file's job may have grown the memory meanwhile. */
async function stream(image: ImageFile, reader: ReadableStreamBYOBReader, size: number): Promise<void> {
  let buffer = spareBuffers.pop() ?? new ArrayBuffer(PART_BYTES);
  for (let length = 0; length < size; ) {
    const { value, done } = await reader.read(new Uint8Array(buffer));
    if (done) throw new Error('The file has shrunk.');
    image.bytes().set(value, length);
    length += value.length;
    buffer = value.buffer;
  }
  spareBuffers.push(buffer);
  await reader.cancel();
}

async function fill(image: ImageFile, file: Blob): Promise<void> {
  const reader = file.size > PART_BYTES ? reusingReader(file) : undefined;
  if (!reader) return bytesOf(file).then((bytes) => image.bytes().set(bytes));
  readersInUse.add(reader);
  await stream(image, reader, file.size).finally(() => readersInUse.delete(reader));
}

/** The image is not parsed yet, and is valid only inside `use`. */
export async function withImageFile<Value>(
  file: Blob,
  use: (image: ImageFile) => Promise<Value>,
): Promise<Value> {
  checkFileSize(file.size);
  const image = new imaging.ImageFile();
  try {
    check(image.reserve(file.size));
    await fill(image, file).catch(refuseUnreadable);
    return await use(image);
  } finally {
    image.delete();
  }
}
