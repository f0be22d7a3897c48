// The hearts and albums of Takeout and of Apple's export.
import { expect, test } from 'vitest';
import { FAVOURITES } from '../../web/catalogue/query.ts';
import { restoreBackup } from '../../web/store/backup/restore.ts';
import { ALBUMS } from '../../web/store/schema.ts';
import { idForName } from '../../web/store/work/taking-in.ts';
import { albumsIn } from '../support/cases.ts';
import { Disk, follower, photo } from '../support/disk.ts';
import { backupOf } from '../support/library.ts';

const IN = 'Takeout/Google Photos';
const liked = (more = {}) => JSON.stringify({ title: 'a.jpg', favorited: true, ...more });
const album = (title) => JSON.stringify({ title, access: 'protected', date: { timestamp: '1' } });
const takeout = () =>
  new Disk({
    [`${IN}/Lakes_/a.jpg`]: photo('a'),
    [`${IN}/Lakes_/a.jpg.json`]: liked(),
    [`${IN}/Lakes_/b.jpg`]: photo('b'),
    [`${IN}/Lakes_/metadata.json`]: album('Lakes?'),
    [`${IN}/Photos from 2021/c.jpg`]: photo('c'),
    [`${IN}/Photos from 2021/metadata.json`]: album('Photos from 2021'),
  });
const LAKES = idForName('Lakes?');

test('what the user changes afterwards outlasts rescans, new sidecars, edits of metadata and a backup', async () => {
  const tab = await follower(takeout());
  await tab.drop('Takeout');
  expect(albumsIn(tab)).toEqual({
    Favourites: ['a.jpg'],
    'Lakes?': expect.arrayContaining(['a.jpg', 'b.jpg']),
  });
  const b = tab.at(`${IN}/Lakes_/b.jpg`).id;
  await tab.store.write((draft) => {
    draft.table(ALBUMS).set(FAVOURITES, { name: 'Favourites', photos: [] });
    draft.table(ALBUMS).set(LAKES, { name: 'Ponds', photos: [b] });
  });
  tab.disk.remove(`${IN}/Lakes_/a.jpg.json`);
  await tab.rescan('Takeout');
  tab.disk.writeAll({
    [`${IN}/Lakes_/a.jpg`]: photo('a', { rating: 3 }),
    [`${IN}/Lakes_/a.jpg.json`]: liked({ description: 'New' }),
    [`${IN}/Lakes_/d.jpg`]: photo('d'),
  });
  await tab.rescan('Takeout');
  const expected = { Favourites: [], Ponds: ['b.jpg', 'd.jpg'] };
  expect(albumsIn(tab)).toEqual(expected);

  const other = await follower(tab.disk);
  await restoreBackup(await backupOf(tab), other.store);
  await other.pick('Takeout');
  expect({ Favourites: [], ...albumsIn(other) }).toEqual(expected);
});

test('a deleted album stays deleted', async () => {
  const tab = await follower(takeout());
  await tab.drop('Takeout');
  await tab.deleteAlbum(LAKES);
  tab.disk.write(`${IN}/Lakes_/d.jpg`, photo('d'));
  await tab.rescan('Takeout');
  expect(Object.keys(albumsIn(tab))).toEqual(['Favourites']);
});

test.each([
  [1, 2],
  [2, 1],
])('an album is whole whichever part of the export comes first: %i', async (...order) => {
  const tab = await follower(
    new Disk({
      'takeout-1/Takeout/Google Fotos/Seen/a.jpg': photo('a'),
      'takeout-1/Takeout/Google Fotos/Kaputt/b.jpg': photo('b'),
      'takeout-1/Takeout/Google Fotos/Kaputt/Metadaten.json': '{"title": "Ka',
      'takeout-2/Takeout/Google Fotos/Seen/Metadaten.json': JSON.stringify({
        albumData: { title: 'Seen & Flüsse' },
      }),
    }),
  );
  for (const part of order) await tab.pick(`takeout-${part}`);
  expect([tab.photos().length, albumsIn(tab)]).toEqual([2, { 'Seen & Flüsse': ['a.jpg'] }]);
});

test("Apple's lists are albums, and other programs' files are not", async () => {
  const tab = await follower(
    new Disk({
      'Both/iCloud Photos Part 1 of 2/Albums/Zoo, 2019.csv': '\uFEFFImages\r\nIMG_1.HEIC\r\nIMG_3.MOV\r\n',
      'Both/iCloud Photos Part 1 of 2/Albums/Favorites.csv': 'Images\nIMG_2.JPG\n',
      'Both/iCloud Photos Part 1 of 2/Memories/Spring.csv': 'imageName\nIMG_2.JPG\n',
      'Both/iCloud Photos Part 2 of 2/Photos/IMG_1.HEIC': photo('a'),
      'Both/iCloud Photos Part 2 of 2/Photos/IMG_2.JPG': photo('b'),
      'Both/Book/IMG_1.HEIC': photo('c'),
      'Both/Book/metadata.json': '{"title": "A book"}',
    }),
  );
  await tab.pick('Both');
  expect(albumsIn(tab)).toEqual({ 'Zoo, 2019': ['IMG_1.HEIC'], Favourites: ['IMG_2.JPG'] });
});
