import { openDB } from 'idb';
import { describe, expect, test } from 'vitest';
import { RENDITIONS } from '../../web/catalogue/derived.ts';
import { FAVOURITES } from '../../web/catalogue/query.ts';
import { passOn } from '../../web/store/own-work.ts';
import { sweep } from '../../web/store/removal-calls.ts';
import {
  bytesOf,
  contentOf,
  fillDisk,
  idsOf,
  madePhoto,
  madePhotos,
  NOTES,
  openTab,
  reopened,
  storedText,
  tabWith,
  textOf,
} from '../support/library.ts';

const strict = { rule: 'constant', low: 0.45, high: 0.45 };
const recordsFor = (ids, text) => ids.map((id) => ({ id, bytes: bytesOf(text) }));

describe('filing', () => {
  test('gives the same library whatever the batches, across segments and reopening', async () => {
    const photos = madePhotos(0, 1100);
    const whole = await contentOf(await tabWith(photos));
    const { backend } = await openTab();
    for (let start = 0; start < photos.length; start += 197)
      await tabWith(photos.slice(start, start + 197), { backend });
    expect(await reopened({ backend })).toEqual(whole);
    expect(idsOf(whole.photos)).toEqual(idsOf(photos));
  });

  test('refuses a photo past the limit, and one brought back past it', async () => {
    const tab = await tabWith(madePhotos(0, 5), { limit: 5 });
    await expect(tab.add([madePhoto(5)])).rejects.toThrow('A library holds at most 5 photos');
    await tab.remove([madePhoto(0).id]);
    await tab.add([madePhoto(5)]);
    await expect(tab.bringBack([madePhoto(0).id])).rejects.toThrow('A library holds at most 5 photos');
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
    ['a removal', (tab) => tab.remove(idsOf(madePhotos(0, 5)))],
  ])('%s that runs out of room changes nothing, on disk or in memory', async (_, change) => {
    const tab = await tabWith(madePhotos(0, 20));
    const [before, stored] = [await contentOf(tab), await storedText(tab)];
    fillDisk();
    await expect(change(tab)).rejects.toThrow('no more room');
    expect([await contentOf(tab), await storedText(tab)]).toEqual([before, stored]);
  });

  test('finds a photo by any hash that it has now, and keeps its id', async () => {
    const photo = { ...madePhoto(1, { hash: 'rated' }), pictureHash: 'picture' };
    const tab = await tabWith([photo]);
    const found = () =>
      tab.store.read((view) => [photo.id, 'picture', 'rated', 'tagged'].map((hash) => view.find(hash)?.id));
    expect(await found()).toEqual([photo.id, photo.id, photo.id, undefined]);
    const { locations } = madePhoto(1, { hash: 'tagged' });
    await tab.store.write((draft) =>
      draft.amend(photo.id, (known) => ({ ...known, id: 'another', locations })),
    );
    expect(await found()).toEqual([photo.id, photo.id, undefined, photo.id]);
    await tab.removeForGood([photo.id], true);
    expect(await found()).toEqual([photo.id, photo.id, undefined, photo.id]);
  });

  test('after clearing leaves nothing, and another tab does not write the old photos back', async () => {
    const tab = await tabWith(madePhotos(0, 3));
    await tab.createAlbum('Best', [madePhoto(1).id]);
    const stale = await openTab(tab);
    await tab.clear();
    await Promise.all([tab.roots(), stale.pictures('rendition', [madePhoto(1).id]), stale.recentlyRemoved()]);
    expect((await indexedDB.databases()).map(({ name }) => name)).not.toContain(tab.name);
    await tab.store.refresh();
    expect(await storedText(tab)).not.toMatch(/Trip|Best|thumbnail|[0-9a-f]{32}/);
    await stale.add([madePhoto(5)]);
    expect(idsOf((await reopened(tab)).photos)).toEqual([madePhoto(5).id]);
  });
});

describe('the user’s work', () => {
  test('passes from an edited file to its successor, which joins no site', async () => {
    const [first, second, edited] = idsOf(madePhotos(0, 3));
    const tab = await tabWith(madePhotos(0, 3));
    const album = await tab.createAlbum('Best', [first, second]);
    await tab.setAlbumCover(album, first);
    await tab.addToAlbum(FAVOURITES, [first]);
    await tab.select([first], true);
    await tab.correctDates(new Map([[first, '1993-08']]));
    await tab.saveSite({ id: 's', title: 'Trip', photos: [first], unticked: [], options: {} });
    await tab.store.write((draft) => {
      passOn(draft, new Map([[first, edited]]));
      draft.remove([first], 'gone');
    });
    expect(await reopened(tab)).toMatchObject({
      photos: [{ correctedDate: undefined }, { correctedDate: '1993-08' }],
      albums: [{ name: 'Best', cover: edited, photos: [edited, second] }],
      hearts: [edited],
      selection: [edited],
      sites: [{ photos: [] }],
    });
  });

  test('corrects the date that is exported, and not the stored fact', async () => {
    const { id, taken } = madePhoto(0);
    const tab = await tabWith([madePhoto(0)]);
    await expect(tab.correctDates(new Map([[id, 'last summer']]))).rejects.toThrow();
    await tab.correctDates(new Map([[id, '1993']]));
    expect((await tab.filed()).photos).toMatchObject([{ taken: '1993', takenFrom: 'user' }]);
    await tab.correctDates(new Map([[id, undefined]]));
    expect((await tab.filed()).photos).toMatchObject([{ taken }]);
  });

  test('writes as little for a tick among many selected photos as among few, and its log stays short', async () => {
    const ids = idsOf(madePhotos(0, 1000));
    const tab = await tabWith(madePhotos(0, 1000));
    const log = async () =>
      (await tab.store.peek(['log'], (reader) => reader.values('log'))).flatMap(({ rows }) => rows ?? []);
    await tab.select(ids.slice(1), true);
    await tab.select(ids.slice(0, 1), true);
    expect((await log()).at(-1)).toBe(JSON.stringify([[ids[0], true]]));
    const other = await openTab(tab);
    for (const id of ids.slice(0, 450)) await tab.select([id], false);
    expect((await log()).length).toBeLessThan(220);
    expect((await contentOf(other)).selection).toEqual(ids.slice(450).sort());
  });
});

describe('derived data', () => {
  test.each([NOTES, RENDITIONS.name])(
    'of the kind “%s” is filled in resumably, the wanted photos first',
    async (kind) => {
      const ids = idsOf(madePhotos(0, 300));
      const tab = await tabWith(madePhotos(0, 300));
      const wanted = await tab.missingDerived(kind, 100, [ids[7]]);
      expect([wanted.ids[0], new Set(wanted.ids).size, wanted.remaining]).toEqual([ids[7], 100, 300]);
      // An empty record marks a failure, which is not asked for again.
      await tab.putDerived(kind, [...recordsFor(wanted.ids.slice(1), 'made'), ...recordsFor([ids[7]], '')]);
      if (kind === NOTES) expect(await tab.failedDerived(kind)).toEqual([ids[7]]);
      const rest = await (await openTab(tab)).missingDerived(kind, 1000);
      expect([rest.remaining, [...rest.ids, ...wanted.ids].sort()]).toEqual([200, ids.toSorted()]);
    },
  );

  test('reaches another tab without a reload, and goes when the picture changes', async () => {
    const [{ id }, other] = madePhotos(0, 2);
    const tab = await tabWith(madePhotos(0, 2));
    const second = await openTab(tab);
    await tab.putDerived(NOTES, recordsFor([id, other.id], 'dog'));
    await tab.putDerived(RENDITIONS.name, recordsFor([id], 'small'));
    expect((await second.missingDerived(NOTES, 5)).remaining).toBe(0);
    expect([second.fed.get(id), second.page.reloads]).toEqual(['dog', 1]);
    expect((await second.pictures('rendition', [other.id, id])).map(textOf)).toEqual([
      'thumbnail 1',
      'small',
    ]);

    await tab.store.write((draft) => draft.redescribe(id, madePhoto(9)));
    expect(await second.missingDerived(NOTES, 5)).toEqual({ ids: [id], remaining: 1 });
    expect((await second.pictures('rendition', [id])).map(textOf)).toEqual(['thumbnail 9']);
    expect(second.store.view.description(id)).toEqual(madePhoto(9).description);
  });

  test('from a maker that the release no longer has is never read, and is swept', async () => {
    const { id } = madePhoto(0);
    const tab = await tabWith([madePhoto(0)]);
    for (const kind of [NOTES, RENDITIONS.name])
      await tab.putDerived(kind, recordsFor([id], 'by the old maker'));
    const later = await openTab({
      ...tab,
      kinds: [{ name: 'notes 2', inBackups: true, digest: { make: (_, block) => block, absorb() {} } }],
    });
    expect(await later.derived('notes 2', [id])).toEqual([undefined]);
    await sweep(later.store);
    expect(await storedText(tab)).not.toMatch(/old maker|notes 1|rendition/);
  });

  test('and thumbnails are read while a write waits', async () => {
    const { id } = madePhoto(0);
    const tab = await tabWith([madePhoto(0)]);
    const held = (await openDB(tab.name)).transaction(['head', 'log'], 'readwrite');
    let isHeld = true;
    const holding = (async () => {
      while (isHeld) await held.objectStore('head').get('revision');
    })();
    const write = tab.add([madePhoto(1)]);
    const pictures = await tab.pictures('rendition', [id]);
    expect([pictures.map(textOf), tab.page.size]).toEqual([['thumbnail 0'], 1]);
    isHeld = false;
    await Promise.all([holding, write]);
  });
});
