// Each photo has a record under `thumbnails`: its picture, or the number of the pack that holds it. Packs are
// several times as quick to write and to read in bulk, and a record of its own can be deleted on a full disk.
import { splitBytes } from '../catalogue/entries.ts';
import type { PhotoId } from '../catalogue/photo.ts';
import { type Bytes, type Connection, type Operation, type Pack, SHEAF_SIZE, sheafOf } from './backend.ts';

/** A pack holds photos of one run of this many indices. Erasing one of them writes the others again. */
const PACK_SIZE = 64;
/** To read more of a pack than this, it is quicker to read it whole. */
const MOST_SLICES = 4;

export interface Placed {
  id: PhotoId;
  index: number;
}

export const thumbnailKey = ({ id, index }: Placed): [number, PhotoId] => [sheafOf(index), id];

/** Some bytes of a file, which have not been read. */
export interface FileRange {
  file: Blob;
  start: number;
  length: number;
}

/** Only that of a new photo may be a range. Those go into packs. */
export type Thumbnail = Bytes | FileRange;

export function thumbnailPuts(photos: (Placed & { thumbnail: Thumbnail })[]): Operation[] {
  const packs = new Map<number, { number: number; members: [PhotoId, FileRange][] }>();
  const own = photos.map(({ thumbnail, ...photo }): Operation => {
    if (!('file' in thumbnail))
      return { objectStore: 'thumbnails', put: thumbnailKey(photo), value: thumbnail };
    const pack = packs.get(Math.floor(photo.index / PACK_SIZE)) ?? { number: photo.index, members: [] };
    packs.set(Math.floor(photo.index / PACK_SIZE), pack);
    pack.members.push([photo.id, thumbnail]);
    return { objectStore: 'thumbnails', put: thumbnailKey(photo), value: pack.number };
  });
  return [...own, ...Array.from(packs.values(), ({ number, members }) => packPut(number, members))];
}

function packPut(number: number, members: [PhotoId, FileRange][]): Operation {
  const runs: FileRange[] = [];
  for (const [, range] of members) {
    const last = runs.at(-1);
    if (last?.file === range.file && last.start + last.length === range.start) last.length += range.length;
    else runs.push({ ...range });
  }
  const [ids, sizes] = [members.map(([id]) => id), members.map(([, { length }]) => length)];
  return {
    objectStore: 'packs',
    put: number,
    value: { number, ids, sizes, blob: new Blob(runs.map(sliceOf)) },
  };
}

const sliceOf = ({ file, start, length }: FileRange): Blob => file.slice(start, start + length);

/** Of these lengths, back to back. */
export function rangesFrom({ file, start }: Omit<FileRange, 'length'>, lengths: number[]): FileRange[] {
  let end = start;
  return lengths.map((length) => {
    end += length;
    return { file, start: end - length, length };
  });
}

const rangesIn = ({ blob, sizes }: Pack): FileRange[] => rangesFrom({ file: blob, start: 0 }, sizes);

const bytesOf = async (blob: Blob): Promise<Bytes> => new Uint8Array(await blob.arrayBuffer());

/** Those that come from one pack may be views of one buffer. */
export async function readThumbnails(
  read: Connection['read'],
  photos: (Placed | undefined)[],
): Promise<(Bytes | undefined)[]> {
  const [records, packs] = await read(['thumbnails', 'packs'], async (reader) => {
    const own = await Promise.all(
      photos.map((photo) => photo && reader.get('thumbnails', thumbnailKey(photo))),
    );
    const numbers = new Set(own.filter((record) => typeof record === 'number'));
    return [own, await Promise.all(Array.from(numbers, (number) => reader.get('packs', number)))] as const;
  });
  const found = records.map((record) => (typeof record === 'number' ? undefined : record));
  const unpack = async (pack: Pack) => {
    const places = records.flatMap((record, place) => (record === pack.number ? place : []));
    const whole = places.length > MOST_SLICES && splitBytes(await bytesOf(pack.blob), pack.sizes);
    for (const place of places) {
      const at = pack.ids.indexOf(photos[place]?.id ?? '');
      found[place] = whole ? whole[at] : await bytesOf(sliceOf(rangesIn(pack)[at] as FileRange));
    }
  };
  await Promise.all(packs.map((pack) => pack && unpack(pack)));
  return found;
}

/** Takes the old pictures of these photos out of their packs. */
export async function packPurges(read: Connection['read'], photos: Placed[]): Promise<Operation[]> {
  if (photos.length === 0) return [];
  const ids = new Set(photos.map(({ id }) => id));
  const sheaves = [...new Set(photos.map(({ index }) => sheafOf(index)))];
  const packs = await read(['packs'], (reader) =>
    Promise.all(
      sheaves.map((at) => reader.values('packs', { from: at * SHEAF_SIZE, to: (at + 1) * SHEAF_SIZE })),
    ),
  );
  return packs.flat().flatMap((pack): Operation[] => {
    const kept = rangesIn(pack)
      .map((range, at): [PhotoId, FileRange] => [pack.ids[at] as PhotoId, range])
      .filter(([id]) => !ids.has(id));
    if (kept.length === pack.ids.length) return [];
    return [kept.length > 0 ? packPut(pack.number, kept) : { objectStore: 'packs', delete: pack.number }];
  });
}
