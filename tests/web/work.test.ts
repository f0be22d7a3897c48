import { afterEach, describe, expect, test, vi } from 'vitest';
import { FAVOURITES } from '../../web/catalogue/query.ts';
import { passOn } from '../../web/store/own-work.ts';
import { ALBUMS, CORRECTED_DATES } from '../../web/store/schema.ts';
import { takeInMarks } from '../../web/store/work/taking-in.ts';
import { backupOf, idsOf, madePhoto, madePhotos, storedText, tabWith } from '../support/library.ts';
import { deviceWith, fileOf, folderOf, workOf } from '../support/work-folder.ts';

const PHOTOS = madePhotos(0, 9);
const [a, b, c, d] = idsOf(PHOTOS);
const YEAR_MS = 365 * 86_400_000;
const SITE = { id: 'library', offer: 'library', shown: [a, b, c] };

afterEach(() => vi.useRealTimers());

const later = (ms = 1000) => vi.setSystemTime(Date.now() + ms);
const date = (device, id, taken) => device.correctDates(new Map([[id, taken]]));
const send = async (from, to, options = {}) => to.restore(await from.workFile(), undefined, options);
const pair = () => Promise.all([deviceWith(PHOTOS), deviceWith(PHOTOS)]);
const moved = (photos, from, to) =>
  photos.map((photo) => ({
    ...photo,
    locations: photo.locations.map((it) => ({ ...it, path: it.path.replace(from, to) })),
  }));

async function furnished(photos = PHOTOS) {
  const device = await deviceWith(photos);
  const album = await device.createAlbum('Scans', [c, a, b]);
  await device.addToAlbum(FAVOURITES, [b]);
  await date(device, a, '1984');
  await device.setLeftOut(['Trip/Day 1']);
  await device.setStackChoices({ apart: [d], keepers: [], confirmed: [], keptFiles: ['Trip/Day 2/2.jpg'] });
  await device.changeSite(SITE, [{ kind: 'untick', ids: [b] }]);
  await device.remove([PHOTOS[8].id]);
  later();
  return { device, album };
}

describe('a restore', () => {
  async function twoComputers() {
    const { device: home, album } = await furnished();
    const away = await deviceWith([]);
    await away.restore(await backupOf(home));
    await date(away, a, '1975');
    await away.takeOutOfAlbum(album, [a]);
    await away.remove([d]);
    await away.add([madePhoto(20)]);
    await away.addToAlbum(FAVOURITES, [madePhoto(20).id]);
    return { home, album, backup: await backupOf(away) };
  }

  test('says what it will change, does just that, and can be undone and done again', async () => {
    const { home, album, backup } = await twoComputers();
    const before = await workOf(home);
    expect((await home.previewRestore(backup)).merging).toEqual([
      'Adds 1 photo to the library',
      'Moves 1 photo to Recently removed',
      'Takes 1 photo out of “Scans”',
      'Gives 1 photo a heart',
      'Changes the date of 1 photo',
    ]);
    expect(await workOf(home)).toEqual(before);
    await home.restore(backup);
    const after = await workOf(home);
    expect(after).toMatchObject({ correctedDates: { [a]: '1975' }, albums: { [album]: { photos: [c, b] } } });
    expect(home.page.hearts).toEqual([b, madePhoto(20).id]);
    expect(await home.previewRestore(backup)).toMatchObject({ merging: [] });
    await home.undoRestore();
    expect(await workOf(home)).toEqual(before);
    await home.restore(backup);
    expect(await workOf(home)).toEqual(after);
  });

  test('stays undone where a work folder has passed it on, and keeps what was done since', async () => {
    const { home, album, backup } = await twoComputers();
    const other = await deviceWith(PHOTOS);
    await home.setWorkFolder({ name: folderOf(new Map()).name });
    await home.restore(backup);
    await send(home, other);
    await home.renameAlbum(album, 'Slides');
    await home.undoRestore();
    await send(other, home);
    await send(home, other);
    for (const device of [home, other])
      expect(await workOf(device)).toMatchObject({
        correctedDates: { [a]: '1984' },
        albums: { [album]: { name: 'Slides', photos: [c, a, b] } },
      });
  });

  test('goes back on purpose, on the other device too, but ticks nothing', async () => {
    const { device, album } = await furnished();
    const [old, past, other] = [await backupOf(device), await workOf(device), await deviceWith(PHOTOS)];
    await device.deleteAlbum(album);
    await device.createAlbum('Newer', [d]);
    await date(device, b, '2001');
    await device.setLeftOut([]);
    await device.removeForGood([a], true);
    await device.changeSite(SITE, [{ kind: 'untick', ids: [c] }]);
    await send(device, other);
    const present = await workOf(device);
    const { merging, goingBack } = await device.previewRestore(old);
    expect(merging).toEqual([]);
    expect(goingBack).toContain('Moves the album “Newer” to Recently removed');
    await device.restore(old, undefined, { goesBack: true });
    await send(device, other);
    past.sites.library.unticked = [b, c].sort();
    for (const each of [device, other]) expect(await workOf(each)).toEqual(past);
    await device.undoRestore();
    expect(await workOf(device)).toMatchObject({
      live: present.live,
      leftOut: [],
      correctedDates: { [b]: '2001' },
    });
    expect(device.page.albums).toMatchObject([{ name: 'Newer' }]);
  });
});

test.each([YEAR_MS, -YEAR_MS])('a clock that is off by %i ms buries no later work', async (error) => {
  const [right, wrong] = await pair();
  for (const [device, other, taken] of [
    [right, wrong, '1901'],
    [wrong, right, '1902'],
    [right, wrong, '1903'],
  ] as const) {
    later(device === wrong ? error : 0);
    await date(device, a, taken);
    later(device === wrong ? -error : 0);
    await send(device, other);
    expect((await workOf(other)).correctedDates).toEqual({ [a]: taken });
  }
  // The wrong time has not spread to other photos.
  await date(wrong, b, '1904');
  later();
  await date(right, b, '1905');
  await send(wrong, right);
  expect((await workOf(right)).correctedDates[b]).toBe('1905');
});

test('two albums of one name become one, whichever device hears first', async () => {
  const [one, two] = await pair();
  await one.createAlbum('Summer', [a, b]);
  later();
  const second = await two.createAlbum('Summer', [c]);
  await send(two, one);
  await two.addToAlbum(second, [d]);
  await send(one, two);
  await send(two, one);
  expect(await workOf(one)).toEqual(await workOf(two));
  expect(Object.values((await workOf(one)).albums)).toEqual([{ name: 'Summer', photos: [a, b, c, d] }]);
  expect([one.page.deletedAlbums, two.page.deletedAlbums]).toEqual([[], []]);
});

describe.each(['first', 'last'])('the work file, restored %s', (when) => {
  async function rebuilt(device, photos) {
    const fresh = await deviceWith(when === 'last' ? photos : []);
    await send(device, fresh);
    // As an import would, it leaves out what the user has removed.
    await fresh.add(photos.filter(({ id }) => !fresh.store.view.find(id)));
    await fresh.endImport();
    return fresh;
  }

  test.each([
    ['Trip', 'Pictures/Holiday', 'Pictures/Holiday/Day 1', 'Pictures/Holiday/Day 2/2.jpg'],
    ['Trip/Day', 'Reise/Tag', 'Reise/Tag 1', 'Reise/Tag 2/2.jpg'],
  ])('gives all back although %s is now %s', async (from, to, leftOut, kept) => {
    const { device } = await furnished();
    const [fresh, work] = [await rebuilt(device, moved(PHOTOS, from, to)), await workOf(device)];
    expect(await workOf(fresh)).toEqual({
      ...work,
      leftOut: [leftOut],
      stacks: { ...work.stacks, keptFiles: [kept] },
    });
    expect(fresh.page).toMatchObject({ hearts: [b], albums: [{ count: 3 }] });
    await fresh.setLeftOut([]);
    await send(fresh, device);
    expect(device.page.leftOut).toEqual([]);
  });

  test('knows a photo whose metadata was edited since', async () => {
    const { device, album } = await furnished(
      PHOTOS.with(0, { ...PHOTOS[0], pictureHash: 'picture' } as never),
    );
    const edited = { ...madePhoto(50), pictureHash: 'picture' };
    const fresh = await rebuilt(device, PHOTOS.with(0, edited));
    expect(await fresh.albumPhotos(album)).toEqual([c, edited.id, b]);
    await date(fresh, edited.id, '1990');
    await send(fresh, device);
    expect((await workOf(device)).correctedDates).toEqual({ [a]: '1990' });
  });

  test('does not take the copy that was kept for the one that was removed', async () => {
    const twins = madePhotos(0, 2).map((photo) => ({ ...photo, pictureHash: 'picture' }));
    const device = await deviceWith(twins);
    await device.remove([a]);
    const { store } = await rebuilt(device, [twins[1]]);
    expect(store.view.find('picture')).toMatchObject({ id: b, removed: undefined });
  });
});

test('a left-out copy does not hide the only one that another device has', async () => {
  const copied = PHOTOS.map((photo, at) => ({
    ...photo,
    locations: [...photo.locations, { ...photo.locations[0], path: `Backup/${at}.jpg` }],
  }));
  const [both, single] = [await deviceWith(copied), await deviceWith(PHOTOS)];
  await both.setLeftOut(['Backup']);
  await send(both, single);
  expect(single.page.leftOut).toEqual([]);
});

test('an erased photo leaves no work behind, whatever other files say, and stays unticked', async () => {
  const [tab, other] = [await tabWith(PHOTOS), await deviceWith(PHOTOS)];
  await tab.changeSite(SITE, []);
  await date(tab, a, '1984-02-03');
  await date(tab, a, undefined);
  await tab.takeOffLabel(a, 'subject:secret');
  await send(tab, other);
  await tab.changeSite(SITE, [{ kind: 'untick', ids: [a] }]);
  await tab.removeForGood([a], true);
  await send(other, tab);
  expect((await storedText(tab)) + (await (await tab.workFile()).text())).not.toMatch(/1984-02-03|secret/);
  await tab.add([PHOTOS[0]]);
  await send(other, tab);
  expect(await tab.mayGoOut('library', [a])).toBe(false);
});

test('erasing a folder that was removed takes nothing from other devices', async () => {
  const [laptop, desktop] = await pair();
  await laptop.addToAlbum(FAVOURITES, [a]);
  await send(laptop, desktop);
  const backup = await backupOf(laptop);
  await laptop.removeFolder('Trip');
  await laptop.removeForGood(idsOf(PHOTOS));
  await send(laptop, desktop);
  expect(desktop.page).toMatchObject({ size: 9, hearts: [a] });
  await laptop.restore(backup);
  expect(laptop.page).toMatchObject({ size: 9, hearts: [a] });
});

test('work from before histories is merged, and is older than any change', async () => {
  const [old, other] = [await tabWith(PHOTOS), await deviceWith(PHOTOS)];
  const rows = {
    [ALBUMS.name]: [['album', { name: 'Old', photos: [b, a] }]],
    [CORRECTED_DATES.name]: [[a, '1950']],
  };
  for (const [table, list] of Object.entries(rows))
    old.store.mirror
      .table({ name: table })
      .absorb({ revision: 1, table, isWhole: true, rows: JSON.stringify(list) });
  await date(other, a, '1960');
  await send(old, other);
  await other.takeOutOfAlbum('album', [b]);
  await old.addToAlbum('album', [c]);
  await send(other, old);
  expect(await workOf(old)).toMatchObject({
    correctedDates: { [a]: '1960' },
    albums: { album: { photos: [a, c] } },
  });
});

test.each(['before', 'after'])(
  'an edited file that is met %s the news of it undoes nothing',
  async (when) => {
    const [early, late] = await pair();
    const edited = madePhoto(40);
    const meet = ({ store }) =>
      store.write((draft) => {
        draft.add([{ ...edited, added: Date.now() }]);
        passOn(draft, new Map([[a, edited.id]]));
        draft.remove([a], 'gone');
      });
    await early.addToAlbum(FAVOURITES, [a]);
    await date(early, a, '1950');
    await send(early, late);
    await meet(early);
    await early.takeOutOfAlbum(FAVOURITES, [edited.id]);
    await date(early, edited.id, '1960');
    later();
    if (when === 'after') await send(early, late);
    await meet(late);
    await send(late, early);
    await send(early, late);
    for (const device of [early, late])
      expect([device.page.hearts, (await workOf(device)).correctedDates[edited.id]]).toEqual([[], '1960']);
  },
);

test('marks that two devices take from the files make one album, and undo nothing', async () => {
  const [one, two] = await pair();
  const marks = {
    hearts: [a, b],
    albums: new Map([
      ['Rome', [a, b]],
      ['Junk', [c]],
      ['Mine', [d]],
    ]),
  };
  const takeIn = ({ store }) => store.write((draft) => takeInMarks(draft, marks));
  const mine = await one.createAlbum('Mine', [a]);
  await takeIn(one);
  const [, rome, junk] = one.page.albums;
  await one.takeOutOfAlbum(FAVOURITES, [a]);
  await one.takeOutOfAlbum(rome.id, [b]);
  await one.renameAlbum(rome.id, 'Roma');
  await one.deleteAlbum(junk.id);
  await one.removeAlbumForGood(junk.id);
  later();
  const work = await workOf(one);
  for (const device of [one, two]) await takeIn(device);
  await send(two, one);
  await send(one, two);
  for (const device of [one, two]) {
    expect(Object.keys((await workOf(device)).albums).sort()).toEqual(Object.keys(work.albums).sort());
    expect(await workOf(device)).toMatchObject({
      albums: { [FAVOURITES]: { photos: [b] }, [rome.id]: { name: 'Roma', photos: [a] } },
    });
    expect((await device.albumPhotos(mine)).sort()).toEqual([a, d].sort());
  }
});

test('a cleared library gets all back from a folder with damaged and foreign files, and touches none', async () => {
  const { device } = await furnished();
  await device.exchange();
  const [[name, file]] = device.files;
  device.files.set(name, fileOf(file.slice(0, 300), name));
  device.files.set('notes.txt', fileOf('Dear diary', 'notes.txt'));
  device.files.set('Library.huetrail', fileOf(await backupOf(await deviceWith([madePhoto(70)])), 'x'));
  const before = new Map(device.files);
  const fresh = await deviceWith(PHOTOS, device.files);
  expect(await fresh.exchange()).toMatchObject({ unreadable: [name] });
  expect(await workOf(fresh)).toEqual(await workOf(device));
  for (const [path, old] of before) expect(device.files.get(path)).toBe(old);
  await device.exchange();
  expect(await fresh.exchange()).toMatchObject({ unreadable: [] });
  expect(await fresh.workStatus()).toMatchObject({ unsaved: 0, last: { to: 'folder' } });
});
