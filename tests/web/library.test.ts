import { afterEach, describe, expect, test, vi } from 'vitest';
import { openDatabase } from '../../web/store/database.ts';
import { sweep } from '../../web/store/removal.ts';
import { contentOf, idsOf, madePhoto, madePhotos, openTab, storedText } from '../support/library.ts';
import { seeded } from '../support/random.ts';

const strict = { rule: 'constant', low: 0.45, high: 0.45 };
const placesOf = async (tab) => (await tab.filed()).photos.map(({ locations }) => locations);
const reopened = async ({ name }) => contentOf(await openTab({ name }));

async function tabWith(photos, options = {}) {
  const tab = await openTab(options);
  await tab.add(photos);
  return tab;
}

afterEach(() => vi.restoreAllMocks());

describe('filing', () => {
  test('gives the same library whatever the batches, across chunks and reopening', async () => {
    const photos = madePhotos(0, 600);
    const whole = await contentOf(await tabWith(photos));
    const { name } = await openTab();
    for (let start = 0; start < photos.length; start += 97)
      await tabWith(photos.slice(start, start + 97), { name });
    expect(await reopened({ name })).toEqual(whole);
    expect(idsOf(whole.photos)).toEqual(idsOf(photos));
  });

  test('makes one photo of the same bytes in several places, in one batch or two', async () => {
    const [a, b, c] = ['A/1.jpg', 'B/1.jpg', 'C/1.jpg'].map((path) => madePhoto(1, { path }));
    const tab = await openTab();
    expect([await tab.add([a, b]), await tab.add([c, a])]).toEqual([1, 0]);
    expect(await placesOf(tab)).toEqual([[a, b, c].flatMap(({ locations }) => locations)]);
  });

  test('fills the library to its limit and then refuses, but still notes new places', async () => {
    const tab = await openTab({ limit: 5 });
    await expect(tab.add(madePhotos(0, 8))).rejects.toThrow('A library holds at most 5 photos');
    expect(await tab.add([madePhoto(0, { path: 'Copy/0.jpg' })])).toBe(0);
    expect((await placesOf(tab)).map(({ length }) => length)).toEqual([2, 1, 1, 1, 1]);
  });

  test('rebuilds the keys that a fresh import under the new rule gives', async () => {
    const tab = await tabWith(madePhotos(0, 300));
    const before = await contentOf(tab);
    const fresh = await openTab();
    await Promise.all([tab.rekey(strict), fresh.rekey(strict)]);
    await fresh.add(madePhotos(0, 300));
    expect(await reopened(tab)).toEqual(await contentOf(fresh));
    expect((await contentOf(tab)).photos).not.toEqual(before.photos);
    await tab.rekey(before.keySettings);
    expect(await reopened(tab)).toEqual(before);
  });

  test.each([
    ['an import', (tab) => tab.add(madePhotos(20, 30))],
    ['a rebuild', (tab) => tab.rekey(strict)],
    ['a removal', (tab) => tab.remove({ folder: 'Trip/Day 1' })],
  ])('%s that runs out of room changes nothing, on disk or in memory', async (_, change) => {
    const tab = await tabWith(madePhotos(0, 20));
    const [before, stored] = [await contentOf(tab), await storedText(tab)];
    const { put } = IDBObjectStore.prototype;
    vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(function (...record) {
      if (this.name === 'chunks') throw new DOMException('', 'QuotaExceededError');
      return put.apply(this, record);
    });
    await expect(change(tab)).rejects.toThrow('no more room');
    expect([await contentOf(tab), await storedText(tab)]).toEqual([before, stored]);
  });
});

describe('recognising files', () => {
  test.each([
    ['the same handle', 'disk', {}, true],
    ['a folder without a handle', 'disk', { root: 'named' }, false],
    ['a handle for a folder that had none', 'named', { root: 'disk' }, false],
    ['another handle', 'disk', { root: 'card' }, undefined],
    ['another size', 'disk', { size: 1 }, undefined],
    ['another time', 'disk', { modified: 6 }, undefined],
    ['another path', 'disk', { path: 'Trip/other.jpg' }, undefined],
    ['a loose file', '', {}, undefined],
  ])('%s', async (_, root, difference, sure) => {
    const photo = madePhoto(1, { root });
    const tab = await tabWith([photo]);
    const [recognition] = await tab.recognise([{ ...photo.locations[0], ...difference }]);
    expect(recognition).toEqual(sure === undefined ? undefined : { id: photo.id, sure });
  });

  test('follows additions and removals', async () => {
    const photo = madePhoto(1);
    const tab = await openTab();
    const known = async () => Boolean((await tab.recognise(photo.locations))[0]);
    expect(await known()).toBe(false);
    await tab.add([photo]);
    expect(await known()).toBe(true);
    await tab.remove({ photos: [photo.id] });
    expect(await known()).toBe(false);
  });
});

describe('removal', () => {
  async function sweepOnOpening(tab) {
    const { store } = await openTab(tab);
    await sweep(store, store.mirror.state.removal.id);
  }

  async function furnished() {
    const secret = madePhoto(1000, { root: 'secret-root', path: 'Secret/secret.jpg' });
    const tab = await tabWith([...madePhotos(0, 150), secret, ...madePhotos(150, 300)]);
    await (await openDatabase(tab.name)).put('handles', { name: 'Secret' }, 'secret-root');
    await tab.addToAlbum('Best', [secret.id, madePhoto(7).id]);
    await tab.select([madePhoto(8).id, secret.id]);
    await tab.setLeftOut(['Secret', 'Trip/Day 2']);
    return { tab, secret, before: await contentOf(tab) };
  }

  test.each([
    ['its time is up', (tab) => tab.settleRemoval('keep')],
    ['the tab is closed first', sweepOnOpening],
    ['another follows', (tab) => tab.remove({ photos: [] })],
  ])('leaves no trace when %s, and other photos keep their keys', async (_, finish) => {
    const { tab, secret, before } = await furnished();
    const traces = new RegExp(`secret|${secret.id}|thumbnail 1000|Camera 1000`, 'i');
    expect(await storedText(tab)).toMatch(traces);
    expect(await tab.remove({ folder: 'Secret' })).toBe(1);
    await finish(tab);
    expect(await storedText(tab)).not.toMatch(traces);
    const after = await reopened(tab);
    expect(after.photos).toEqual(before.photos.filter(({ id }) => id !== secret.id));
    expect(after.leftOut).toEqual(['Trip/Day 2']);
  });

  test('is undone exactly: order, keys, thumbnails, albums and selection', async () => {
    const { tab, secret, before } = await furnished();
    await tab.remove({ photos: [secret.id, ...idsOf(madePhotos(5, 290).filter((_, index) => index % 3))] });
    await tab.settleRemoval('undo');
    expect(await contentOf(tab)).toEqual(before);
    expect(await reopened(tab)).toEqual(before);
  });

  test('of a folder spares a photo that also lies elsewhere, and a folder with a longer name', async () => {
    const photos = [
      [1, 'A/1.jpg'],
      [1, 'B/1.jpg'],
      [2, 'A/2.jpg'],
      [3, 'AB/3.jpg'],
    ];
    const tab = await tabWith(photos.map(([number, path]) => madePhoto(number, { path })));
    expect(await tab.remove({ folder: 'A' })).toBe(1);
    expect((await placesOf(tab)).flat().map(({ path }) => path)).toEqual(['B/1.jpg', 'AB/3.jpg']);
  });

  test('that another tab has made final says so rather than bring back photos without thumbnails', async () => {
    const tab = await tabWith(madePhotos(0, 3));
    await tab.remove({ folder: 'Trip' });
    await sweepOnOpening(tab);
    await expect(tab.settleRemoval('undo')).rejects.toThrow('can no longer be undone');
  });

  test('of everything leaves nothing, and another tab does not write the old photos back', async () => {
    const { tab } = await furnished();
    const stale = await openTab(tab);
    await tab.clear();
    expect(await storedText(tab)).not.toMatch(/Trip|Secret|Best|thumbnail|[0-9a-f]{32}/);
    await stale.add([madePhoto(5)]);
    expect(idsOf((await reopened(tab)).photos)).toEqual([madePhoto(5).id]);
  });
});

test('an edited file takes its photo’s place in albums, but another shot of the same name does not', async () => {
  const photos = [0, 2, 4, 5].map((number) => madePhoto(number));
  const [first, second, edited, otherShot] = idsOf(photos);
  const tab = await tabWith(photos);
  await tab.addToAlbum('Best', [first, second]);
  await tab.passOn(
    new Map([
      [first, edited],
      [second, otherShot],
    ]),
  );
  await tab.remove({ photos: [first, second] });
  expect((await reopened(tab)).albums).toEqual([{ name: 'Best', photos: [edited] }]);
});

test('counts each photo once in every folder above it', async () => {
  const places = [
    [1, 'A/x/1.jpg'],
    [1, 'A/y/1.jpg'],
    [2, 'A/x/2.jpg'],
    [3, 'loose.jpg'],
  ];
  const tab = await tabWith(places.map(([number, path]) => madePhoto(number, { path })));
  const outline = (folders) =>
    folders.flatMap(({ path, count, children }) => [`${path} ${count}`, ...outline(children)]);
  expect(outline(tab.folders())).toEqual([' 1', 'A 2', 'A/x 2', 'A/y 1']);
});

test('a tab follows a photo that another removed and added again', async () => {
  const tab = await tabWith(madePhotos(0, 3));
  const other = await openTab(tab);
  await tab.remove({ photos: [madePhoto(1).id] });
  await tab.add([madePhoto(3), madePhoto(1)]);
  expect(await contentOf(other)).toEqual(await contentOf(tab));
});

test.each([1, 2, 3])(
  'two tabs that write at once, at random, agree with a plain set (seed %i)',
  async (seed) => {
    const random = seeded(seed);
    const first = await openTab();
    const tabs = [first, await openTab(first)];
    const expected = new Set();
    const somePhotos = () => {
      const from = random.below(500);
      return madePhotos(from, from + random.below(150));
    };
    const importInBoth = () =>
      Promise.all(
        tabs.map((tab) => {
          const photos = somePhotos();
          for (const { id } of photos) expected.add(id);
          return tab.add(photos);
        }),
      );
    const changes = [
      importInBoth,
      async (tab) => {
        const ids = idsOf(somePhotos());
        for (const id of ids) expected.delete(id);
        await tab.remove({ photos: ids });
      },
      async (tab) => {
        await tab.remove({ photos: idsOf(somePhotos()) });
        await importInBoth();
        await tab.settleRemoval('undo');
      },
      (tab) => tab.rekey({ ...strict, low: random.fraction() * 0.4 }),
    ];
    for (let step = 0; step < 12; step++) await random.oneOf(changes)(random.oneOf(tabs));
    await sweep(first.store);

    const stored = await reopened(first);
    expect(idsOf(stored.photos).sort()).toEqual([...expected].sort());
    for (const tab of tabs) expect(await contentOf(tab)).toEqual(stored);
    expect(await (await openDatabase(first.name)).count('thumbnails')).toBe(expected.size);
  },
);
