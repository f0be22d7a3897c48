// Three devices edit at random, and their files reach each other late, twice, cut short or not at all.
import { afterEach, expect, test, vi } from 'vitest';
import { FAVOURITES } from '../../web/catalogue/query.ts';
import { idsOf, madePhotos } from '../support/library.ts';
import { seeded } from '../support/random.ts';
import { deviceWith, fileOf, workOf } from '../support/work-folder.ts';

const PHOTOS = madePhotos(0, 9);
const IDS = idsOf(PHOTOS);
const YEAR_MS = 365 * 86_400_000;

afterEach(() => vi.useRealTimers());

/** Each step is one edit. What it says goes into `said`, where the last word on each thing stands. */
function editsOf(device, random, step, said, unticks) {
  const { page, store } = device;
  const id = random.oneOf(store.view.present(IDS)) ?? IDS[0];
  const isLive = Boolean(store.view.photo(id));
  const album = random.oneOf([FAVOURITES, ...page.albums.map((it) => it.id)]);
  const isAlbum = album !== FAVOURITES;
  const adds = (key, value) => said.set(key, value).set(`exists ${album}`, true);
  const has = async () => (await device.albumPhotos(album)).includes(id);
  const start = { id: 'library', offer: 'library', shown: IDS };
  const edits = {
    async date() {
      said.set(`date ${id}`, String(1800 + step));
      await device.correctDates(new Map([[id, String(1800 + step)]]));
    },
    async undate() {
      if ((await workOf(device)).correctedDates[id]) said.set(`date ${id}`, undefined);
      await device.correctDates(new Map([[id, undefined]]));
    },
    async create() {
      const made = await device.createAlbum(`Album ${step}`, [id]);
      said.set(`exists ${made}`, true).set(`name ${made}`, `Album ${step}`).set(`has ${made} ${id}`, true);
    },
    async toggle() {
      if (await has()) said.set(`has ${album} ${id}`, false) && (await device.takeOutOfAlbum(album, [id]));
      else adds(`has ${album} ${id}`, true) && (await device.addToAlbum(album, [id]));
    },
    again: () => edits.toggle(),
    rename: () =>
      isAlbum && adds(`name ${album}`, `Name ${step}`) && device.renameAlbum(album, `Name ${step}`),
    async reorder() {
      const order = await device.albumPhotos(album);
      if (order.length > 1) adds(`order ${album}`, true) && (await device.orderAlbum(album, order.reverse()));
    },
    async cover() {
      const isNew = isAlbum && (await has()) && (await workOf(device)).albums[album].cover !== id;
      if (isNew) adds(`cover ${album}`, id) && (await device.setAlbumCover(album, id));
    },
    delete: () => isAlbum && said.set(`exists ${album}`, false) && device.deleteAlbum(album),
    remove: () => store.view.size > 4 && said.set(`removed ${id}`, true) && device.remove([id]),
    async bringBack() {
      const [back] = await device.recentlyRemoved();
      if (back) said.set(`removed ${back.id}`, false) && (await device.bringBack([back.id]));
    },
    async leaveOut() {
      const folder = `Trip/Day ${random.below(3)}`;
      const others = page.leftOut.filter((it) => it !== folder);
      said.set(`out ${folder}`, others.length === page.leftOut.length);
      await device.setLeftOut(said.get(`out ${folder}`) ? [...others, folder] : others);
    },
    stack: () =>
      device.setStackChoices({
        ...page.stackChoices,
        [random.oneOf(['apart', 'keepers'])]: random.shuffled(IDS).slice(0, 3),
      }),
    label: () => device[random.oneOf(['takeOffLabel', 'putBackLabel'])](id, 'subject:cat'),
    async untick() {
      if (!page.sites[0]?.unticked.includes(id)) unticks.push({ id, knownTo: new Set([device]) });
      await device.changeSite(start, [{ kind: 'untick', ids: [id] }]);
    },
    async tick() {
      for (const it of unticks) it.isLifted ||= it.id === id && it.knownTo.has(device);
      await device.changeSite(start, [{ kind: 'tick', ids: [id] }]);
    },
  };
  return isLive ? edits : { bringBack: edits.bringBack };
}

function expectSaid(work, said) {
  const keys = (word) => [...said].filter(([key, value]) => key.startsWith(`${word} `) && value);
  const rest = (word) => keys(word).map(([key]) => key.slice(word.length + 1));
  expect(work.correctedDates).toEqual(
    Object.fromEntries(keys('date').map(([key, to]) => [key.slice(5), to])),
  );
  expect(work.live).toEqual(IDS.filter((id) => !said.get(`removed ${id}`)).sort());
  expect(work.leftOut).toEqual(rest('out').sort());
  expect(Object.keys(work.albums).sort()).toEqual(rest('exists').sort());
  for (const id of rest('exists')) {
    expect(work.albums[id].photos.toSorted()).toEqual(rest(`has ${id}`).sort());
    expect(work.albums[id].name).toBe(said.get(`name ${id}`) ?? 'Favourites');
  }
}

test.each([1, 2, 3, 4, 5, 6])('three devices end with the same work (seed %i)', async (seed) => {
  const random = seeded(seed);
  const devices = await Promise.all([0, 1, 2].map(() => deviceWith(PHOTOS)));
  const hasWrongClocks = seed % 2 === 0;
  const [said, unticks, start] = [new Map(), [], Date.now()];
  const send = async (from, to) => {
    await from.exchange();
    for (const [name, file] of from.files) if (name.includes(from.mark)) to.files.set(name, file);
    await to.exchange();
    for (const { knownTo } of unticks) if (knownTo.has(from)) knownTo.add(to);
  };
  for (const device of devices) {
    await device.exchange();
    Object.assign(device, { mark: [...device.files.keys()][0].slice(0, 18) });
  }

  for (let step = 0; step < 120; step++) {
    const [device, other] = random.shuffled(devices);
    vi.setSystemTime(start + step * 1000 + (hasWrongClocks ? (devices.indexOf(device) - 1) * YEAR_MS : 0));
    const chance = random.below(12);
    if (chance < 2) await send(device, other);
    else if (chance === 2) {
      const [name, file] = random.oneOf([...device.files]);
      device.files.set(name.replace('.', ` (conflict ${step}).`).replace('Work', 'Copy'), file);
      device.files.set(name, fileOf(file.slice(0, random.below(file.size)), name));
    } else {
      const edits = editsOf(device, random, step, said, unticks);
      await edits[random.oneOf(Object.keys(edits))]();
    }
  }

  // A new library gets the same from the three files, in whichever order.
  const files = await Promise.all(devices.map((device) => device.workFile()));
  const fresh = await Promise.all([0, 1].map(() => deviceWith(PHOTOS)));
  for (const device of fresh) for (const file of random.shuffled(files)) await device.restore(file);

  for (const from of random.shuffled(devices))
    for (const to of random.shuffled(devices)) await send(from, to);
  const [work, ...others] = await Promise.all([...devices, ...fresh].map(workOf));
  for (const other of others) expect(other).toEqual(work);
  const standing = new Set(unticks.flatMap(({ id, isLifted }) => (isLifted ? [] : id)));
  expect(work.sites.library.unticked).toEqual([...standing].sort());
  if (!hasWrongClocks) expectSaid(work, said);

  // Nothing is left to tell, so no file is written again.
  const before = devices.map(({ files }) => [...files.values()]);
  for (const device of devices) await device.exchange();
  expect(devices.map(({ files }) => [...files.values()].map((it) => it.lastModified))).toEqual(
    before.map((files) => files.map((it) => it.lastModified)),
  );
});
