// Live Photos on a disk of made-up files: which halves are one item, whatever comes first or goes.
import { expect, test } from 'vitest';
import { mediumOf } from '../../web/catalogue/photo.ts';
import { restoreBackup } from '../../web/store/backup/restore.ts';
import { ALBUMS } from '../../web/store/schema.ts';
import { zipOf } from '../support/camera-roll.ts';
import { Disk, follower, hashOf, photo, roll } from '../support/disk.ts';
import { backupOf } from '../support/library.ts';
import { seeded } from '../support/random.ts';

const NOON = { taken: '2024-05-01T12:00:00', offset: 120 };
const film = (name, facts = {}, seconds = 3) =>
  photo(name, { video: { seconds, codec: 'avc', posterAt: 1 }, ...facts });
const utc = (taken) => ({ taken, offset: 0, offsetFrom: 'utc' });
const media = (tab) =>
  tab
    .photos()
    .map((it) => mediumOf(it) ?? 'photo')
    .sort();
const albumsOf = (tab) =>
  [...tab.store.view.table(ALBUMS).entries()].map(([, it]) => tab.store.view.present(it.photos));
const putInAlbum = (tab, ids) =>
  tab.store.write((draft) => draft.table(ALBUMS).set('a', { name: 'A', photos: ids }));

test.each([
  ['one identifier', 'b.mov', { liveId: 'x' }, { liveId: 'x' }, 3, true],
  ['two identifiers', 'a.mov', { liveId: 'x', ...NOON }, { liveId: 'y', ...NOON }, 3, false],
  ['a name and an instant', 'A.MOV', NOON, utc('2024-05-01T09:59:58'), 3, true],
  ['a name, and a local time that passes for UTC', 'a_HEVC.MOV', NOON, utc('2024-05-01T12:00:01'), 3, true],
  [
    'a name, and a time in an unknown zone',
    'a.mp4',
    { taken: NOON.taken },
    utc('2024-05-01T06:30:01'),
    3,
    true,
  ],
  ['a name, an hour apart', 'a.mov', NOON, utc('2024-05-01T11:00:00'), 3, false],
  ['a name, a minute apart', 'a.mov', { taken: NOON.taken }, utc('2024-05-01T10:01:00'), 3, false],
  ['a name and no time', 'a.mov', {}, {}, 3, false],
  ['a time and another name', 'b.mov', NOON, NOON, 3, false],
  ['a name and a time, but a long video', 'a.mov', NOON, NOON, 40, false],
])('halves with %s', async (_, name, ofStill, ofClip, seconds, isPair) => {
  const files = { 'one/a.jpg': photo('still', ofStill), [`two/${name}`]: film('clip', ofClip, seconds) };
  for (const drops of [['one', 'two'], ['two', 'one'], [['one', 'two']]]) {
    const tab = await follower(new Disk(files));
    for (const folders of drops) await tab.drop(folders);
    expect(tab.paths()).toEqual(isPair ? [`one/a.jpg + two/${name}`] : Object.keys(files));
    expect(tab.at('one/a.jpg').id).toBe(hashOf(files['one/a.jpg']));
    expect(media(tab)).toEqual(isPair ? ['live'] : ['photo', 'video']);
  }
});

test('a still keeps its id and albums when its clip comes, and gains those of a clip that came first', async () => {
  for (const first of ['a/1.jpg', 'a/1.mov']) {
    const files = { 'a/1.jpg': photo('still', { liveId: 'x' }), 'a/1.mov': film('clip', { liveId: 'x' }) };
    const tab = await follower(new Disk({ ...roll('a/more', 3), [first]: files[first] }));
    await tab.drop('a');
    await putInAlbum(tab, [tab.at(first).id]);
    tab.disk.writeAll(files);
    await tab.rescan('a');
    expect(albumsOf(tab)).toEqual([[hashOf(files['a/1.jpg'])]]);
    expect(tab.store.view.removedPhotos()).toEqual([]);
    expect((await tab.rescan('a')).reads).toEqual([]);
  }
});

test('a still that an earlier release filed meets its clip at the next rescan, and keeps its id and albums', async () => {
  const tab = await follower(new Disk({ 'a/1.jpg': photo('still', { liveId: 'x' }) }));
  await tab.drop('a');
  const { id } = tab.at('a/1.jpg');
  await tab.store.write((draft) =>
    draft.amend(id, ({ liveId: _, ...rest }) => ({ ...rest, factsVersion: 2 })),
  );
  await putInAlbum(tab, [id]);
  tab.disk.write('a/other name.mov', film('clip', { liveId: 'x' }));
  await tab.rescan('a');
  expect([tab.paths(), albumsOf(tab)]).toEqual([['a/1.jpg + a/other name.mov'], [[id]]]);
});

test('an edited still takes over the clip, and a deleted one leaves it as a video', async () => {
  const tab = await follower(
    new Disk({ ...roll('a/more', 3), 'a/1.jpg': photo('still', NOON), 'a/1.mov': film('clip', NOON) }),
  );
  await tab.drop('a');
  tab.disk.write('a/1.jpg', photo('cropped', NOON));
  await tab.rescan('a');
  expect(tab.paths()[0]).toBe('a/1.jpg + a/1.mov');
  tab.disk.remove('a/1.jpg');
  await tab.rescan('a');
  expect(tab.at('a/1.mov')).toMatchObject({ id: hashOf(film('clip', NOON)), video: { seconds: 3 } });
});

test('an original and its edit share an identifier, and each has its own clip', async () => {
  const files = Object.entries({
    'a/IMG_1.HEIC': photo('still', { liveId: 'x' }),
    'a/IMG_E1.MOV': film('edited clip', { liveId: 'x' }),
    'a/IMG_1.MOV': film('clip', { liveId: 'x' }),
    'a/IMG_E1.HEIC': photo('edited', { liveId: 'x' }),
  });
  const tab = await follower(new Disk(roll('a/more', 3)));
  for (const [path, content] of files) {
    tab.disk.write(path, content);
    await tab.drop('a');
  }
  expect(tab.paths().slice(0, 2)).toEqual(['a/IMG_1.HEIC + a/IMG_1.MOV', 'a/IMG_E1.HEIC + a/IMG_E1.MOV']);
});

test('the clip of a locked still stays out, although Takeout gives it no sidecar', async () => {
  const folder = 'Takeout/Google Photos/Photos from 2024';
  const sidecar = JSON.stringify({
    title: 'a.HEIC',
    photoTakenTime: { timestamp: '1714557600' },
    inLockedFolder: true,
  });
  const tab = await follower(
    new Disk({
      [`${folder}/a.HEIC`]: photo('still'),
      [`${folder}/a.MP4`]: film('clip'),
      [`${folder}/a.HEIC.supplemental-metadata.json`]: sidecar,
    }),
  );
  await tab.drop('Takeout');
  expect(tab.paths()).toEqual([]);
});

test('a backup and a library that each have a half, or one of them both, make one item', async () => {
  const disk = new Disk({
    'one/a.jpg': photo('still', { liveId: 'x' }),
    'two/b.mov': film('clip', { liveId: 'x' }),
  });
  const holdings = [['one'], ['two'], ['one', 'two']];
  for (const mine of holdings) {
    for (const theirs of holdings.filter((it) => it !== mine)) {
      const [tab, other] = [await follower(disk), await follower(disk)];
      await tab.drop(mine);
      await other.drop(theirs);
      await restoreBackup(await backupOf(other), tab.store);
      expect(tab.paths(), `${theirs} over ${mine}`).toEqual(['one/a.jpg + two/b.mov']);
      expect(media(tab)).toEqual(['live']);
    }
  }
});

// The model: each shot has a still and a clip, and the library holds the files that were last seen.
test.each([1, 2, 3, 4, 5, 6, 7, 8])('random life %i of some Live Photos', async (seed) => {
  const random = seeded(seed * 104_729);
  const ROOTS = ['card', 'laptop', 'export'];
  const disk = new Disk(Object.assign({}, ...ROOTS.map((root) => roll(`${root}/more`, 12))));
  let tab = await follower(disk);
  const halves = [0, 1, 2, 3].flatMap((shot) => {
    const facts = shot % 2 ? { liveId: `id ${shot}` } : { ...NOON, taken: `2024-05-0${shot + 1}T12:00:00` };
    // Two shots share each name, as after a camera's counter has started again.
    const stem = `IMG_${shot >> 1}`;
    return [
      { shot, isClip: false, name: `${stem}.JPG`, content: photo(`still ${shot}`, facts) },
      { shot, isClip: true, name: `${stem}.MOV`, content: film(`clip ${shot}`, facts) },
    ];
  });
  /** By path, on the disk and as the library last saw it. */
  const there = new Map();
  const seen = new Map();
  const unwanted = new Set();
  const isIn = (path, root) => path.startsWith(`${root}/`);
  const stillsOf = (shot) => [...seen].filter(([, it]) => it.shot === shot && !it.isClip);
  const done = [];

  async function place(half) {
    const folder = `${random.oneOf(ROOTS)}/${random.oneOf(['a', 'b'])}`;
    const isPacked = random.below(4) === 0;
    const file = isPacked ? `${folder}/${half.shot} ${half.name}.zip` : `${folder}/${half.name}`;
    if (disk.files.has(file)) return;
    disk.write(file, isPacked ? await zipOf({ [half.name]: half.content }) : half.content);
    there.set(isPacked ? `${file}/${half.name}` : file, half);
  }
  function take() {
    const path = random.oneOf([...there.keys()]);
    const half = there.get(path);
    there.delete(path);
    if (path) disk.remove(path.replace(/(?<=\.zip)\/.*/, ''));
    return half;
  }
  const moves = {
    write: () => place(random.oneOf(halves)),
    delete: take,
    move: (half = take()) => half && place(half),
    async follow(root = random.oneOf(ROOTS)) {
      await tab.drop(root);
      const hadStill = new Set(halves.flatMap(({ shot }) => (stillsOf(shot).length > 0 ? shot : [])));
      const found = [...there].filter(([path, { shot }]) => isIn(path, root) && !unwanted.has(shot));
      for (const [path, { shot, isClip }] of seen) {
        if (isIn(path, root)) seen.delete(path);
        // A clip elsewhere that loses its still waits for its own folder to be read.
        const hasStill = [...seen, ...found].some(
          ([other, it]) => it.shot === shot && !it.isClip && (!isIn(other, root) || there.get(other) === it),
        );
        if (isClip && hadStill.has(shot) && !hasStill) seen.delete(path);
      }
      for (const [path, half] of found) seen.set(path, half);
    },
    async remove(shot = random.below(8)) {
      const [still] = stillsOf(shot);
      if (!still || [...seen.values()].every((it) => it.shot !== shot || !it.isClip)) return;
      await tab.remove([hashOf(still[1].content)]);
      unwanted.add(shot);
      for (const [path, half] of seen) if (half.shot === shot) seen.delete(path);
    },
    restoreOverItself: async () => restoreBackup(await backupOf(tab), tab.store),
    async restoreElsewhere() {
      const backup = await backupOf(tab);
      tab = await follower(disk);
      await restoreBackup(backup, tab.store);
    },
  };
  const names = [...Object.keys(moves), ...Array(4).fill(['write', 'follow']).flat()];
  for (let step = 0; step < 70; step++) {
    done.push(random.oneOf(names));
    await moves[done.at(-1)]();
    const expected = [0, 1, 2, 3].flatMap((shot) => {
      const files = [...seen].filter(([, it]) => it.shot === shot);
      const first = (stillsOf(shot)[0] ?? files[0])?.[1];
      const paths = files.map(([path, { isClip }]) => (isClip && !first.isClip ? `${path} as clip` : path));
      return first ? [[hashOf(first.content), ...paths.sort()]] : [];
    });
    const actual = tab
      .photos()
      .filter(({ locations }) => !locations[0].path.includes('/more/'))
      .map(({ id, locations }) => [
        id,
        ...locations.map(({ path, isClip }) => (isClip ? `${path} as clip` : path)).sort(),
      ]);
    expect(actual.sort(), done.join(', ')).toEqual(expected.sort());
    expect(tab.photos().some(({ locations }) => locations[0].isClip)).toBe(false);
  }
});
