import { BlobReader, configure, type FileEntry, ZipReader } from '@zip.js/zip.js/lib/zip-core-native.js';
import { joinBytes } from '../../base/bytes.ts';
import { isAbort } from '../../base/errors.ts';
import { namedAsPicture, namedAsVideo } from '../../media/names.ts';
import { checkFileSize, MAX_FILE_BYTES, Refusal } from '../../media/refusal.ts';
import { pause } from './pause.ts';

/** A chunk is inflated at once, to at most a thousand times its size. */
configure({ chunkSize: 1 << 16 });

/** As much of a file's start as tells its format. */
const SNIFF_BYTES = 512;
/** Enough of a packed member to hold its first bytes. */
const PACKED_HEAD_BYTES = 4096;
/** A member that is larger than this, or packs better than photos do, is looked at before it is unpacked. */
const UNSNIFFED = { bytes: 16 << 20, ratio: 4 };
/** No picture is both this large and this empty. */
const PADDED = { bytes: 64 << 20, ratio: 200 };
/** A blob lies outside the page's memory, and on disk if need be. */
const BYTES_PER_BLOB = 8 << 20;
const LOCAL_HEADER = { bytes: 30, mark: 0x04034b50 };
const METHODS = { stored: 0, deflated: 8 };

export interface Member {
  /** Within the archive. */
  path: string;
  size: number;
  modified: number;
  /** Opening it unpacks nothing. */
  isInPlace: boolean;
  open(signal?: AbortSignal): Promise<Blob>;
  /** Absent where it may as well be unpacked whole. */
  head?(): Promise<Uint8Array<ArrayBuffer>>;
}

function refuseDamaged(cause: Error): never {
  if (isAbort(cause)) throw cause;
  throw new Refusal(`It could not be unpacked from the archive (${cause.message}).`, { cause });
}

async function extract(entry: FileEntry, signal?: AbortSignal): Promise<Blob> {
  const { encrypted, uncompressedSize: size, compressedSize } = entry;
  if (encrypted) throw new Refusal('It is protected by a password. Unpack the archive first.');
  if (size > MAX_FILE_BYTES && namedAsVideo(entry.filename))
    throw new Refusal('The video is too large to be unpacked here. Unpack the archive first.');
  checkFileSize(size);
  if (size > PADDED.bytes && size > PADDED.ratio * compressedSize)
    throw new Refusal(`It unpacks to over ${PADDED.ratio} times its size, which no photo does.`);
  const blobs: Blob[] = [];
  const parts: Uint8Array<ArrayBuffer>[] = [];
  let written = 0;
  const write = (part: Uint8Array<ArrayBuffer>) => {
    parts.push(part);
    written += part.length;
    if (written > BYTES_PER_BLOB * (blobs.length + 1)) blobs.push(new Blob(parts.splice(0)));
  };
  await entry.getData(new WritableStream({ write }), { signal }).catch(refuseDamaged);
  return new Blob([...blobs, ...parts]);
}

/** A video that is stored as it is gets read where it lies, a few parts at a time and so without its checksum. */
const liesInPlace = ({ filename, encrypted, compressionMethod }: FileEntry): boolean =>
  namedAsVideo(filename) && !encrypted && compressionMethod === METHODS.stored;

async function partOf(archive: Blob, { offset, uncompressedSize: size }: FileEntry): Promise<Blob> {
  const header = new DataView(await archive.slice(offset, offset + LOCAL_HEADER.bytes).arrayBuffer());
  if (header.byteLength < LOCAL_HEADER.bytes || header.getUint32(0, true) !== LOCAL_HEADER.mark)
    refuseDamaged(new Error('its header is missing'));
  // The lengths of its name and its extra field.
  const start = offset + LOCAL_HEADER.bytes + header.getUint16(26, true) + header.getUint16(28, true);
  if (start + size > archive.size) refuseDamaged(new Error('it is cut off'));
  return archive.slice(start, start + size);
}

/** Reads until it has so many bytes, and gives up the rest of the stream. */
async function startOf(stream: ReadableStream<Uint8Array>, length: number): Promise<Uint8Array<ArrayBuffer>> {
  const reader = stream.getReader();
  let start = new Uint8Array();
  while (start.length < length) {
    const { value } = await reader.read();
    if (!value) break;
    start = joinBytes([start, value.subarray(0, length - start.length)]);
  }
  reader.cancel().catch(() => {});
  return start;
}

async function headOf(entry: FileEntry): Promise<Uint8Array<ArrayBuffer>> {
  const { readable, writable } = new TransformStream();
  const reading = startOf(readable, PACKED_HEAD_BYTES);
  // It fails once its start has been taken, and otherwise only if the member is damaged.
  const packed = await Promise.race([
    reading,
    entry.getData(writable, { passThrough: true }).then(() => reading),
  ]);
  if (entry.compressionMethod === METHODS.stored) return packed.slice(0, SNIFF_BYTES);
  // Inflating a part ends in an error, which would throw away what came before it.
  const inflater = new DecompressionStream('deflate-raw');
  const start = startOf(inflater.readable, SNIFF_BYTES);
  const writer = inflater.writable.getWriter();
  writer
    .write(packed)
    .then(() => pause())
    .then(() => writer.close())
    .catch(() => {});
  return start;
}

function isWorthALook({
  filename,
  encrypted,
  compressionMethod,
  compressedSize,
  uncompressedSize: size,
}: FileEntry): boolean {
  if (encrypted || !Object.values(METHODS).includes(compressionMethod) || size <= 1 << 16) return false;
  return !namedAsPicture(filename) || size > Math.min(UNSNIFFED.bytes, UNSNIFFED.ratio * compressedSize);
}

/** A name that claims to be UTF-8 and is not would lose the bytes that tell it from another. */
const nameOf = ({ filename, rawFilename }: FileEntry): string =>
  (filename.includes('\uFFFD') && !isUtf8(rawFilename)
    ? new TextDecoder('latin1').decode(rawFilename)
    : filename
  ).replaceAll('\\', '/');

const isUtf8 = (bytes: Uint8Array): boolean =>
  new TextEncoder().encode(new TextDecoder().decode(bytes)).join() === bytes.join();

/** An archive may hold a name twice. The second goes into a folder "(2)", where its sidecar's second meets it. */
function freePath(name: string, uses: Map<string, number>): string {
  const count = (uses.get(name) ?? 0) + 1;
  uses.set(name, count);
  return count === 1 ? name : freePath(name.replace(/[^/]*$/, `(${count})/$&`), uses);
}

/** Reads only the archive's directory. Each member is unpacked when it is opened. */
export async function listArchive(archive: Blob): Promise<Member[]> {
  const reader = new ZipReader(new BlobReader(archive), {
    useWebWorkers: false,
    strictness: 'tolerant',
    checkCrc32: true,
  });
  const members: Member[] = [];
  const uses = new Map<string, number>();
  try {
    for await (const entry of reader.getEntriesGenerator()) {
      await pause();
      if (entry.directory) continue;
      members.push({
        path: freePath(nameOf(entry), uses),
        size: entry.uncompressedSize,
        modified: entry.lastModDate.getTime() || 0,
        isInPlace: liesInPlace(entry),
        open: (signal) => (liesInPlace(entry) ? partOf(archive, entry) : extract(entry, signal)),
        head: isWorthALook(entry) ? () => headOf(entry).catch(refuseDamaged) : undefined,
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
