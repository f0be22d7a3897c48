import { bytesOf } from '../image-file.ts';
import type { Bytes } from '../imaging.ts';
import { Refusal } from '../refusal.ts';

/** A read costs about as much as this many bytes do. */
const LEAST_READ = 1 << 16;
const KEPT_READS = 4;

export const damaged = (cause?: unknown): Refusal =>
  new Refusal('The video is cut off or damaged.', { cause });

/** Parts of a file. Reading fails once `allowance` is spent, so no parser can go through a whole film. */
export class Ranges {
  readonly size: number;
  #kept: { start: number; bytes: Bytes }[] = [];

  constructor(
    readonly file: Blob,
    public allowance: number,
  ) {
    this.size = file.size;
  }

  /** Fewer bytes where the file ends. */
  async read(start: number, length: number): Promise<Bytes> {
    const end = Math.min(this.size, start + length);
    let part = this.#kept.find((it) => it.start <= start && end <= it.start + it.bytes.length);
    if (!part) {
      const wanted = this.file.slice(start, Math.max(end, start + LEAST_READ));
      if (wanted.size > this.allowance) throw new RangeError('It would take too much reading.');
      this.allowance -= wanted.size;
      part = { start, bytes: await bytesOf(wanted) };
      this.#kept = [part, ...this.#kept.slice(0, KEPT_READS - 1)];
    }
    return part.bytes.subarray(start - part.start, Math.max(start, end) - part.start);
  }
}

export const viewOf = (bytes: Uint8Array): DataView =>
  new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
