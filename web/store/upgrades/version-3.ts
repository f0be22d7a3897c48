// Chunks of JSON become the core's segments, and blocks are laid out by slot. Four chunks make a segment, and
// each photo keeps its chunk's number in its index, so no picture has to move.
import { type IDBPDatabase, type IDBPTransaction, unwrap } from 'idb';
import { blockOf, type Slots, statesOf } from '../../catalogue/blocks.ts';
import type { Catalogue } from '../../catalogue/catalogue.ts';
import { type Entry, splitBytes, toEntries } from '../../catalogue/entries.ts';
import type { Photo } from '../../catalogue/photo.ts';

export type Upgrading = IDBPTransaction<unknown, string[], 'versionchange'>;

const CHUNK_SIZE = 256;
const CHUNKS_PER_SEGMENT = 4;

interface TableRecord {
  revision: number;
  table: string;
  isWhole: boolean;
  rows: string;
}

function rowsOf<Value>(log: TableRecord[], name: string): Map<string, Value> {
  const rows = new Map<string, Value>();
  for (const record of log.filter(({ table }) => table === name)) {
    if (record.isWhole) rows.clear();
    for (const [key, value] of JSON.parse(record.rows))
      value === null ? rows.delete(key) : rows.set(key, value);
  }
  return rows;
}

export async function toVersion3(
  database: IDBPDatabase,
  transaction: Upgrading,
  catalogue: Catalogue,
): Promise<void> {
  const reading = (name: string) => transaction.objectStore(name);
  // Unwrapped requests make no promises: a failure shows once, as the transaction's.
  const writing = (name: string) => unwrap(reading(name)) as IDBObjectStore;
  database.createObjectStore('packs');
  const log: TableRecord[] = await reading('log').getAll();
  const revision = ((await reading('head').get('revision')) ?? 0) + 1;
  const dates = rowsOf<string>(log, 'correctedDates');
  const corrected = (photo: Photo): Photo =>
    dates.has(photo.id) ? { ...photo, taken: dates.get(photo.id), takenFrom: 'user' } : photo;
  const settings = rowsOf<{ chunks: number[]; roots: string[] }>(log, 'settings');
  // Version 1 deleted a removal's thumbnails and handles some time after its photos.
  const unswept = settings.get('unswept');
  const unusedRoots = new Set(unswept?.roots);
  const kinds = new Set(
    [...rowsOf(log, 'derivedRevisions').keys()].map((key) => key.slice(key.indexOf(' ') + 1)),
  );
  const putPart = (name: string, segment: number, content: object) =>
    writing('log').put({ revision, name, segment, ...content }, [revision, name, segment]);

  const numbers = [...((await reading('chunks').getAllKeys()) as number[]), ...(unswept?.chunks ?? [])];
  for (const segment of new Set(
    numbers.sort((a, b) => a - b).map((it) => Math.floor(it / CHUNKS_PER_SEGMENT)),
  )) {
    const [first, end] = [segment * CHUNKS_PER_SEGMENT, (segment + 1) * CHUNKS_PER_SEGMENT];
    const within = (...start: string[]) => IDBKeyRange.bound([...start, first], [...start, end], false, true);
    const entries: [number, Entry][] = [];
    const slotOf = new Map<string, number>();
    for (const chunk of await reading('chunks').getAll(IDBKeyRange.bound(first, end, false, true))) {
      for (const [at, entry] of toEntries({ ...chunk, photos: JSON.parse(chunk.photos) }).entries()) {
        entries.push([chunk.number * CHUNK_SIZE + at, entry]);
        slotOf.set(`${chunk.number} ${entry.photo.id}`, (chunk.number - first) * CHUNK_SIZE + at);
        for (const { root } of entry.photo.locations) unusedRoots.delete(root);
      }
    }
    for (const [, bytes] of catalogue.edited(entries, corrected)) putPart('photos', segment, { bytes });
    for (const key of unswept ? ((await reading('thumbnails').getAllKeys(within())) as string[][]) : [])
      if (!slotOf.has(key.join(' '))) writing('thumbnails').delete(key);

    for (const kind of kinds) {
      const slots: Slots = [];
      const place = (chunk: unknown, id: unknown, record: Uint8Array | undefined) => {
        const slot = slotOf.get(`${chunk} ${id}`);
        if (slot !== undefined) slots[slot] = record;
      };
      const [keys, blocks, pictures] = await Promise.all([
        reading('blocks').getAllKeys(within(kind)),
        reading('blocks').getAll(within(kind)),
        reading('pictures').getAllKeys(within(kind)),
      ]);
      for (const [at, { ids, sizes, bytes }] of blocks.entries())
        for (const [nth, record] of splitBytes(bytes, sizes).entries())
          place((keys[at] as string[])[1], ids[nth], record);
      writing('blocks').delete(within(kind));
      // The key may be that of an earlier chunk's block, which is deleted by now.
      if (slots.length > 0) writing('blocks').put(blockOf(slots), [kind, segment]);
      for (const [, chunk, id] of pictures as string[][]) place(chunk, id, Uint8Array.of(1));
      // The first write makes the digest.
      if (slots.length > 0) putPart(kind, segment, { states: statesOf(slots) });
    }
  }
  database.deleteObjectStore('chunks');
  if (log.length === 0) return;
  for (const root of unusedRoots) writing('handles').delete(root);
  for (const record of log.filter(({ table }) =>
    ['chunkRevisions', 'derivedRevisions', 'settings'].includes(table),
  ))
    writing('log').delete([record.revision, record.table]);
  const rows = JSON.stringify([...settings].filter(([key]) => key !== 'unswept' && key !== 'rearranged'));
  writing('log').put({ revision, table: 'settings', isWhole: true, rows }, [revision, 'settings']);
  writing('head').put(revision, 'revision');
}
