import { joinBytes } from '../base/bytes.ts';
import type { PhotoId } from '../catalogue/photo.ts';
import { CONTAINER_BYTES, containerOf } from './video/container.ts';

const ID_BYTES = 16;
/** Spread evenly, from the first byte to the last. */
const SAMPLES = { count: 4, bytes: 1 << 16 };

async function hashOf(bytes: BufferSource): Promise<PhotoId> {
  const hash = await crypto.subtle.digest('SHA-256', bytes);
  return Array.from(new Uint8Array(hash, 0, ID_BYTES), (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** A hash of the size and some samples, so it costs the same for any size. What is no larger is hashed whole. */
export async function sampledIdOf(file: Blob): Promise<PhotoId> {
  const { count, bytes } = SAMPLES;
  if (file.size <= count * bytes) return hashOf(await file.arrayBuffer());
  const samples = Array.from({ length: count }, async (_, at) => {
    const start = Math.floor((at * (file.size - bytes)) / (count - 1));
    return new Uint8Array(await file.slice(start, start + bytes).arrayBuffer());
  });
  return hashOf(joinBytes([new TextEncoder().encode(`${file.size} `), ...(await Promise.all(samples))]));
}

/** The first half of the file's SHA-256. A video's rests on samples, so two with one id may still differ. */
export async function photoIdOf(file: Blob | Uint8Array<ArrayBuffer>): Promise<PhotoId> {
  if (!(file instanceof Blob)) return hashOf(file);
  const head = new Uint8Array(await file.slice(0, CONTAINER_BYTES).arrayBuffer());
  return containerOf(head) ? sampledIdOf(file) : hashOf(await file.arrayBuffer());
}
