// Listing, ordering and filing one drop.
import { setTimeout } from 'node:timers/promises';
import { describe, expect, test, vi } from 'vitest';
import { READ_AHEAD } from '../../web/store/import/in-order.ts';
import { HEAD_START } from '../../web/store/import/run.ts';
import { Tally } from '../../web/store/import/tally.ts';
import { sourcesOfFiles } from '../../web/store/import/tree.ts';
import { sidecar, TAKEN, zipOf } from '../support/camera-roll.ts';
import { Disk, follower, photo, roll } from '../support/disk.ts';
import { seeded } from '../support/random.ts';

/** `files` maps paths to contents. `ids` are the names of the library's pictures, in filing order. */
async function importing(files, { library = undefined, times = {}, ...overrides } = {}) {
  const tab = library ?? (await follower());
  const picked = Object.entries(files).map(([path, content]) =>
    Object.assign(new File([content], path.split('/').at(-1), { lastModified: times[path] ?? 2e12 }), {
      webkitRelativePath: path,
    }),
  );
  const counts = await tab.run(sourcesOfFiles(picked), overrides);
  return { ...counts, ids: await tab.pictures(), photos: tab.photos() };
}

const many = (count) =>
  Array.from({ length: count }, (_, index) => [`roll/${index % 7}/${index}.jpg`, photo(index)]);

describe('order', () => {
  test("depends neither on the workers' timing nor on the browser's listing", async () => {
    const orders = [];
    for (const random of [1, 2, 3].map(seeded)) {
      const read = () => setTimeout(random.below(3));
      orders.push((await importing(Object.fromEntries(random.shuffled(many(600))), { read })).ids);
    }
    expect(orders[0]).toHaveLength(600);
    expect(orders).toEqual([orders[0], orders[0], orders[0]]);
  });

  test('is newest first, by the name where an export has renewed the time', async () => {
    const newestFirst = [
      'a/0.jpg',
      'b/PXL_20230102_1.jpg',
      'Photos from 2022/z.jpg',
      'c/9.jpg',
      'c/IMG-20190101-WA1.jpg',
    ];
    const files = Object.fromEntries(newestFirst.toSorted().map((path) => [path, photo(path)]));
    expect((await importing(files, { times: { 'c/9.jpg': Date.UTC(2020, 0) } })).ids).toEqual(newestFirst);
  });

  test('the first photos of a large new folder are filed while it is still listed, and count once', async () => {
    const tab = await follower(new Disk({ ...roll('Big/b', HEAD_START.among), 'Big/b/9.txt': 'hi' }));
    const { node } = tab.disk.dropped('Big');
    const slow = {
      name: 'a',
      children: () =>
        expect
          .poll(() => tab.photos().length, { timeout: 20_000 })
          .toBe(HEAD_START.files - 1)
          .then(() => []),
    };
    const children = async () => [...(await node.children()), slow];
    const counts = await tab.run([{ node: { name: 'Big', children } }]);
    expect(counts).toMatchObject({ added: HEAD_START.among, known: 0, others: 1, incomplete: 0 });
    expect(counts.reads).toHaveLength(HEAD_START.among + 1);
  });

  test('a full library keeps what fits and says so', async () => {
    const tab = await follower(new Disk(roll('Trip', 5)), { limit: 3 });
    await expect(tab.pick('Trip')).rejects.toThrow('at most 3 photos');
    expect(tab.photos()).toHaveLength(3);
  });

  test('a slow file holds back only so many others, and cancelling keeps what was filed', async () => {
    const library = await follower();
    const stop = new AbortController();
    let calls = 0;
    const read = (_, signal) => ++calls === 50 && setTimeout(60_000, null, { signal });
    const running = importing(Object.fromEntries(many(1000)), { library, read, signal: stop.signal });
    await expect.poll(() => calls, { timeout: 20_000 }).toBe(49 + READ_AHEAD);
    stop.abort();
    await expect(running).rejects.toThrow(/abort/);
    expect([library.photos().length, calls]).toEqual([49, 49 + READ_AHEAD]);
  });
});

test('time left follows the recent pace', () => {
  const now = vi.spyOn(performance, 'now');
  const reports = [];
  const tally = new Tally((shown) => reports.push(shown));
  const secondsLeftAt = (second, done) => {
    now.mockReturnValue(1000 * second);
    Object.assign(tally.counts, { total: 1000, done });
    tally.show();
    return reports.at(-1).secondsLeft;
  };
  const told = [secondsLeftAt(0, 0), secondsLeftAt(10, 500), secondsLeftAt(35, 550), secondsLeftAt(60, 600)];
  now.mockRestore();
  expect(told).toEqual([undefined, 10, 225, 200]);
});

describe('what is no photo', () => {
  test('small copies and deleted photos are counted and not filed', async () => {
    const copies = [
      '._a.jpg',
      '@eaDir/a.jpg/SYNOPHOTO_THUMB_XL.jpg',
      '.thumbnails/1.jpg',
      'Cat Previews.lrdata/0/a',
    ];
    copies.push('Photos.photoslibrary/resources/derivatives/0/a.jpeg', 'PRIVATE/M4ROOT/THMBNL/C0001T01.JPG');
    const deleted = ['.trashed-1700000000-IMG_1.jpg', '$RECYCLE.BIN/S-1/$R1.jpg', '.Trashes/501/a.jpg'];
    const kept = ['Photos.photoslibrary/originals/0/a.jpeg', 'Thumbnails/mine.jpg'];
    const files = [...copies, ...deleted, ...kept].map((path) => [`disk/${path}`, photo(path)]);
    const result = await importing({
      ...Object.fromEntries(files),
      'disk/clip': 'film',
      'disk/notes.txt': 'hi',
    });
    expect(result).toMatchObject({ others: 3, keptOut: { previews: 4, bin: deleted.length }, videos: 1 });
    expect([result.ids.toSorted(), result.skipped]).toEqual([kept.toSorted(), {}]);
  });

  test('a bin that is itself dropped is read', async () => {
    expect((await importing({ '#recycle/a.jpg': photo('a') })).ids).toEqual(['a']);
  });

  test('a file that promises photos and gives none is skipped with what to do', async () => {
    const whole = await zipOf({ 'a.jpg': photo('a'), 'inner.zip': 'PK' });
    const { skipped, ids } = await importing({
      'takeout.tgz': '\x1f\x8b',
      '.IMG_1.HEIC.icloud': 'bplist00',
      'outer.zip': whole,
      'unfinished.zip': whole.subarray(0, 60),
      'locked.zip': await zipOf({ 'b.jpg': photo('b') }, { password: 'secret', zipCrypto: true }),
    });
    expect(ids).toEqual(['a']);
    expect(skipped).toEqual({
      'takeout.tgz': expect.stringContaining('Only ZIP'),
      '.IMG_1.HEIC.icloud': expect.stringContaining('iCloud'),
      'outer.zip/inner.zip': expect.stringContaining('within an archive'),
      'unfinished.zip': expect.stringContaining('cut off'),
      'locked.zip/b.jpg': expect.stringContaining('password'),
    });
  });
});

describe('archives', () => {
  test.each([
    ['stored', { level: 0 }],
    ['ZIP64', { zip64: true }],
    ['names in UTF-8 without the flag, as macOS writes them', { useUnicodeFileNames: false }],
  ])('are read like folders: %s', async (_, options) => {
    const { photos } = await importing({ 'x/a.zip': await zipOf({ 'Été/海 😀.jpg': photo('a') }, options) });
    expect(photos.map(({ locations }) => locations[0].path)).toEqual(['x/a.zip/Été/海 😀.jpg']);
  });

  test('a damaged member is skipped, and an oddly named one does not stop the rest', async () => {
    const zip = await zipOf(
      { 'a.jpg': photo('aaaa'), '../b.jpg': photo('b'), '/c.jpg': photo('c') },
      { level: 0 },
    );
    zip.write('x', zip.indexOf('aaaa'));
    const { ids, skipped } = await importing({ 'a.zip': zip });
    expect([ids.toSorted(), Object.keys(skipped)]).toEqual([['b', 'c'], ['a.zip/a.jpg']]);
  });

  test.each([
    ['zeros.jpg', '', 'Its content is not a picture.'],
    ['zeros', '', undefined],
    ['padded.jpg', photo('a'), expect.stringContaining('times its size')],
  ])('a huge empty member is not unpacked: %s', async (name, start, cause) => {
    const zeros = Buffer.alloc(65 << 20);
    zeros.write(start);
    const zip = await zipOf({ [name]: zeros, 'b.jpg': photo('b') });
    const read = async (file) => expect((await file.open()).size).toBeLessThan(1000);
    const { ids, skipped } = await importing({ 'a.zip': zip }, { read });
    expect([ids, skipped[`a.zip/${name}`]]).toEqual([['b'], cause]);
  });

  test.each([0, 6])('a picture without an extension is told by its start, at level %i', async (level) => {
    const random = seeded(1);
    const noise = Array.from({ length: 20_000 }, () => random.below(1e6)).join();
    const zip = await zipOf({ picture: photo('a', { camera: noise }), notes: noise }, { level });
    expect(await importing({ 'a.zip': zip })).toMatchObject({
      ids: ['a'],
      others: 1,
      reads: ['a.zip/picture'],
    });
  });
});

describe("Takeout's dates", () => {
  const long = 'x'.repeat(30);
  const takenOf = async (files) => (await importing(files)).photos.map(({ taken }) => taken);

  test.each([
    ['IMG_1.jpg', 'IMG_1.jpg.json'],
    ['IMG_1.jpg', 'IMG_1.json'],
    ['IMG_1.jpg', 'IMG_1.jpg.supplemental-metadata.json'],
    ['IMG_1(2).jpg', 'IMG_1.jpg.supplemental-metadata(2).json'],
    ['IMG_1-edited.jpg', 'IMG_1.jpg.json'],
    ['IMG_1-bearbeitet(1).jpg', 'IMG_1.jpg(1).json'],
    ['Été-modifié.jpg'.normalize('NFD'), 'Été.jpg.json'],
    [`${long}.jpg`, `${long}.jpg.supplementa.json`],
    [`${long}${'y'.repeat(17)}.jpg`, `${long}${'y'.repeat(16)}.json`],
  ])('%s takes the date of %s', async (name, sidecarName) => {
    expect(await takenOf({ [`a/${name}`]: photo('a'), [`a/${sidecarName}`]: sidecar(TAKEN) })).toEqual([
      TAKEN,
    ]);
  });

  test('a sidecar is found in another archive, however late it is listed', async () => {
    const photos = many(HEAD_START.among).map(([path, content]) => [`unpacked/Takeout/${path}`, content]);
    const { photos: filed } = await importing({
      'takeout-001.zip': await zipOf({ 'Takeout/roll/6/97.jpg.json': sidecar(TAKEN) }),
      ...Object.fromEntries(photos),
    });
    expect(filed.filter(({ taken }) => taken)).toMatchObject([
      { taken: TAKEN, locations: [{ path: 'unpacked/Takeout/roll/6/97.jpg' }] },
    ]);
  });

  test("a photo's own date counts within a time zone, and another's sidecar or other JSON not at all", async () => {
    const own = TAKEN.replace('T18', 'T11');
    expect(await takenOf({ 'a.jpg': photo('a', { taken: own }), 'a.jpg.json': sidecar(TAKEN) })).toEqual([
      own,
    ]);
    expect(await takenOf({ 'a(1).jpg': photo('a'), 'a.jpg.json': sidecar(TAKEN) })).toEqual([undefined]);
    for (const json of [
      '{}',
      '{"photoTakenTime":{"timestamp":"0"}}',
      '{"photoTakenTime":{"timestamp":1e99}}',
    ])
      expect(await takenOf({ 'a.jpg': photo('a'), 'a.jpg.json': json })).toEqual([undefined]);
  });
});

describe('RAW and JPEG', () => {
  const shot = (id, taken = TAKEN, facts = {}) => photo(id, { taken, look: 'beach', ...facts });

  test.each([
    [{ 'a/IMG_1.JPG': shot('jpeg'), 'a/IMG_1.CR3': shot('raw') }, ['jpeg']],
    [{ 'jpeg/IMG_1.jpg': shot('jpeg'), 'raw/IMG_1.NEF': shot('raw') }, ['jpeg']],
    [{ 'P.RAW-01.COVER.jpg': shot('jpeg'), 'P.RAW-02.ORIGINAL.dng': shot('raw') }, ['jpeg']],
    [{ 'a/IMG_1.JPG': shot('jpeg'), 'b/IMG_1.CR3': shot('raw', '2020-01-01T00:00:00') }, ['jpeg', 'raw']],
    [
      {
        'a/IMG_1.JPG': shot('jpeg', TAKEN, { camera: 'Acme One' }),
        'a/IMG_1.DNG': shot('raw', TAKEN, { camera: 'Other' }),
      },
      ['jpeg', 'raw'],
    ],
    [{ 'a/IMG_1.JPG': shot('jpeg'), 'a/IMG_1.DNG': shot('raw', TAKEN, { look: 'forest' }) }, ['jpeg', 'raw']],
    [{ 'a/IMG_1.JPG': shot('jpeg', ''), 'a/IMG_1.DNG': shot('raw') }, ['jpeg']],
    [{ 'a/IMG_1.JPG': shot('jpeg', ''), 'b/IMG_1.DNG': shot('raw') }, ['jpeg', 'raw']],
  ])('%j gives the photos %j', async (files, ids) => {
    expect((await importing(files)).ids).toEqual(ids);
  });

  test('a JPEG joins a RAW file of an earlier drop, also when dropped again; an edit does not', async () => {
    const library = await follower();
    for (const path of ['a/IMG_1.ARW', 'a/IMG_1.JPG', 'IMG_1.JPG'])
      await importing({ [path]: shot(path.slice(-3)) }, { library });
    await importing({ 'b/IMG_1.JPG': shot('edited') }, { library });
    expect(library.paths()).toEqual(['a (2)/IMG_1.JPG + IMG_1.JPG + a/IMG_1.ARW', 'b/IMG_1.JPG']);
  });
});
