// A file's bytes on their way into the core.
import type { ImageFile } from '#wasm/imaging';
import { type Bytes, check, imaging } from './imaging.ts';
import { checkFileSize, refuseUnreadable } from './refusal.ts';

export const bytesOf = async (file: Blob): Promise<Bytes> =>
  new Uint8Array(await file.arrayBuffer().catch(refuseUnreadable));

/** Straight into the core's memory, which serves file after file: a new buffer for each costs more than the copy. */
async function fill(image: ImageFile, file: Blob): Promise<void> {
  const reader = file.stream().getReader();
  let length = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    // Asked for anew, since another file's job may have grown the memory meanwhile.
    image.bytes().set(part.value, length);
    length += part.value.length;
  }
  if (length !== file.size) throw new Error('The file has changed.');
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
