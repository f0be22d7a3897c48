// Saved sites in the library, from two tabs, and the sets that the dialog offers.
import { describe, expect, test } from 'vitest';
import { emptyQuery } from '../../web/catalogue/query.ts';
import { offersIn } from '../../web/features/publishing/offers.ts';
import { settingsOf } from '../../web/features/publishing/saved-site.ts';
import { restoreBackup } from '../../web/store/backup/restore.ts';
import { SITES } from '../../web/store/schema.ts';
import { newSite, refusedIn, standingOf } from '../../web/store/sites.ts';
import { backupOf, idsOf, madePhoto, madePhotos, openTab, tabWith } from '../support/library.ts';
import { seeded } from '../support/random.ts';

const sceneOf = ({ page, store }, more = {}) => ({
  query: emptyQuery,
  all: idsOf(store.view.all()),
  selected: [],
  albums: [],
  sites: page.sites,
  idsAt: async () => idsOf(store.view.all()),
  ...more,
});

/** What the tab's dialog shows of its first saved site, or else of `key`. */
async function dialogOf(tab, key = 'library') {
  const holds = await tab.holds();
  const albums = await Promise.all(
    tab.page.albums.map(async (album) => ({ ...album, ids: await tab.albumPhotos(album.id) })),
  );
  const offers = await offersIn(sceneOf(tab, { albums }));
  const saved = (offer) => tab.page.sites.find(({ id }) => id === offer.siteId);
  const offer = offers.find(saved) ?? offers.find((each) => each.key === key);
  const start = { id: offer.siteId, offer: offer.origin, shown: offer.ids };
  const site = saved(offer) ?? newSite(start, refusedIn(tab.page.sites));
  return { start, site, holds, ...standingOf(site, offer.ids, holds) };
}

test.each([1, 2, 3, 4, 5, 6])(
  'from two tabs, a photo goes out only if it was accepted, and a refusal lasts: seed %s',
  async (seed) => {
    const random = seeded(seed);
    const first = await tabWith(madePhotos(0, 5));
    const tabs = [first, await openTab({ name: first.name })];
    const known = idsOf(madePhotos(0, 5));
    const album = await first.createAlbum('Trip', known);
    const key = `album:${album}`;
    // Each dialog shows what was true when its tab last looked.
    const dialogs = [await dialogOf(tabs[0], key), await dialogOf(tabs[1], key)];
    const [members, accepted, refused, removed] = [new Set(known), new Set(known), new Set(), new Set()];
    await first.changeSite(dialogs[0].start, []);
    let backup = await backupOf(first);

    for (let step = 0; step < 80; step++) {
      const at = random.below(2);
      const [tab, dialog, id] = [tabs[at], dialogs[at], random.oneOf(known)];
      const untick = async (ids) => {
        await tab.changeSite(dialog.start, [{ kind: 'untick', ids }]);
        for (const each of ids) refused.add(each);
      };
      const moves = {
        look: async () => dialogs.splice(at, 1, await dialogOf(tab)),
        retitle: () => tab.changeSite(dialog.start, [{ kind: 'set', title: `${step}`, options: {} }]),
        untick: () => dialog.start.shown.includes(id) && untick([id]),
        download: () => untick(dialog.unreviewed),
        async tick() {
          if (!dialog.start.shown.includes(id)) return;
          await tab.changeSite(dialog.start, [{ kind: 'tick', ids: [id] }]);
          refused.delete(id);
          if (members.has(id)) accepted.add(id);
        },
        async arrive() {
          const photo = madePhoto(10 + step);
          await tab.add([photo]);
          await tab.addToAlbum(album, [photo.id]);
          known.push(photo.id);
          members.add(photo.id);
        },
        async takeOut() {
          await tab.takeOutOfAlbum(album, [id]);
          for (const set of [members, accepted]) set.delete(id);
        },
        async putIn() {
          await tab.addToAlbum(album, [id]);
          if (!removed.has(id)) members.add(id);
        },
        async removeOrBringBack() {
          const wasRemoved = removed.delete(id) || !removed.add(id);
          await tab.store.write((draft) => (wasRemoved ? draft.revive(id) : draft.remove([id], 'user')));
        },
        forgetAndUndo: async () => tab.saveSite(await tab.deleteSite(dialog.start.id)),
        async backUp() {
          backup = await backupOf(tab);
        },
        // All that it holds has been overtaken.
        restore: () => restoreBackup(backup, tab.store),
      };
      await moves[random.oneOf(Object.keys(moves))]();
      if (step === 79) await tab.deleteAlbum(album);

      const going = [...accepted].filter((each) => !refused.has(each) && !removed.has(each));
      const now = await dialogOf(tabs[1 - at]);
      expect(new Set(now.going)).toEqual(new Set(going));
      expect(now.unreviewed.filter((each) => refused.has(each))).toEqual([]);
      expect(await tab.mayGoOut(dialog.start.id, [id])).toBe(going.includes(id));
    }
  },
);

test('two tabs that each begin a site make one, and a new site lacks what another refuses', async () => {
  const tab = await tabWith(madePhotos(0, 3));
  const other = await openTab({ name: tab.name });
  const [a, b, c] = idsOf(madePhotos(0, 3));
  const [mine, theirs] = [await dialogOf(tab), await dialogOf(other)];
  await tab.changeSite(mine.start, [{ kind: 'untick', ids: [a] }]);
  await other.changeSite(theirs.start, [{ kind: 'set', title: 'Ours', options: { withNames: true } }]);
  expect(await dialogOf(tab)).toMatchObject({ going: [b, c], site: { title: 'Ours' } });

  await other.changeSite({ id: 'second', offer: 'selection', shown: [a, b] }, []);
  expect(other.page.sites.at(-1)).toMatchObject({ unticked: [a], options: { offer: 'selection' } });
});

test('a restore joins the sites of an album that it knows by name, and their refusals', async () => {
  const [a, b, c] = idsOf(madePhotos(0, 3));
  const [here, there] = [await tabWith(madePhotos(0, 3)), await tabWith(madePhotos(0, 3))];
  for (const [tab, id] of [
    [here, a],
    [there, b],
  ]) {
    const { start } = await dialogOf(tab, `album:${await tab.createAlbum('Trip', [a, b, c])}`);
    await tab.changeSite(start, [{ kind: 'untick', ids: [id] }]);
  }
  await restoreBackup(await backupOf(there), here.store);
  expect(here.page.sites).toHaveLength(1);
  expect((await dialogOf(here)).going).toEqual([c]);
});

test('a photo that leaves an album leaves the site of a page within it', async () => {
  const tab = await tabWith(madePhotos(0, 3));
  const [a, b, c] = idsOf(madePhotos(0, 3));
  const album = await tab.createAlbum('Trip', [a, b]);
  await tab.changeSite({ id: 's', offer: `page:label=album:${album}&name=x`, shown: [a, b, c] }, []);
  await tab.takeOutOfAlbum(album, [a]);
  expect(tab.store.view.table(SITES).get('s').photos).toEqual([b, c]);
});

test('a copy of what is left out stays out until it is ticked, and again if more is left out', async () => {
  const at = (...paths) => ({
    locations: paths.map((path) => ({ root: 'disk', path, size: 1, modified: 1 })),
  });
  const photos = [
    { ...madePhoto(0), ...at('Pics/a.jpg', 'Pics/Private/Deep/a.jpg', 'Pics/Other/a.jpg') },
    { ...madePhoto(1), ...at('Pics/b.jpg'), pictureHash: 'same' },
    { ...madePhoto(2), ...at('Pics/Private/b rated.jpg'), pictureHash: 'same' },
    { ...madePhoto(3), ...at('Pics/Privateer/c.jpg') },
  ];
  const [a, b, , c] = idsOf(photos);
  const tab = await tabWith(photos);
  const { start } = await dialogOf(tab);
  await tab.changeSite(start, []);
  await tab.setLeftOut(['Pics/Private']);
  const { going, holds } = await dialogOf(tab);
  expect([going, holds.get(a), holds.get(b)]).toEqual([[c], ['copy:Pics/Private'], ['copy:Pics/Private']]);

  await tab.changeSite(start, [{ kind: 'tick', ids: [a, b], despite: { [a]: holds.get(a) } }]);
  expect((await dialogOf(tab)).going).toEqual([a, c]);
  await tab.setLeftOut(['Pics/Private', 'Pics/Other']);
  expect((await dialogOf(tab)).going).toEqual([c]);

  await tab.store.write((draft) => draft.remove([a], 'private'));
  expect(JSON.stringify(tab.store.view.table(SITES).get(start.id))).not.toContain(a);
});

describe('the offers', () => {
  const all = [...'abcdef'];
  const saved = (offer, photos) => ({
    id: 's',
    title: 'Ours',
    photos: [...photos],
    unticked: [],
    options: { offer },
  });
  const query = { ...emptyQuery, filters: [['year:2024']] };
  const offered = async (scene, page = 'abcde') => {
    const idsAt = async ({ filters }) => (filters.length > 0 ? [...page] : all);
    const offers = await offersIn({
      query: emptyQuery,
      all,
      selected: [],
      albums: [],
      sites: [],
      idsAt,
      ...scene,
    });
    return offers.map((offer) => ({ ...offer, ids: offer.ids.join('') }));
  };

  test('a selection of mostly the same photos finds its site, and can make a new one', async () => {
    const sites = [saved('selection', 'abc')];
    const [known, fresh] = await offered({ sites, selected: [...'bcd'] });
    expect(known).toMatchObject({ siteId: 's', ids: 'bcd', dropped: ['a'] });
    expect(fresh).toMatchObject({
      name: 'The selection, as a new site',
      siteId: expect.not.stringMatching(/^s$/),
    });
    const [other, site] = await offered({ sites, selected: ['f'] });
    expect(other.siteId).not.toBe('s');
    expect(site).toMatchObject({ siteId: 's', ids: 'abc', wider: { ids: [...'abcf'] } });
  });

  test('the site of a page gains what joins the page, wherever it is opened', async () => {
    const [{ origin }] = await offered({ query }, 'a');
    for (const scene of [{ query: { ...query, order: 'oldest' } }, {}])
      expect((await offered({ ...scene, sites: [saved(origin, 'a')] }))[0]).toMatchObject({
        siteId: 's',
        ids: 'abcde',
      });
  });

  test('on an album’s page the album is first', async () => {
    const albums = [{ id: '1', name: 'Trip', ids: [...'ba'] }];
    const scene = { albums, query: { ...emptyQuery, filters: [['album:1']] }, selected: ['a'] };
    expect((await offered({ ...scene, sites: [saved('library', 'a')] }, 'ab'))[0].name).toBe('Album: Trip');
  });
});

test('options that are not understood give the private defaults', () => {
  const options = { kind: 'hologram', side: 'large', withNames: 'yes', withTowns: 1 };
  expect(settingsOf({ title: '', options })).toMatchObject({
    kind: 'gallery',
    side: undefined,
    withNames: false,
    withTowns: false,
  });
});
