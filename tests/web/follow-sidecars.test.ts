// Sidecars that arrive, change and go.
import { describe, expect, test } from 'vitest';
import { restoreBackup } from '../../web/store/backup/restore.ts';
import { sidecar, TAKEN, zipOf } from '../support/camera-roll.ts';
import { Disk, follower, photo, roll } from '../support/disk.ts';
import { backupOf, bytesOf, NOTES, openTab, storedText } from '../support/library.ts';

const xmp = (attributes) =>
  `<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmlns:exif="http://ns.adobe.com/exif/1.0/" xmlns:tiff="http://ns.adobe.com/tiff/1.0/" ${attributes}/></rdf:RDF></x:xmpmeta>`;
const takeout = (more = {}) => JSON.stringify({ ...JSON.parse(sidecar(TAKEN)), ...more });

test('an XMP sidecar that arrives, changes and goes updates its photo, whose file is not read', async () => {
  const tab = await follower(
    new Disk({ ...roll('Trip', 2), 'Trip/a.jpg': photo('a', { taken: TAKEN, rating: 1 }) }),
  );
  await tab.drop('Trip');
  const before = tab.at('Trip/a.jpg');
  for (const rating of [3, 5]) {
    tab.disk.write('Trip/a.xmp', xmp(`xmp:Rating="${rating}" exif:DateTimeOriginal="1985-07-04T12:00:00"`));
    expect(await tab.rescan('Trip')).toMatchObject({ reads: [], updated: 1, known: 2 });
    expect(tab.at('Trip/a.jpg')).toMatchObject({
      rating,
      taken: '1985-07-04T12:00:00',
      takenFrom: 'sidecar',
    });
  }
  tab.disk.remove('Trip/a.xmp');
  await tab.rescan('Trip');
  expect(tab.at('Trip/a.jpg')).toEqual(before);
});

test.each([
  [
    'a sidecar',
    (disk) => disk.write('Trip/0.jpg.xmp', xmp('tiff:Orientation="6"')),
    (disk) => disk.remove('Trip/0.jpg.xmp'),
  ],
  [
    'the file',
    (disk) => disk.editMetadata('Trip/0.jpg', { turn: 6 }),
    (disk) => disk.editMetadata('Trip/0.jpg', { turn: 1 }),
  ],
])('a new orientation in %s remakes all that was derived', async (_, turn, turnBack) => {
  const tab = await follower(new Disk(roll('Trip', 3)));
  await tab.drop('Trip');
  const { id } = tab.at('Trip/0.jpg');
  const upright = tab.store.view.description(id);
  for (const [change, width] of [
    [turn, 300],
    [turnBack, 400],
  ]) {
    await tab.putDerived(NOTES, [{ id, bytes: bytesOf('stale') }]);
    change(tab.disk);
    expect(await tab.rescan('Trip')).toMatchObject({ reads: ['Trip/0.jpg'], updated: 1, known: 2 });
    expect([tab.at('Trip/0.jpg'), await tab.derived(NOTES, [id])]).toMatchObject([
      { id, width },
      [undefined],
    ]);
    expect(tab.store.view.description(id).join() === upright.join()).toBe(width === 400);
  }
  expect((await tab.rescan('Trip')).reads).toEqual([]);
});

describe.each([
  [
    'archives',
    async (number, files) => [`takeout-00${number}.zip`, { [`takeout-00${number}.zip`]: await zipOf(files) }],
  ],
  [
    'unpacked folders',
    async (number, files) => [
      `${number}/Takeout`,
      Object.fromEntries(Object.entries(files).map(([path, it]) => [`${number}/${path}`, it])),
    ],
  ],
])('the parts of an export, as %s', (_, packed) => {
  const inExport = (files) =>
    Object.fromEntries(Object.entries(files).map(([path, it]) => [`Takeout/Google Fotos/${path}`, it]));
  async function parts(options = {}) {
    const photos = {
      'Fotos von 2024/a.jpg': photo('a'),
      'Fotos von 2024/b.jpg': photo('binned'),
      'Fotos von 2024/c.jpg': photo('locked'),
    };
    const sidecars = {
      'Fotos von 2024/a.jpg.json': takeout({ geoData: { latitude: 37.1, longitude: -8.67 } }),
      'Fotos von 2024/b.jpg.json': takeout({ trashed: true }),
      'Fotos von 2024/c.jpg.json': takeout({ inLockedFolder: true }),
    };
    const both = await Promise.all([packed(1, inExport(photos)), packed(2, inExport(sidecars))]);
    const tab = await follower(new Disk({ ...both[0][1], ...both[1][1] }), options);
    return { tab, names: both.map(([name]) => name) };
  }
  const expected = [
    { taken: '2024-07-31T19:05:09', offset: 60, takenFrom: 'takeout', town: 'Portugal/Faro/Lagos' },
  ];

  test.each([
    ['together', [[0, 1]], { keptOut: { bin: 1, locked: 1 }, withdrawn: 0 }],
    ['photos first', [[0], [1]], { withdrawn: 2, updated: 1 }],
    ['sidecars first', [[1], [0]], { keptOut: { bin: 1, locked: 1 }, withdrawn: 0, added: 1 }],
  ])('date their photos and leave the private ones out: %s', async (_, drops, counts) => {
    const { tab, names } = await parts();
    const results = [];
    for (const drop of drops) results.push(await tab.pick(drop.map((at) => names[at])));
    expect([results.at(-1), tab.photos()]).toMatchObject([counts, expected]);
    expect(await tab.pick(names[0])).toMatchObject({ reads: [], keptOut: { bin: 1, locked: 1 }, known: 1 });
    expect([await tab.recentlyRemoved(), tab.photos()]).toMatchObject([[], expected]);
  });

  test('leave no picture of a withdrawn photo in storage', async () => {
    const { name, backend } = await openTab();
    const { tab, names } = await parts({ name, backend });
    await tab.pick(names[0]);
    expect(await storedText(tab)).toContain('"binned"');
    await tab.pick(names[1]);
    expect(await storedText(tab)).not.toMatch(/"binned"|"locked"/);
  });

  test('find their sidecars in a backup', async () => {
    const { tab: old, names } = await parts();
    await old.pick(names[1]);
    const tab = await follower(old.disk);
    await restoreBackup(await backupOf(old), tab.store);
    await tab.pick(names[0]);
    expect(tab.photos()).toMatchObject(expected);
  });

  test('remove nothing from one another, though they hold the same photos', async () => {
    const year = roll('Photos from 2024', 5);
    const album = Object.fromEntries(
      Object.values(year)
        .slice(1)
        .map((it, at) => [`Album/${at}.jpg`, it]),
    );
    const both = await Promise.all([packed(1, inExport(year)), packed(2, inExport(album))]);
    const tab = await follower();
    for (const [name, files] of both) {
      for (const [path, content] of Object.entries(files)) tab.disk.write(path, content, 1e12);
      await tab.pick(name);
    }
    expect([tab.photos().length, (await tab.roots()).length]).toEqual([5, 2]);
  });
});

test('a photo that is binned in Google Photos stays by its file in another folder', async () => {
  const tab = await follower(new Disk({ 'DCIM/a.jpg': photo('a'), 'Takeout/2024/a.jpg': photo('a') }));
  await tab.pick(['DCIM', 'Takeout']);
  tab.disk.write('Takeout/2024/a.jpg.json', takeout({ trashed: true }));
  expect(await tab.pick('Takeout')).toMatchObject({ keptOut: { bin: 1 }, withdrawn: 0, known: 0 });
  expect(tab.paths()).toEqual(['DCIM/a.jpg']);
});

test('a backup names neither a removed photo nor its sidecar, and still keeps it out', async () => {
  const files = { 'Trip/secret.jpg': photo('a'), 'Trip/secret.jpg.json': takeout() };
  const old = await follower(new Disk({ ...roll('Trip', 3), ...files, 'Trip/0.jpg.json': takeout() }));
  await old.pick('Trip');
  const { id } = old.at('Trip/secret.jpg');
  await old.remove([id]);
  for (const step of [() => {}, () => old.removeForGood([id]), () => old.pick('Trip')]) {
    await step();
    const backup = await backupOf(old);
    expect(await backup.text()).not.toContain('secret');
    expect(await backup.text()).toContain('0.jpg.json');
    const tab = await follower(old.disk);
    await restoreBackup(backup, tab.store);
    await tab.pick('Trip');
    expect(tab.paths()).toEqual(['Trip/0.jpg', 'Trip/1.jpg', 'Trip/2.jpg']);
  }
});

test('a loose sidecar finds the one loose photo of its name, which keeps it when it comes again', async () => {
  const tab = await follower(
    new Disk({
      'a.jpg': photo('a'),
      'a.jpg.json': takeout(),
      'x/b.jpg': photo('b'),
      'y/b.jpg': photo('c'),
      'b.jpg.json': takeout(),
    }),
  );
  for (const path of ['a.jpg', 'x/b.jpg', 'y/b.jpg', 'a.jpg.json', 'b.jpg.json', 'a.jpg'])
    await tab.pick(path);
  expect(tab.photos().map(({ taken }) => taken)).toEqual([TAKEN, undefined, undefined]);
});
