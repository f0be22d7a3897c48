import { createReadStream, type Stats } from 'node:fs';
import { open } from 'node:fs/promises';
import { Readable } from 'node:stream';

/** What a worker needs to open a file for itself. A name on disk is bytes, and not always UTF-8. */
export interface FileAddress {
  path: Uint8Array;
  name: string;
  lastModified: number;
  start: number;
  size: number;
}

/** The most that Node reads in one call. */
const MAX_READ_BYTES = 1 << 30;

/** The time of the last change also tells an edit that kept the size and put the date back. */
export const versionFrom = ({ size, mtimeMs, ctimeMs }: Stats): string => `${size} ${mtimeMs} ${ctimeMs}`;

/** A file, or a part of one, that is read on demand. Node's own `openAsBlob` gets sizes over 4 GB wrong. */
export class DiskFile extends File {
  static at(path: Uint8Array, name: string, stats: Stats): DiskFile {
    const address = { path, name, lastModified: Math.floor(stats.mtimeMs), start: 0, size: stats.size };
    return new DiskFile(address, versionFrom(stats));
  }

  /** `version` changes whenever the content may have. */
  constructor(
    readonly address: FileAddress,
    readonly version = '',
  ) {
    super([], address.name, { lastModified: address.lastModified });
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
    const { path, start, size } = this.address;
    const file = await open(Buffer.from(path));
    try {
      const { buffer } = Buffer.allocUnsafeSlow(size);
      for (let at = 0; at < size; ) {
        const part = new Uint8Array(buffer, at, Math.min(size - at, MAX_READ_BYTES));
        const { bytesRead } = await file.read(part, 0, part.length, start + at);
        if (bytesRead === 0) throw new Error('It changed while it was being read.');
        at += bytesRead;
      }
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
    const { path, start, size } = this.address;
    if (size === 0) return super.stream();
    const chunks = createReadStream(Buffer.from(path), { start, end: start + size - 1 });
    return Readable.toWeb(chunks) as ReturnType<Blob['stream']>;
  }
}
