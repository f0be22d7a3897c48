import type { Stats } from 'node:fs';
import { open } from 'node:fs/promises';
import { onDisk } from './names.ts';

/** What a worker needs to open a file for itself. */
export interface FileAddress {
  path: string;
  /** As the file was listed. It changes whenever the content may have. */
  version: string;
  name: string;
  lastModified: number;
  start: number;
  size: number;
}

/** The most that Node reads in one call. */
const MAX_READ_BYTES = 1 << 30;
const STREAMED_BYTES = 1 << 18;

const changed = (): Error => new Error('It has changed since it was listed.');

/** The time of the last change also tells an edit that kept the size and put the date back. */
export const versionFrom = ({ size, mtimeMs, ctimeMs }: Stats): string => [size, mtimeMs, ctimeMs].join(' ');

/** Passes for a File without being made as one, which under Node takes over a kilobyte. */
const Hollow = class {} as unknown as new () => File;
Object.setPrototypeOf(Hollow.prototype, File.prototype);

/**
 * A file, or a part of one, that is read on demand. As in a browser, it can't be read once it has changed, so
 * other bytes never pass for those that were listed. Node's own `openAsBlob` gets sizes over 4 GB wrong.
 */
export class DiskFile extends Hollow {
  static at(path: string, name: string, stats: Stats): DiskFile {
    const lastModified = Math.floor(stats.mtimeMs);
    return new DiskFile({
      path,
      version: versionFrom(stats),
      name,
      lastModified,
      start: 0,
      size: stats.size,
    });
  }

  constructor(readonly address: FileAddress) {
    super();
  }

  override get name(): string {
    return this.address.name;
  }

  override get lastModified(): number {
    return this.address.lastModified;
  }

  override get type(): string {
    return '';
  }

  override get size(): number {
    return this.address.size;
  }

  override slice(from = 0, to = this.size): DiskFile {
    const within = (at: number) => Math.max(0, Math.min(this.size, at < 0 ? this.size + at : at));
    const size = Math.max(0, within(to) - within(from));
    return new DiskFile({ ...this.address, start: this.address.start + within(from), size });
  }

  override async arrayBuffer(): Promise<ArrayBuffer> {
    const { path, version, start, size } = this.address;
    const file = await open(onDisk(path));
    try {
      const { buffer } = Buffer.allocUnsafeSlow(size);
      for (let at = 0; at < size; ) {
        const part = new Uint8Array(buffer, at, Math.min(size - at, MAX_READ_BYTES));
        const { bytesRead } = await file.read(part, 0, part.length, start + at);
        if (bytesRead === 0) throw changed();
        at += bytesRead;
      }
      if (versionFrom(await file.stat()) !== version) throw changed();
      return buffer as ArrayBuffer;
    } finally {
      await file.close();
    }
  }

  override async bytes(): Promise<Uint8Array<ArrayBuffer>> {
    return new Uint8Array(await this.arrayBuffer());
  }

  override async text(): Promise<string> {
    return new TextDecoder().decode(await this.arrayBuffer());
  }

  override stream(): ReturnType<Blob['stream']> {
    let at = 0;
    return new ReadableStream(
      {
        pull: async (stream) => {
          if (at >= this.size) return stream.close();
          const part = await this.slice(at, at + STREAMED_BYTES).bytes();
          at += part.length;
          stream.enqueue(part);
        },
      },
      { highWaterMark: 0 },
    );
  }
}
