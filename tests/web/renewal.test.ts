// Photos whose facts an earlier release read.
import { expect, test } from 'vitest';
import { Browsing } from '../../web/catalogue/browsing.ts';
import { withFilter } from '../../web/catalogue/moves.ts';
import { FACTS_VERSION } from '../../web/catalogue/photo.ts';
import { emptyQuery } from '../../web/catalogue/query.ts';
import { readSidecar } from '../../web/media/sidecars.ts';
import { restoreBackup } from '../../web/store/backup/restore.ts';
import { OTHERS } from '../../web/store/follow/tables.ts';
import { renewalCalls, renewOnOpening } from '../../web/store/upgrades/renewal-calls.ts';
import { albumsIn } from '../support/cases.ts';
import { Disk, follower, photo } from '../support/disk.ts';
import { backupOf } from '../support/library.ts';

const PASSY = 'France/Île-de-France/Paris 16 Passy';
const OLD = {
  'Takeout/Trip/tower.jpg': { position: [48.8584, 2.2945], town: PASSY },
  'Takeout/Trip/cactus.jpg': { position: [31.9545, -112.8011], town: 'Mexico/Sonora/Sonoyta' },
  'Takeout/Trip/beach.jpg': { position: [37.1, -8.674], town: 'Portugal/Faro/Lagos' },
  'Takeout/Trip/scan.jpg': {},
};

/** As version 3 stored it: of the sidecars it knew that they were there, and no more. */
async function oldLibrary() {
  const files = Object.entries(OLD).map(([path, { position }]) => [path, photo(path, { position })]);
  const tab = await follower(
    new Disk({
      ...Object.fromEntries(files),
      'Takeout/Trip/scan.jpg.json': '{"description": "Gran", "favorited": true}',
      'Takeout/Trip/metadata.json': '{"title": "Trip", "access": "protected"}',
    }),
  );
  const sidecars = [...tab.disk.files].filter(([path]) => path.endsWith('.json'));
  for (const [path, { content, modified }] of sidecars)
    tab.disk.write(path, '{}'.padEnd(content.length), modified);
  await tab.drop('Takeout');
  for (const [path, file] of sidecars) tab.disk.files.set(path, file);
  await tab.store.write((draft) => {
    for (const { id } of draft.all())
      draft.amend(id, ({ caption, own, locations: [{ sidecars, ...location }], ...rest }) => ({
        ...rest,
        ...OLD[location.path],
        locations: [location],
        factsVersion: 3,
      }));
    const others = draft.table(OTHERS).get('Takeout');
    draft.table(OTHERS).set(
      'Takeout',
      others.map(([path, { facts, ...other }]) => [path, { ...other, version: 3 }]),
    );
  });
  return tab;
}

const namesIn = (tab, town) => {
  const browsing = new Browsing(tab.store.mirror.catalogue);
  return browsing.tiles(browsing.ids(withFilter(emptyQuery, `town:${town}`), 'all')).map(({ name }) => name);
};

test.each(['opening', 'restoring'])(
  '%s works the towns out again, and an old town still leads to its photos',
  async (how) => {
    const old = await oldLibrary();
    const tab = how === 'opening' ? old : await follower();
    if (how === 'opening') await renewOnOpening(tab.store);
    else await tab.restore(await backupOf(old));
    await expect
      .poll(() => namesIn(tab, 'France/Île-de-France/Paris'), { timeout: 20_000 })
      .toEqual(['tower.jpg']);
    expect(namesIn(tab, 'United States')).toEqual(['cactus.jpg']);
    expect([PASSY, 'Mexico/Sonora/Sonoyta', 'Mexico', 'Spain'].map((town) => namesIn(tab, town))).toEqual([
      ['tower.jpg'],
      ['cactus.jpg'],
      ['cactus.jpg'],
      [],
    ]);
    expect(tab.at('Takeout/Trip/beach.jpg')).not.toHaveProperty('formerTown');
    expect(await renewalCalls(tab.store).countAwaitingFacts()).toBe(4);
  },
);

test('a rescan reads the sidecars again and decodes no picture', async () => {
  const tab = await oldLibrary();
  expect(await tab.rescan('Takeout')).toMatchObject({ reads: [] });
  expect(tab.at('Takeout/Trip/scan.jpg').caption).toBe('Gran');
  expect(albumsIn(tab)).toMatchObject({ Favourites: ['scan.jpg'], Trip: { length: 4 } });
});

test('what is read in the background ends the waiting, and keeps the former towns', async () => {
  const tab = await oldLibrary();
  const calls = renewalCalls(tab.store);
  await (await import('../../web/store/upgrades/renewal.ts')).renewTowns(tab.store);
  const { photos, sidecars } = await calls.awaitingFacts();
  const read = sidecars.map(async ({ path }) => [path, await readSidecar(path, await tab.disk.fileAt(path))]);
  await calls.renewSidecars(new Map(await Promise.all(read)));
  await calls.renewFacts(photos.slice(1).map(({ id }) => [id, { title: 'Read' }]));
  expect(await calls.countAwaitingFacts()).toBe(1);
  await calls.renewFacts([[photos[0].id, { title: 'Read' }]]);
  expect([
    await calls.countAwaitingFacts(),
    await calls.mayAwaitFacts(),
    await calls.awaitingFacts(),
  ]).toEqual([0, false, { photos: [], sidecars: [] }]);
  expect(tab.at('Takeout/Trip/scan.jpg')).toMatchObject({
    title: 'Read',
    caption: 'Gran',
    factsVersion: FACTS_VERSION,
  });
  expect(namesIn(tab, PASSY)).toEqual(['tower.jpg']);
  expect(albumsIn(tab)).toMatchObject({ Favourites: ['scan.jpg'], Trip: { length: 4 } });
});

test('a backup with a wrong fact is refused', async () => {
  for (const wrong of [
    { caption: 7 },
    { people: 'Ada' },
    { offset: 1e9 },
    { faces: [{ left: 2 }] },
    { place: { city: [] } },
  ]) {
    const tab = await follower(new Disk({ 'Trip/a.jpg': photo('a') }));
    await tab.pick('Trip');
    await tab.store.write((draft) => draft.amend(tab.photos()[0].id, (it) => ({ ...it, ...wrong })));
    await expect(restoreBackup(await backupOf(tab), (await follower()).store)).rejects.toThrow(/damaged/);
  }
});

test("a heart of Apple's that the user took away under an earlier release stays away", async () => {
  const tab = await follower(new Disk({ 'Photos/a.jpg': photo('a') }));
  await tab.drop('Photos');
  const sidecars = JSON.stringify([{ kind: 'apple', isFavourite: true }]);
  const [{ id }] = tab.photos();
  await tab.store.write((draft) =>
    draft.amend(id, (it) => ({ ...it, locations: [{ ...it.locations[0], sidecars }], factsVersion: 3 })),
  );
  await renewalCalls(tab.store).renewFacts([[id, {}]]);
  tab.disk.write('Photos/Photo Details.csv', 'imgName,favorite,hidden,deleted\na.jpg,yes,no,no');
  await tab.rescan('Photos');
  expect([tab.photos()[0].locations[0].sidecars, albumsIn(tab)]).toEqual([sidecars, {}]);
});
