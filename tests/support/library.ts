// The library's worker code, run under Node on an IndexedDB in memory.
import 'fake-indexeddb/auto';
import { createHash, randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { Catalogue } from '../../web/catalogue/catalogue.ts';
import { openDatabase } from '../../web/store/database.ts';
import { Mirror } from '../../web/store/mirror.ts';
import { libraryService } from '../../web/store/service.ts';
import { Store } from '../../web/store/store.ts';
import { seeded } from './random.ts';

const wasmBinary = readFileSync(new URL('../../build/wasm/catalogue.wasm', import.meta.url));

/** A tab that hears nothing from the others, so it learns of their writes only as it reads or writes. */
export async function openTab({ name = randomUUID(), limit = undefined } = {}) {
  const mirror = new Mirror(await Catalogue.create({ wasmBinary }));
  const store = new Store(name, mirror, { changed() {}, wrote() {} });
  await store.refresh();
  return { ...libraryService(store, limit), name, store };
}

/** The same number always gives the same photo. Many of its memberships lie between the thresholds. */
export function madePhoto(number, place = {}) {
  const random = seeded(number + 1);
  const description = new Uint8Array(236);
  for (let label = 0; label < 12; label++) description[label * 14] = random.below(140);
  const path = `Trip/Day ${number % 3}/${number}.jpg`;
  return {
    id: createHash('md5').update(String(number)).digest('hex'),
    width: 400 + number,
    height: 300,
    ...(number % 2 === 0 && { taken: '2024-07-31T18:05:09', camera: `Camera ${number}` }),
    locations: [{ root: 'named', path, size: 1000 + number, modified: 5, ...place }],
    description,
    thumbnail: new TextEncoder().encode(`thumbnail ${number}`),
  };
}

export const madePhotos = (from, to) =>
  Array.from({ length: to - from }, (_, index) => madePhoto(from + index));

export const idsOf = (photos) => photos.map(({ id }) => id);

const hex = (bytes) => Buffer.from(bytes).toString('hex');

/** All that a tab has, in a form that compares quickly. */
export async function contentOf(tab) {
  const { photos, descriptions, keys } = await tab.filed();
  const thumbnails = await tab.thumbnails(idsOf(photos));
  const { keySettings, leftOut, albums, selection } = tab.store.mirror.state;
  return {
    photos: photos.map((photo, index) => ({
      ...photo,
      description: hex(descriptions.subarray(index * 236, (index + 1) * 236)),
      key: hex(keys.subarray(index * 22, (index + 1) * 22)),
      thumbnail: hex(thumbnails[index]),
    })),
    keySettings,
    leftOut,
    albums,
    selection,
  };
}

/** Every key and value in the database, as text to search. */
export async function storedText({ name }) {
  const database = await openDatabase(name);
  const stores = [...database.objectStoreNames].map((name) =>
    Promise.all([database.getAllKeys(name), database.getAll(name)]),
  );
  return JSON.stringify(await Promise.all(stores), (_, value) =>
    value instanceof Uint8Array ? new TextDecoder().decode(value) : value,
  );
}
