// The library's worker code, run under Node on an IndexedDB in memory.
import 'fake-indexeddb/auto';
import { createHash, randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { openDB } from 'idb';
import { onTestFinished, vi } from 'vitest';
import { recordsIn } from '../../web/catalogue/blocks.ts';
import { Catalogue } from '../../web/catalogue/catalogue.ts';
import { RENDITIONS } from '../../web/catalogue/derived.ts';
import { SEGMENT_SIZE, toEntries } from '../../web/catalogue/entries.ts';
import { VECTOR_BYTES, VECTOR_LENGTH } from '../../web/catalogue/subjects.ts';
import { writeBackup } from '../../web/store/backup/write.ts';
import { browserBackend } from '../../web/store/browser-backend.ts';
import { CORRECTED_DATES, TAKEN_OFF } from '../../web/store/schema.ts';
import { libraryService } from '../../web/store/service.ts';
import { Store } from '../../web/store/store.ts';
import { seeded } from './random.ts';

const wasmBinary = readFileSync(new URL('../../build/wasm/catalogue.wasm', import.meta.url));

export const bytesOf = (text) => new TextEncoder().encode(text);
export const textOf = (bytes) => bytes && new TextDecoder().decode(bytes);

/** A kind of derived data that pages depend on and backups carry. */
export const NOTES = 'notes 1';

/**
 * A tab that hears nothing from the others, so it learns of their writes only as it reads or writes. Pass
 * another tab to open the same library. `page` is what its page has been told, and `fed` what its catalogue has.
 */
export async function openTab({
  name = randomUUID(),
  backend = browserBackend(name),
  limit = undefined,
  kinds = undefined,
} = {}) {
  const page = { selection: new Set(), reloads: 0 };
  const digests = new Map();
  const digest = {
    make: (_, block) => block,
    absorb: (_, segment, block) => digests.set(segment, recordsIn(block).map(textOf)),
  };
  const fed = {
    get(id) {
      const index = catalogue.indexOf(id);
      return digests.get(Math.floor(index / SEGMENT_SIZE))?.[index % SEGMENT_SIZE];
    },
  };
  const onChanges = ({ selection, ...changes }) => {
    Object.assign(page, changes);
    if (selection?.isAnew) {
      page.reloads++;
      page.selection.clear();
    }
    for (const id of selection?.deleted ?? []) page.selection.delete(id);
    for (const id of selection?.added ?? []) page.selection.add(id);
  };
  const catalogue = await Catalogue.create({ wasmBinary });
  const { clear } = catalogue;
  catalogue.clear = () => {
    digests.clear();
    clear.call(catalogue);
  };
  const store = new Store(backend, catalogue, {
    limit,
    kinds: kinds ?? [RENDITIONS, { name: NOTES, inBackups: true, digest }],
    onChanges,
  });
  await store.open();
  const add = (photos) => store.write((draft) => draft.add(photos));
  return { ...libraryService(store), add, name, backend, store, page, fed };
}

export async function tabWith(photos, options = {}) {
  const tab = await openTab(options);
  await tab.add(photos);
  return tab;
}

/** The same number always gives the same photo. Many of its memberships lie between the thresholds. */
export function madePhoto(number, location = {}) {
  const random = seeded(number + 1);
  const description = new Uint8Array(236);
  for (let label = 0; label < 12; label++) description[label * 14] = random.below(140);
  const path = `Trip/Day ${number % 3}/${number}.jpg`;
  return {
    id: createHash('md5').update(String(number)).digest('hex'),
    width: 400 + number,
    height: 300,
    ...(number % 2 === 0 && { taken: '2024-07-31T18:05:09', camera: `Camera ${number}` }),
    locations: [{ root: 'disk', path, size: 1000 + number, modified: 5, ...location }],
    description,
    thumbnail: bytesOf(`thumbnail ${number}`),
  };
}

export const madePhotos = (from, to) =>
  Array.from({ length: to - from }, (_, index) => madePhoto(from + index));

export const idsOf = (photos) => photos.map(({ id }) => id);

const hex = (bytes) => Buffer.from(bytes).toString('hex');

/** All that a tab shows, in a form that compares quickly. */
export async function contentOf(tab) {
  const { store, page } = tab;
  const ids = idsOf(await store.read((view) => view.all()));
  const thumbnails = await tab.pictures('thumbnail', ids);
  const notes = store.derived.kinds.some(({ name }) => name === NOTES) ? await tab.derived(NOTES, ids) : [];
  const { keySettings, leftOut, stackChoices, hearts, sites } = page;
  return {
    photos: toEntries(store.mirror.catalogue.filed(ids)).map(({ photo, description, key }, index) => ({
      ...photo,
      description: hex(description),
      key: hex(key),
      thumbnail: hex(thumbnails[index]),
      note: textOf(notes[index]),
      correctedDate: store.view.table(CORRECTED_DATES).get(photo.id),
      takenOff: store.view.table(TAKEN_OFF).get(photo.id),
    })),
    albums: await Promise.all(
      page.albums.map(async ({ id, name, cover }) => ({ name, cover, photos: await tab.albumPhotos(id) })),
    ),
    selection: [...page.selection].sort(),
    ...{ keySettings, leftOut, stackChoices, hearts, sites },
  };
}

export const reopened = async ({ backend }) => contentOf(await openTab({ backend }));

export const backupOf = ({ store }, options = {}) => new Response(writeBackup(store, options)).blob();

const idsIn = (bytes) =>
  Array.from(
    Buffer.from(bytes)
      .toString('latin1')
      .matchAll(/\xff(?=(.{16}))/gs),
    ([, id]) => hex(Buffer.from(id, 'latin1')),
  );

/** Every key and value in the database, as text to search. */
export async function storedText({ name }) {
  const database = await openDB(name);
  const stores = [...database.objectStoreNames].map((name) =>
    Promise.all([database.getAllKeys(name), database.getAll(name)]),
  );
  const records = await Promise.all(stores);
  database.close();
  const packed = await Promise.all(records.flat(2).map((value) => value.blob?.text()));
  // The core keeps ids and hashes as bytes, so those are there as hex digits too.
  const shown = (_, value) => (value instanceof Uint8Array ? [textOf(value), ...idsIn(value)] : value);
  return JSON.stringify([records, packed], shown);
}

/** As in a browser, nothing more can be put, and deleting still works. Returns the way to make room. */
export function fillDisk() {
  const full = vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(() => {
    throw new DOMException('', 'QuotaExceededError');
  });
  onTestFinished(() => full.mockRestore());
  return () => full.mockRestore();
}

export const axis = (number) =>
  Float32Array.from({ length: VECTOR_LENGTH }, (_, at) => Number(at === number));

/** The model's vector of a photo, along one axis. */
export function vectorRecord(number) {
  const record = new Uint8Array(VECTOR_BYTES);
  record[number] = 127;
  new DataView(record.buffer).setFloat32(VECTOR_LENGTH, 1 / 127, true);
  return record;
}
