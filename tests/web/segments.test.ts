// What the core stores in columns, and what the store keeps beside them: packs, the first page, stacks and groups.
import { describe, expect, test } from 'vitest';
import { joinBytes } from '../../web/base/bytes.ts';
import { Browsing } from '../../web/catalogue/browsing.ts';
import { derivedKinds } from '../../web/catalogue/derived-kinds.ts';
import { TRAITS } from '../../web/catalogue/likeness.ts';
import { emptyQuery } from '../../web/catalogue/query.ts';
import { VECTORS } from '../../web/catalogue/subjects.ts';
import { readFront } from '../../web/store/front.ts';
import { keepFront } from '../../web/store/front-keeper.ts';
import { Lending } from '../../web/store/lending.ts';
import { restackNow } from '../../web/store/organise.ts';
import { sweep } from '../../web/store/removal-calls.ts';
import {
  axis,
  backupOf,
  contentOf,
  fillDisk,
  idsOf,
  madePhoto,
  madePhotos,
  openTab,
  reopened,
  storedText,
  tabWith,
  vectorRecord,
} from '../support/library.ts';
import { seeded } from '../support/random.ts';

const ODD_TEXTS = [
  '',
  ' ',
  'a/b',
  '/',
  'a:b',
  'nul\0l',
  'half \ud83d',
  '🌄',
  '\ufeffmark',
  'ABCDEF',
  'abcd',
  '$',
];
const ODD_DATES = ['1980s', '1993', '1993-08', '2024-02-29T00:00', '2023-02-31', '0000-00-00T00:00:00'];

function oddPhoto(number) {
  const { oneOf, below, fraction } = seeded(number);
  const text = () => oneOf(ODD_TEXTS);
  const facts = {
    taken: oneOf(ODD_DATES),
    camera: text(),
    town: text(),
    title: text(),
    pictureHash: oneOf([text(), 'ab'.repeat(16)]),
    rating: below(6),
    keywords: Array.from({ length: below(4) }, text),
    people: Array.from({ length: below(3) }, text),
    position: [90 * fraction(), -180 * fraction()],
    millisecond: below(1000),
    offset: oneOf([-720, 0, 345, 40_000]),
    width: oneOf([1, 4032, 2 ** 40]),
    ofLaterRelease: { any: [text()] },
  };
  const location = () => ({
    root: text(),
    path: `${text()}/${text()}${below(1000)}.jpg`,
    size: below(2 ** 40),
    modified: 1e12 * (fraction() - 0.5),
    ...(below(2) && { hash: `${text()}0`, sidecars: text() }),
  });
  return {
    ...madePhoto(number),
    ...Object.fromEntries(Object.entries(facts).filter(() => below(3) > 0)),
    locations: Array.from({ length: 1 + below(3) }, location),
  };
}

test('facts come back exactly, however odd, in another tab and after their neighbours are erased', async () => {
  const photos = Array.from({ length: 1500 }, (_, number) => oddPhoto(number));
  const tab = await tabWith(photos);
  await tab.removeForGood(idsOf(photos.splice(1000, 50)), true);
  const { store } = await openTab(tab);
  expect(await store.read((view) => view.all())).toEqual(
    photos.map(({ description, thumbnail, ...facts }) => facts),
  );
});

describe('thumbnails that a restore has packed', () => {
  async function restored() {
    const source = await tabWith(madePhotos(0, 150));
    const tab = await openTab();
    await tab.restore(await backupOf(source));
    const packs = await tab.store.peek(['packs'], (reader) => reader.keys('packs'));
    expect(packs).toEqual([0, 64, 128]);
    return { tab, photos: (await contentOf(source)).photos };
  }

  test('are read singly and in bulk, and leave nothing of an erased photo', async () => {
    const { tab, photos } = await restored();
    await tab.removeForGood(idsOf([...photos.splice(128), ...photos.splice(70, 1)]), true);
    expect(await storedText(tab)).not.toMatch(/thumbnail (70|1[34]\d)\D/);
    expect((await reopened(tab)).photos).toEqual(photos);
    const [one] = await tab.pictures('thumbnail', [madePhoto(71).id]);
    expect(one).toEqual(madePhoto(71).thumbnail);
  });

  test('give room on a full disk by whole packs, and the rest is purged once there is room', async () => {
    const { tab, photos } = await restored();
    const makeRoom = fillDisk();
    await tab.removeForGood(idsOf(photos.splice(120)), true);
    expect(await storedText(tab)).not.toMatch(/thumbnail 1[34]\d/);
    expect((await reopened(tab)).photos).toEqual(photos);
    makeRoom();
    await sweep(tab.store);
    expect(await storedText(tab)).not.toMatch(/thumbnail 12\d/);
    expect((await reopened(tab)).photos).toEqual(photos);
  });
});

describe('the stored first page', () => {
  async function withFront() {
    const tab = await tabWith(madePhotos(0, 30));
    const browsing = new Browsing(tab.store.mirror.catalogue);
    await keepFront(tab.store, { release: 'one', browsing, pictures: tab.pictures, told: () => tab.page });
    return { tab, page: browsing.page(emptyQuery) };
  }

  test('is the page that the core gives, for the release that stored it', async () => {
    const { tab, page } = await withFront();
    await tab.select([madePhoto(1).id], true);
    expect(await readFront(tab.name, 'one')).toMatchObject({ page, summary: { size: 30 } });
    expect(await readFront(tab.name, 'two')).toBeUndefined();
    expect(await readFront('never made', 'one')).toBe('no library');
    expect((await indexedDB.databases()).map(({ name }) => name)).not.toContain('never made');
  });

  test.each([
    ['a removal', (tab) => tab.remove([madePhoto(1).id])],
    ['leaving a folder out', (tab) => tab.setLeftOut(['Trip/Day 1'])],
    ['a corrected date', (tab) => tab.correctDates(new Map([[madePhoto(1).id, '1993']]))],
    ['a removal on a full disk', (tab) => fillDisk() && tab.removeForGood([madePhoto(1).id], true)],
  ])('does not outlast %s in another tab', async (_, change) => {
    const { tab } = await withFront();
    await change(await openTab(tab));
    expect(await readFront(tab.name, 'one')).toBeUndefined();
  });
});

test('a tab that has just opened ranks by a sentence across segments, and follows a new vector', async () => {
  const photos = madePhotos(0, 2100);
  const writer = await tabWith(photos, { kinds: derivedKinds });
  const putVectors = (some, axisOf) =>
    writer.putDerived(
      VECTORS.name,
      some.map(({ id }, at) => ({ id, bytes: vectorRecord(axisOf(at)) })),
    );
  const sought = [5, 1030, 2099];
  await putVectors(photos, (at) => (sought.includes(at) ? 0 : 1 + (at % 50)));

  const { store } = await openTab({ name: writer.name, kinds: derivedKinds });
  const { browsing } = new Lending(store);
  const query = { ...emptyQuery, steps: [{ kind: 'sentence', text: 'a dog', vector: axis(0) }] };
  const first = async (count) => idsOf((await browsing.page(query)).photos.slice(0, count)).sort();
  expect(await first(3)).toEqual(sought.map((at) => photos[at].id).sort());
  await putVectors([photos[1500]], () => 0);
  await store.refresh();
  expect(await first(4)).toEqual([...sought, 1500].map((at) => photos[at].id).sort());
});

test('stacks are stored, reach across segments, and lose an erased photo', async () => {
  const photos = madePhotos(0, 1100).map(({ taken, ...photo }, number) => {
    const { below } = seeded(number === 1090 || number === 1091 ? 7 : number);
    const description = Uint8Array.from({ length: 236 }, (_, at) => (at < 172 ? 0 : below(60) - 30));
    // `Traits` of core/likeness/traits.hpp: swatches and details, contrast and sharpness, size and paper.
    const traits = joinBytes([
      Uint8Array.from({ length: 544 }, () => below(200) - 100),
      new Uint8Array(Float32Array.of(10, 1).buffer),
      new Uint8Array(Uint16Array.of(288, 0).buffer),
    ]);
    return { ...photo, width: 400, description, traits };
  });
  const tab = await tabWith(
    photos.map(({ traits, ...photo }) => photo),
    { kinds: derivedKinds },
  );
  const stacksIn = async () => {
    const { catalogue } = (await openTab({ name: tab.name, kinds: derivedKinds })).store.mirror;
    return new Browsing(catalogue).duplicates(emptyQuery).map((group) => idsOf(group.photos).sort());
  };
  const putTraits = async (some) => {
    await tab.putDerived(
      TRAITS.name,
      some.map(({ id, traits }) => ({ id, bytes: traits })),
    );
    await restackNow(tab.store);
  };
  const idsAt = (...numbers) => numbers.map((number) => photos[number].id).sort();
  await putTraits(photos.slice(0, 1091));
  expect(await stacksIn()).toEqual([idsAt(7, 1090)]);
  await putTraits(photos.slice(1091));
  expect(await stacksIn()).toEqual([idsAt(7, 1090, 1091)]);
  await tab.removeForGood(idsAt(7), true);
  await restackNow(tab.store);
  expect(await stacksIn()).toEqual([idsAt(1090, 1091)]);
});
