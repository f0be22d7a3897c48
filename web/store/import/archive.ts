import { BlobReader, type FileEntry, ZipReader } from '@zip.js/zip.js/lib/zip-core-native.js';
import { checkFileSize, Refusal } from '../../media/refusal.ts';
import { pause } from './pause.ts';

export interface Member {
  /** Within the archive. */
  path: string;
  size: number;
  modified: number;
  open(): Promise<Blob>;
}

async function extract(entry: FileEntry): Promise<Blob> {
  if (entry.encrypted) throw new Refusal('It is protected by a password. Unpack the archive first.');
  checkFileSize(entry.uncompressedSize);
  const parts: Uint8Array<ArrayBuffer>[] = [];
  await entry.getData(new WritableStream({ write: (part) => void parts.push(part) })).catch((cause) => {
    throw new Refusal(`It could not be unpacked from the archive (${cause.message}).`, { cause });
  });
  return new Blob(parts);
}

/** Reads only the archive's directory. Each member is unpacked when it is opened. */
export async function listArchive(archive: Blob): Promise<Member[]> {
  const reader = new ZipReader(new BlobReader(archive), {
    useWebWorkers: false,
    strictness: 'tolerant',
    checkCrc32: true,
  });
  const members: Member[] = [];
  try {
    for await (const entry of reader.getEntriesGenerator()) {
      await pause();
      if (entry.directory) continue;
      members.push({
        path: entry.filename.replaceAll('\\', '/'),
        size: entry.uncompressedSize,
        modified: entry.lastModDate.getTime() || 0,
        open: () => extract(entry),
      });
    }
  } catch (cause) {
    throw new Refusal('The ZIP archive is damaged, cut off, or one part of a split archive.', { cause });
  }
  return members;
}

const listings = new WeakMap<Blob, Promise<Member[]>>();

/** Pass the same `archive` object for several members, and its directory is read only once. */
export async function openInArchive(archive: Blob, path: string): Promise<Blob | undefined> {
  const listing = listings.get(archive) ?? listArchive(archive);
  listings.set(archive, listing);
  return (await listing).find((member) => member.path === path)?.open();
}
