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

/** Only new photos may go `inPacks`. */
export function thumbnailPuts(photos: (Placed & { bytes: Bytes })[], inPacks: boolean): Operation[] {
  const packs = new Map<number, typeof photos>();
  const own = photos.map((photo): Operation => {
    if (!inPacks) return { objectStore: 'thumbnails', put: thumbnailKey(photo), value: photo.bytes };
    const members = packs.get(Math.floor(photo.index / PACK_SIZE)) ?? [];
    packs.set(Math.floor(photo.index / PACK_SIZE), members);
    members.push(photo);
    return { objectStore: 'thumbnails', put: thumbnailKey(photo), value: (members[0] as Placed).index };
  });
  const packed = Array.from(packs.values(), (members) =>
    packPut(
      (members[0] as Placed).index,
      members.map(({ id, bytes }) => ({ id, content: bytes, size: bytes.length })),
    ),
  );
  return [...own, ...packed];
}

const packPut = (number: number, members: { id: PhotoId; content: BlobPart; size: number }[]): Operation => ({
  objectStore: 'packs',
  put: number,
  value: {
    number,
    ids: members.map(({ id }) => id),
    sizes: members.map(({ size }) => size),
    blob: new Blob(members.map(({ content }) => content)),
  },
});

function sliceOf({ sizes, blob }: Pack, at: number): Blob {
  const start = sizes.slice(0, at).reduce((sum, size) => sum + size, 0);
  return blob.slice(start, start + (sizes[at] as number));
}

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
      found[place] = whole ? whole[at] : await bytesOf(sliceOf(pack, at));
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
    const kept = pack.ids.flatMap((id, at) =>
      ids.has(id) ? [] : { id, content: sliceOf(pack, at), size: pack.sizes[at] as number },
    );
    if (kept.length === pack.ids.length) return [];
    return [kept.length > 0 ? packPut(pack.number, kept) : { objectStore: 'packs', delete: pack.number }];
  });
}
