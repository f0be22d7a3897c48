// What stays out of a library: bins, snapshots, hidden folders, and what exports mark as binned or hidden.
import { describe, expect, test } from 'vitest';
import { restoreBackup } from '../../web/store/backup/restore.ts';
import { screenLibrary } from '../../web/store/follow/keeping-out.ts';
import { keptOutOf } from '../../web/store/import/kept-out-wording.ts';
import { siteCalls } from '../../web/store/site-calls.ts';
import { sidecar, TAKEN, zipOf } from '../support/camera-roll.ts';
import { Disk, follower, photo, roll } from '../support/disk.ts';
import { backupOf, idsOf } from '../support/library.ts';

const FOLDERS = {
  bin: [
    '.recycle/a',
    'Trash',
    '#recycle',
    '$Recycle.Bin/S-1',
    'RECYCLER',
    '.Trash-1000/files',
    'Papierkorb',
    'Recently Deleted',
    'Set aside by Huetrail',
    'Takeout/Google Photos/Bin',
    'supprimés récemment'.normalize('NFD'),
  ],
  snapshot: [
    '.zfs/snapshot/daily',
    '#snapshot/GMT',
    '@Recently-Snapshot',
    '.stversions',
    '.snapshots/1',
    'a/.picasaoriginals',
  ],
  hidden: ['.private', 'a/.cache/b', '.git'],
  locked: ['Takeout/Google Fotos/Gesperrter Ordner', 'Takeout/Google Photos/Locked Folder'],
  previews: ['A.photoslibrary/resources/renders', 'A.photoslibrary/scopes/syndication/originals', '@eaDir'],
  site: ['huetrail-site/photos', 'huetrail-site (2)/photos'],
};
const ORDINARY = [
  'Trash pickup day',
  'Recycled art',
  'Snapshots',
  'bin',
  'A.photoslibrary/originals/0',
  'Locked Folder',
];

const added = async (files, path = 'Top') => {
  const tab = await follower(new Disk(files));
  return { tab, report: await tab.pick(path) };
};

describe.each([
  [
    'a folder',
    'Top',
    (files) => Object.fromEntries(Object.entries(files).map(([path, it]) => [`Top/${path}`, it])),
  ],
  ['a ZIP', 'Top.zip', async (files) => ({ 'Top.zip': await zipOf(files) })],
])('in %s', (_, top, packed) => {
  test('each kind stays out unread, and is counted with its reason', async () => {
    const files = [...Object.values(FOLDERS).flat(), ...ORDINARY].map((it) => [`${it}/a.jpg`, photo(it)]);
    const marked = {
      'Bills/.nomedia': '',
      'Bills/Old/a.jpg': photo('bill'),
      'www/.huetrail-site': '',
      'www/photos/a.jpg': photo('site'),
      '.secret.jpg': photo('secret'),
    };
    const { tab, report } = await added(await packed({ ...Object.fromEntries(files), ...marked }), top);
    expect((await tab.pictures()).sort()).toEqual(ORDINARY.toSorted());
    expect(report.reads).toHaveLength(ORDINARY.length);
    const counts = Object.fromEntries(
      Object.entries(FOLDERS).map(([reason, { length }]) => [reason, length]),
    );
    expect(report.keptOut).toEqual({ ...counts, nomedia: 1, site: 3, hidden: 4 });
    expect(keptOutOf(report)).toContain('Left out: 30 files (11 binned, 2 hidden or locked');
  });
});

test.each(['.recycle', 'Trash', '.private', 'Bills', '#snapshot'])(
  '%s comes in when it is added by itself, and stays',
  async (name) => {
    const { tab } = await added({
      ...roll('Top', 2),
      ...roll(`Top/${name}`, 2),
      [`Top/${name}/.nomedia`]: '',
    });
    for (const way of ['pick', 'drop']) {
      await tab[way](`Top/${name}`);
      await tab[way]('Top');
      await screenLibrary(tab.store);
      expect(tab.photos()).toHaveLength(4);
    }
  },
);

test('Takeout’s bin comes in by itself although its sidecars say so', async () => {
  const files = { 'Takeout/Trash/a.jpg': photo('a'), 'Takeout/Trash/a.jpg.json': '{"trashed": true}' };
  expect((await added(files, 'Takeout')).tab.paths()).toEqual([]);
  expect((await added(files, 'Takeout/Trash')).tab.paths()).toEqual(['Trash/a.jpg']);
});

test('a bin that refuses to be listed leaves the import complete', async () => {
  const tab = await follower(new Disk({ ...roll('Top', 2), ...roll('Top/.Trashes', 1) }));
  tab.disk.locked.add('Top/.Trashes');
  expect(await tab.drop('Top')).toMatchObject({ added: 2, incomplete: 0, skipped: {} });
});

test('a folder that gains a .nomedia file leaves, and returns with its albums when it loses it', async () => {
  const { tab } = await added({ ...roll('Top', 3), ...roll('Top/Bills', 2) });
  const ids = [tab.at('Top/Bills/0.jpg').id];
  const album = await tab.createAlbum('Tax', ids);
  tab.disk.write('Top/Bills/.nomedia', '');
  expect([(await tab.pick('Top')).withdrawn, tab.photos().length]).toEqual([2, 3]);
  tab.disk.remove('Top/Bills/.nomedia');
  await tab.pick('Top');
  expect(await tab.albumPhotos(album)).toEqual(ids);
});

describe('a Takeout sidecar', () => {
  const binned = JSON.stringify({ title: 'a.jpg', ...JSON.parse(sidecar(TAKEN)), trashed: true });

  test('keeps its photo out wherever it is cut off', async () => {
    const files = Array.from(binned, (_, end) => [
      [`Top/${end}.jpg`, photo(`${end}`)],
      [`Top/${end}.jpg.json`, binned.slice(0, end)],
    ]);
    const { tab, report } = await added(Object.fromEntries(files.flat()));
    expect([tab.paths(), report.reads]).toEqual([[], []]);
    expect(report.skipped['Top/20.jpg']).toContain('held back: “20.jpg.json” is cut off');
  });

  test('that is mended lets its photo in', async () => {
    const { tab } = await added({ ...roll('Top', 2), 'Top/0.jpg.json': '{"title' });
    tab.disk.write('Top/0.jpg.json', sidecar(TAKEN));
    expect(await tab.pick('Top')).toMatchObject({ added: 1, skipped: {} });
  });

  const long = 'A very long name that a person has typed for a photo';
  test.each([
    [`${long}.jpg`, `${long}.jpg.json`],
    [`${long}.jpg`, `${long}.jpg.supplemental-metadata.json`],
    [`${long}.jpg`, `${long.slice(0, 47)}.json`],
    [`${long}(1).jpg`, `${long}.jpg.supplemental-metadata(1).json`],
    [`${long}-edited.jpg`, `${long}.jpg.supplemental-metadata.json`],
    ['PXL_20210705_043015417.MP.jpg', 'PXL_20210705_043015417.MP.jpg.supplemental-metadata.json'],
  ])('is found for %s as %s', async (name, sidecarName) => {
    const { report } = await added({ [`Top/${name}`]: photo('a'), [`Top/${sidecarName}`]: binned });
    expect(report).toMatchObject({ added: 0, keptOut: { bin: 1 } });
  });

  test.each([
    ['a.jpg.json', '{"photoTakenTime": {"timestamp": {"toString": 1}}}'],
    ['a.jpg.json', `{"photoTakenTime": {"timestamp": ${'['.repeat(1e5)}${']'.repeat(1e5)}}}`],
    ['a.jpg.json', `{"geoData": {"latitude": {"valueOf": 1, "toString": 1}}}`],
    ['a.jpg.json', '['.repeat(1e6)],
    ['a.jpg.json', '\0'.repeat(500)],
  ])('that is hostile costs only its photo, and is named: %#', async (name, text) => {
    const { tab, report } = await added({
      ...roll('Top', 2),
      'Top/a.jpg': photo('a'),
      [`Top/${name}`]: text,
    });
    expect([tab.photos().length, report.skipped['Top/a.jpg']]).toEqual([2, expect.stringContaining(name)]);
  });
});

test('a deeply nested XMP sidecar does not stop the import', async () => {
  const text = `<x:xmpmeta xmlns:x="adobe:ns:meta/">${'<rdf:Description>'.repeat(30_000)}`;
  const { tab } = await added({ ...roll('Top', 2), 'Top/0.jpg.xmp': text });
  expect(tab.photos()).toHaveLength(2);
});

describe('Apple’s list', () => {
  const HEAD = 'imgName,fileChecksum,favorite,hidden,deleted,originalCreationDate,viewCount,importDate';
  const row = (name, flags) => `${name},A0,${flags},"Saturday March 10,2018 11:40 AM GMT",0,"x"`;
  const list = [HEAD, row('a.JPG', 'yes,no,no'), row('b.JPG', 'no,yes,no'), row('c.JPG', 'no,no,yes')].join(
    '\n',
  );
  const photos = (folder) =>
    Object.fromEntries(['a', 'b', 'c', 'b(1)'].map((it) => [`${folder}/${it}.JPG`, photo(it)]));

  test.each([
    ['as Apple writes it', list],
    [
      'saved by a spreadsheet',
      `\uFEFF${list.replace(/,(?!2018)/g, ';').replaceAll('\n', '\r\n')}\r\n;;;\r\n`,
    ],
    ['in UTF-16 under a title', Buffer.from(`\uFEFFMy photos\n\n${list}`, 'utf16le')],
  ])('%s keeps out what is hidden or deleted, and gives a heart once', async (_, text) => {
    const { tab, report } = await added({ ...photos('Top'), 'Top/Photo Details-1.csv': text });
    expect([tab.paths(), report.keptOut]).toEqual([['Top/a.JPG'], { bin: 1, locked: 2 }]);
    expect(tab.page.hearts).toEqual(idsOf(tab.photos()));
    await tab.takeOutOfAlbum('favourites', tab.page.hearts);
    await tab.run([{ ...tab.disk.picked('Top'), rereads: true }]);
    expect(tab.page.hearts).toEqual([]);
  });

  test('lets out no hidden photo wherever it is cut off', async () => {
    const lineEnds = [...list.matchAll(/\n/g)].flatMap(({ index }) => [index - 1, index, index + 1]);
    for (let end = 0; end < list.length; end += 7) {
      // Cut between two rows, it is a whole list of fewer photos.
      if (lineEnds.includes(end)) continue;
      const { tab } = await added({ ...photos('Top'), 'Top/Photo Details.csv': list.slice(0, end) });
      expect(
        tab.paths().filter((path) => path !== 'Top/a.JPG'),
        `cut at ${end}`,
      ).toEqual([]);
    }
  });

  test('counts for the photos of another part', async () => {
    const part = (number) => `iCloud Photos Part ${number} of 2`;
    const files = { ...photos(`${part(1)}/Photos`), [`${part(2)}/Photos/Photo Details.csv`]: list };
    for (const drops of [[[1, 2]], [[1], [2]], [[2], [1]]]) {
      const tab = await follower(new Disk(files));
      for (const drop of drops) await tab.pick(drop.map(part));
      expect(await tab.pictures()).toEqual(['a']);
    }
  });
});

describe('a library of an earlier release', () => {
  /** It holds the three photos of Top, a copy in a snapshot, a binned photo and a marked one. */
  async function released() {
    const files = {
      ...roll('Top', 3),
      'Top/x/a.jpg': photo('binned'),
      'Top/Bills/a.jpg': photo('bill'),
      'Top/Bills/y': '',
    };
    const tab = await follower(new Disk({ ...files, 'Top/z/0.jpg': files['Top/0.jpg'] }));
    await tab.pick('Top');
    const renamed = (value) =>
      JSON.parse(
        JSON.stringify(value)
          .replace('/x/', '/.recycle/')
          .replace('/z/', '/.zfs/')
          .replace('/y"', '/.nomedia"'),
      );
    await tab.store.write((draft) => {
      for (const { id } of draft.all()) draft.amend(id, (it) => ({ ...renamed(it), factsVersion: 2 }));
      const others = draft.table({ name: 'others' });
      others.set('Top', renamed(others.get('Top')));
    });
    for (const [from, to] of [
      ['x', '.recycle'],
      ['z', '.zfs'],
      ['Bills/y', 'Bills/.nomedia'],
    ])
      tab.disk.move(`Top/${from}`, `Top/${to}`);
    return tab;
  }
  const ORDINARY_PATHS = [0, 1, 2].map((at) => `Top/${at}.jpg`);

  test('stops showing such photos, says so, and takes back those that the user wants, for good', async () => {
    const tab = await released();
    const ids = [tab.at('Top/.recycle/a.jpg').id, tab.at('Top/Bills/a.jpg').id];
    const album = await tab.createAlbum('Found', ids);
    await screenLibrary(tab.store);
    expect([tab.paths(), await tab.reminders()]).toEqual([ORDINARY_PATHS, { withdrawn: 2, unfinished: [] }]);
    expect(await tab.recentlyRemoved()).toMatchObject([{ isKeptOut: true }, { isKeptOut: true }]);
    await tab.bringBack(ids);
    for (const way of ['pick', 'drop']) await tab[way]('Top');
    expect(await tab.albumPhotos(album)).toEqual(ids);
    const other = await follower(tab.disk);
    await restoreBackup(await backupOf(tab), other.store);
    expect(other.paths()).toEqual(tab.paths());
  });

  /** These sidecars came with the photos, and that release made this of them. */
  async function releasedWith(sidecars) {
    const names = ['a.jpg', 'cut.jpg', `${'long'.repeat(12)}.jpg`];
    const files = Object.fromEntries(names.map((name) => [`Top/${name}`, photo(name)]));
    const tab = await follower(new Disk({ ...files, 'Top/Other/a.jpg': photo('other') }));
    await tab.pick('Top');
    await tab.store.write((draft) => {
      for (const { id } of draft.all()) draft.amend(id, (it) => ({ ...it, factsVersion: 2 }));
      const rows = Object.entries(sidecars).map(([name, it]) => [
        `/${name}`,
        { size: 9, modified: 1, ...it },
      ]);
      draft.table({ name: 'others' }).set('Top', rows);
    });
    return tab;
  }

  test('stops showing a photo whose sidecar is cut off, or has a long name and says binned', async () => {
    const tab = await releasedWith({
      'cut.jpg.json': { kind: 'sidecar' },
      'metadata.json': { kind: 'sidecar' },
      [`${'long'.repeat(12)}.jpg.json`]: { kind: 'sidecar', facts: { kind: 'takeout', hidden: true } },
    });
    await screenLibrary(tab.store);
    expect([tab.paths(), (await tab.reminders()).withdrawn]).toEqual([['Top/Other/a.jpg', 'Top/a.jpg'], 2]);
  });

  test.each([
    ['Photo Details.csv', 3],
    ['a.jpg.pp3', 1],
    ['Budget.csv', 0],
  ])('publishes no photo that %s may speak of, until a rescan', async (name, count) => {
    const tab = await releasedWith({ [name]: { kind: 'other' } });
    const holds = async () => [...(await siteCalls(tab.store).holds()).values()];
    expect(await holds()).toEqual(Array(count).fill(['unread']));
    await tab.pick('Top');
    expect(await holds()).toEqual([]);
  });

  test('does not bring them in through its backup', async () => {
    const tab = await follower();
    expect(await restoreBackup(await backupOf(await released()), tab.store)).toMatchObject({ added: 3 });
    expect([tab.paths(), (await tab.reminders()).withdrawn]).toEqual([ORDINARY_PATHS, 2]);
  });
});
