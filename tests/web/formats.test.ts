// The two fixtures hold one library, as the first release wrote it. They are never made again.
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { openDB } from 'idb';
import { expect, test } from 'vitest';
import { Browsing } from '../../web/catalogue/browsing.ts';
import { nameOf } from '../../web/catalogue/photo.ts';
import { restoreBackup } from '../../web/store/backup/restore.ts';
import { contentOf, madePhoto, openTab } from '../support/library.ts';

const fixture = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url));
const stores = JSON.parse(fixture('library-v1.json'), (_, value) =>
  value?.base64 ? new Uint8Array(Buffer.from(value.base64, 'base64')) : value,
);

/** Laid out by the fixture alone, with none of today's code. */
async function storedLibrary() {
  const name = randomUUID();
  const upgrade = (database) => {
    for (const [storeName, { keyPath, indexes, records }] of Object.entries(stores)) {
      const store = database.createObjectStore(storeName, { keyPath });
      for (const index of indexes) store.createIndex(...index);
      for (const [key, value] of records) store.put(value, keyPath ? undefined : key);
    }
  };
  (await openDB(name, 1, { upgrade })).close();
  return openTab({ name });
}

async function restoredLibrary() {
  const tab = await openTab();
  await restoreBackup(new Blob([fixture('library-v1.huetrail')]), tab);
  return tab;
}

test.each([
  ['stored library', storedLibrary],
  ['backup', restoredLibrary],
])('a version 1 %s opens whole, and means what it meant', async (_, open) => {
  const tab = await open();
  const { photos, ...lists } = await contentOf(tab);
  const [, , night, meadow] = photos;
  expect(photos.map(nameOf)).toEqual(['café 🌄 #1.jpg', 'blank.png', 'night.jpg', 'meadow.jpg']);
  expect(meadow).toMatchObject({
    width: 64,
    height: 48,
    taken: '2024-07-31T18:05:09',
    camera: 'Acme One',
    locations: ['Day 1', 'Best'].map((folder) => ({
      path: `Trip/${folder}/meadow.jpg`,
      modified: 1722449109000,
    })),
  });
  expect(lists).toEqual({
    keySettings: { rule: 'midpoint', low: 0.25, high: 0.4 },
    leftOut: ['Trip/Screenshots'],
    albums: [{ name: 'Best', photos: [meadow.id, night.id] }],
    selection: [meadow.id],
  });

  const [[, { descriptions, keys }]] = stores.chunks.records;
  const thumbnails = new Map(stores.thumbnails.records.map(([[, id], bytes]) => [id, bytes]));
  expect(await tab.filed()).toMatchObject({ descriptions, keys });
  for (const { id } of photos) expect(await tab.thumbnails([id])).toEqual([thumbnails.get(id)]);
  const labels = new Browsing(tab.store.mirror.catalogue).details(meadow.id).labels.map(({ label }) => label);
  expect(labels).toEqual(
    expect.arrayContaining([
      'top:vivid-bright-blue',
      'bottom:vivid-bright-green',
      'centre:vivid-bright-red',
      'orientation:landscape',
    ]),
  );

  await tab.add([madePhoto(1)]);
  expect((await contentOf(await openTab(tab))).photos.slice(0, -1)).toEqual(photos);
});
