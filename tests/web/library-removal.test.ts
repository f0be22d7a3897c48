import { afterEach, expect, test, vi } from 'vitest';
import { RENDITIONS } from '../../web/catalogue/derived.ts';
import { FAVOURITES } from '../../web/catalogue/query.ts';
import { sweep } from '../../web/store/removal-calls.ts';
import {
  backupOf,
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
} from '../support/library.ts';

const secret = madePhoto(1000, { root: 'card', path: 'Secret/secret.jpg' });
const TRACES = /secret|thumbnail 1000|Camera 1000|1984-06|subject:cat|made from it/i;

const letDaysPass = (days) => vi.setSystemTime(Date.now() + days * 86_400_000);
afterEach(() => vi.useRealTimers());

async function furnished() {
  const tab = await tabWith([...madePhotos(0, 150), secret, ...madePhotos(150, 300)]);
  await tab.store.write((draft) => draft.setHandle('card', { name: 'Secret' }));
  await tab.beginImport();
  const album = await tab.createAlbum('Best', [madePhoto(7).id, secret.id, madePhoto(8).id]);
  await tab.setAlbumCover(album, secret.id);
  await tab.addToAlbum(FAVOURITES, [secret.id]);
  await tab.correctDates(new Map([[secret.id, '1984-06']]));
  await tab.takeOffLabel(secret.id, 'subject:cat');
  await tab.saveSite({ id: 's', title: 'Ours', photos: [secret.id], unticked: [], options: {} });
  await tab.setStackChoices({
    apart: [secret.id],
    keepers: [],
    keptFiles: ['Secret/secret.jpg'],
    confirmed: [],
  });
  await tab.setLeftOut(['Secret', 'Trip/Day 2']);
  for (const kind of [NOTES, RENDITIONS.name])
    await tab.putDerived(kind, [{ id: secret.id, bytes: bytesOf('made from it') }]);
  return { tab, before: await contentOf(tab) };
}

test('a removal is taken back exactly, 29 days on and in another tab, whatever was removed since', async () => {
  const { tab, before } = await furnished();
  const ids = [secret.id, ...idsOf(madePhotos(5, 290).filter((_, index) => index % 3))];
  await tab.remove(ids);
  expect(await contentOf(tab)).toMatchObject({ hearts: [], sites: [{ photos: [] }] });
  letDaysPass(29.5);
  const other = await openTab(tab);
  await other.remove([madePhoto(0).id]);
  await sweep(other.store);
  const listed = await other.recentlyRemoved();
  expect([listed.length, listed[0].daysLeft, listed[1].daysLeft]).toEqual([ids.length + 1, 30, 1]);
  expect(await other.bringBack(idsOf(listed))).toBe(listed.length);
  for (const each of [tab, other]) {
    expect(await contentOf(each)).toEqual(before);
    expect(each.store.mirror.catalogue.all()).toEqual(each.store.view.all());
    expect(each.fed.get(secret.id)).toBe('made from it');
  }
});

test.each([
  ['removed for good', (tab) => tab.remove([secret.id]).then(() => tab.removeForGood([secret.id]))],
  [
    'removed 30 days ago',
    async (tab) => {
      await tab.remove([secret.id]);
      letDaysPass(30);
      expect(await tab.recentlyRemoved()).toEqual([]);
      await sweep(tab.store);
    },
  ],
  [
    'withdrawn as private',
    async (tab) => {
      await tab.store.write((draft) => draft.remove([secret.id], 'private'));
      expect([await tab.recentlyRemoved(), tab.page.removedCount]).toEqual([[], 0]);
    },
  ],
])('a photo %s leaves only its hash, and other photos keep their keys', async (how, erase) => {
  const { tab, before } = await furnished();
  expect(await storedText(tab)).toMatch(TRACES);
  await erase(tab);
  const stored = await storedText(tab);
  expect(stored).not.toMatch(TRACES);
  // Its tombstone, and the history of the user's removal.
  expect(stored.split(secret.id)).toHaveLength(how.startsWith('removed') ? 3 : 2);
  const after = await reopened(tab);
  expect(after.photos).toEqual(before.photos.filter(({ id }) => id !== secret.id));
  expect(after.leftOut).toEqual(['Trip/Day 2']);
  expect(await tab.bringBack([secret.id])).toBe(0);
  expect(await tab.store.read((view) => view.find(secret.id).removed)).toMatch(/user|private/);
});

test('a photo that went from the disk regains its albums, even after the 30 days', async () => {
  const { tab, before } = await furnished();
  await tab.store.write((draft) => draft.remove([secret.id], 'gone'));
  letDaysPass(400);
  await sweep(tab.store);
  expect(await storedText(tab)).not.toMatch(/Camera 1000|thumbnail 1000|made from it/);
  await tab.add([secret]);
  const { albums, hearts, photos } = await contentOf(tab);
  expect([albums, hearts, photos.at(-1).correctedDate]).toEqual([before.albums, before.hearts, '1984-06']);
});

test('removing for good spares a photo that another tab has brought back', async () => {
  const { tab, before } = await furnished();
  await tab.remove([secret.id]);
  await (await openTab(tab)).bringBack([secret.id]);
  await tab.removeForGood([secret.id]);
  expect(await contentOf(tab)).toEqual(before);
});

test('removing for good works on a full disk, for every tab, and is finished once there is room', async () => {
  const { tab, before } = await furnished();
  const other = await openTab(tab);
  const [waiting, live] = [madePhoto(3).id, secret.id];
  await tab.remove([waiting]);
  const makeRoom = fillDisk();
  await tab.removeForGood([waiting]);
  await tab.removeForGood([live], true);

  const kept = before.photos.filter(({ id }) => id !== waiting && id !== live);
  expect(await storedText(tab)).not.toMatch(/thumbnail (3|1000)"/);
  for (const each of [tab, other, await openTab(tab)]) {
    expect(await contentOf(each)).toMatchObject({ photos: kept, hearts: [] });
    expect([await each.recentlyRemoved(), each.page.size, each.page.removedCount]).toEqual([
      [],
      kept.length,
      0,
    ]);
  }
  expect(await (await backupOf(tab)).text()).not.toMatch(/secret\.jpg|Camera 1000/);

  makeRoom();
  await sweep(other.store);
  expect(await storedText(tab)).not.toMatch(TRACES);
  expect((await contentOf(tab)).photos).toEqual(kept);
  expect(await tab.store.read((view) => view.find(live).removed)).toBe('user');
});
