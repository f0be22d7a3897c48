// Which files the Duplicates view lets go, and which it never does.
import { describe, expect, test } from 'vitest';
import { mergeStackChoices, noStackChoices } from '../../web/catalogue/likeness.ts';
import { isListed, planner } from '../../web/features/duplicates/plan.ts';
import { checkedList, sparesOf } from '../../web/features/duplicates/spare-list.ts';
import { wholeFolders } from '../../web/features/duplicates/whole-folders.ts';
import { seeded } from '../support/random.ts';

let clock = 0;
const file = (path, more = {}) => ({
  root: path.includes('/') ? path.split('/')[0] : '',
  path,
  size: 1000,
  modified: ++clock,
  ...more,
});
const photo = (id, ...files) => ({
  id,
  width: 4,
  height: 3,
  locations: files.map((each) => (each.path ? each : file(each))),
});
const raw = (path) => file(path, { hash: 'raw', size: 9000 });
const planOf = (photos, { videos = [], kind = photos.length > 1 ? 'near' : 'exact', ...choices } = {}) =>
  planner({ ...noStackChoices, ...choices }, videos)({ kind, photos });
const fates = (...given) =>
  Object.fromEntries(planOf(...given).files.map(({ location, fate }) => [location.path, fate]));
const pathsOf = (files) => files.map(({ location }) => location.path);

describe('exact copies', () => {
  test('are listed unasked, and the file with the plainest name is kept', () => {
    const photos = [photo('a', 'Pics/IMG_1 copy.jpg', 'Pics/IMG_1 (2).jpg', 'Pics/2019/IMG_1.jpg')];
    expect(fates(photos)).toEqual({
      'Pics/2019/IMG_1.jpg': 'keeper',
      'Pics/IMG_1 (2).jpg': 'exact',
      'Pics/IMG_1 copy.jpg': 'exact',
    });
    expect(planOf(photos).saving).toBe(2000);
    expect(fates(photos, { keptFiles: ['Pics/IMG_1 copy.jpg'] })).toMatchObject({
      'Pics/IMG_1 copy.jpg': 'keeper',
      'Pics/2019/IMG_1.jpg': 'exact',
    });
  });

  test('are files of equal bytes, not of an equal picture', () => {
    const rated = file('Pics/b.jpg', { hash: 'rated', modified: 1e6 });
    expect(fates([photo('a', 'Pics/a.jpg', rated)])).toEqual({
      'Pics/a.jpg': 'keeper',
      'Pics/b.jpg': 'variant',
    });
  });

  test('in a ZIP are neither listed nor kept in place of a plain file', () => {
    const photos = [photo('a', 'Pics/old.ZIP/a.jpg', 'Pics/a longer name.jpg')];
    expect(fates(photos, { keptFiles: ['Pics/old.ZIP/a.jpg'] })).toEqual({
      'Pics/a longer name.jpg': 'keeper',
      'Pics/old.ZIP/a.jpg': 'archive',
    });
  });

  test.each([
    ['a folder and its parent', 'Pictures/2024/a.jpg', '2024/a.jpg'],
    ['a folder and on its own', 'Pictures/2024/a.jpg', 'a.jpg'],
    ['a renamed folder', 'Trip/Day 1/a.jpg', 'Trip 2019/Day 1/a.jpg'],
    ['two spellings', 'Pics/Łódź/A.JPG', 'Pics/Łódź/a.jpg'.normalize('NFD')],
  ])('may be one file, reached through %s', (_, ...paths) => {
    const plan = planOf([photo('a', ...paths.map((path) => file(path, { modified: 5 })))]);
    expect(plan.files.map(({ fate }) => fate)).toEqual(['keeper', 'twoPaths']);
    expect(plan.saving).toBe(0);
  });

  test.each([
    ['bin', '.recycle/a.jpg'],
    ['bin', 'Trash/2020/a.jpg'],
    ['bin', '.stversions/a.jpg'],
    ['package', 'Pics/Photos Library.photoslibrary/originals/5/a.jpg'],
    ['package', 'Photos Library.photoslibrary (2)/originals/5/a.jpg'],
    ['package', 'Pics/iPhoto Library/Masters/a.jpg'],
    ['package', 'Pics/Old.aplibrary/Masters/a.jpg'],
  ])('in a %s are neither listed nor kept in place of a plain file: %s', (bar, path) => {
    const plain = 'Pics/a longer name.jpg';
    const expected = { [plain]: 'keeper', [path]: bar };
    expect(fates([photo('a', path, plain)], { keptFiles: [path] })).toEqual(expected);
    expect(fates([photo('big', path), photo('small', plain)], { confirmed: [['small', 'big']] })).toEqual(
      expected,
    );
  });

  test.each(['IMG_1.MOV', 'img_1.mp4', 'IMG_1_HEVC.MOV'])('beside the clip %s are kept', (clip) => {
    const [photos, videos] = [[photo('a', 'Pics/a.jpg', 'Pics/Phone/IMG_1.JPG')], [`Pics/Phone/${clip}`]];
    expect(fates(photos, { videos })).toEqual({ 'Pics/Phone/IMG_1.JPG': 'keeper', 'Pics/a.jpg': 'exact' });
    expect(fates(photos, { videos, keptFiles: ['Pics/a.jpg'] })['Pics/Phone/IMG_1.JPG']).toBe('clip');
  });

  test('stay if their sidecar says what the keeper’s does not', () => {
    const rated = (path, rating) => file(path, { sidecars: JSON.stringify([{ kind: 'xmp', rating }]) });
    expect(fates([photo('a', rated('P/a.jpg', 1), rated('P/bb.jpg', 5), rated('P/cc.jpg', 1))])).toEqual({
      'P/a.jpg': 'keeper',
      'P/bb.jpg': 'variant',
      'P/cc.jpg': 'exact',
    });
  });

  test('are named as on the disk', () => {
    const { files } = planOf([photo('a', 'DCIM/a.jpg', 'DCIM (2)/100/b 1.jpg')]);
    expect(sparesOf(files, new Map([['DCIM (2)', 'DCIM']]))).toMatchObject([
      { path: 'DCIM/100/b 1.jpg', hash: 'a', keeper: { path: 'DCIM/a.jpg', hash: 'a' } },
    ]);
  });

  test('leave a RAW file and the JPEG beside it alone', () => {
    const photos = [
      photo('a', 'Pics/a.jpg', 'Pics/Card/DSC_1.JPG', raw('Pics/Card/DSC_1.NEF'), raw('Pics/Raw/DSC_1.NEF')),
    ];
    expect(fates(photos)).toEqual({ 'Pics/Card/DSC_1.JPG': 'keeper', 'Pics/a.jpg': 'exact' });
    expect(fates(photos, { keptFiles: ['Pics/a.jpg'] })).toEqual({
      'Pics/a.jpg': 'keeper',
      'Pics/Card/DSC_1.JPG': 'pair',
    });
  });
});

describe('a near copy', () => {
  const [big, small, tiny] = [
    photo('big', 'Pics/big.jpg'),
    photo('small', 'Pics/small.jpg', 'Pics/small 2.jpg'),
    photo('tiny', 'Pics/tiny.jpg'),
  ];

  test('is listed only once it is confirmed against the present keeper', () => {
    const listed = (photos, confirmed) => pathsOf(planOf(photos, { confirmed }).files.filter(isListed));
    expect(listed([big, small, tiny], [])).toEqual(['Pics/small 2.jpg']);
    expect(listed([big, small, tiny], [['small', 'big']])).toEqual(['Pics/small.jpg', 'Pics/small 2.jpg']);
    expect(listed([tiny, big, small], [['small', 'big']])).toEqual(['Pics/small 2.jpg']);
    expect(listed([small, big], [['small', 'big']])).toEqual(['Pics/small 2.jpg']);
  });

  test('is never a RAW file', () => {
    expect(
      fates([big, photo('nef', 'Pics/DSC_1.NEF')], { confirmed: [['nef', 'big']] })['Pics/DSC_1.NEF'],
    ).toBe('raw');
  });

  test('is not listed by a bare name that its keeper has too', () => {
    expect(fates([big, photo('loose', 'big.jpg')], { confirmed: [['loose', 'big']] })['big.jpg']).toBe(
      'twoPaths',
    );
  });

  test('stays off the list while it or its keeper is not seen on disk', () => {
    const plan = planOf([big, tiny], { confirmed: [['tiny', 'big']] });
    const listWithout = (gone) => {
      const { files, unchecked } = checkedList(plan.files, ({ path }) => path !== gone);
      return [pathsOf(files), pathsOf(unchecked)];
    };
    expect(listWithout('')).toEqual([['Pics/tiny.jpg'], []]);
    expect(listWithout('Pics/big.jpg')).toEqual([[], ['Pics/big.jpg']]);
    expect(listWithout('Pics/tiny.jpg')).toEqual([[], ['Pics/tiny.jpg']]);
  });
});

test('a folder exists elsewhere just if each of its files does, in random libraries', async () => {
  const random = seeded(3);
  const folders = ['A', 'A/x', 'A/x/y', 'A/xy', 'B', 'B/x', 'B/Trash', 'C'];
  const isIn = (path, folder) => path.startsWith(`${folder}/`);
  let told = 0;
  for (let round = 0; round < 400; round++) {
    const some = (most, make) => Array.from({ length: 1 + random.below(most) }, make);
    const anyFile = () =>
      file(`${random.oneOf(folders)}/${clock}.jpg`, random.below(9) ? {} : { hash: 'rated' });
    const groups = some(5, () => {
      const photos = some(2, () => photo(`${++clock}`, ...some(3, anyFile)));
      return { kind: photos.length > 1 ? random.oneOf(['near', 'burst']) : 'exact', photos };
    });
    const spare = random.below(3) ? [] : [random.oneOf(folders)];
    const photosIn = (folder) =>
      groups
        .flatMap(({ photos }) => photos)
        .filter((it) => it.locations.some(({ path }) => isIn(path, folder)));
    // It holds a photo that is in no group.
    const sizeOf = async (folder) => photosIn(folder).length + Number(folder === 'C');
    const isWhole = (folder) => {
      const lasts = ({ path }) => ![folder, 'B/Trash', ...spare].some((it) => isIn(path, it));
      const isCovered = ({ kind, photos }, each, { path, hash }) =>
        !isIn(path, 'B/Trash') &&
        (each.locations.some((other) => other.hash === hash && lasts(other)) ||
          (kind === 'near' && each !== photos[0] && photos[0].locations.some(lasts)));
      const isAllCovered = groups.every((group) =>
        group.photos.every((each) =>
          each.locations.every((it) => !isIn(it.path, folder) || isCovered(group, each, it)),
        ),
      );
      return folder !== 'C' && photosIn(folder).length >= 2 && isAllCovered;
    };
    const whole = folders.filter(isWhole);
    const found = await wholeFolders(groups, spare, sizeOf);
    expect(found.map(({ folder }) => folder).sort()).toEqual(
      whole.filter((folder) => !whole.some((outer) => isIn(folder, outer))).sort(),
    );
    told += found.length;
  }
  expect(told).toBeGreaterThan(50);
});

test('a frame that was read before brackets were is not listed', () => {
  const fateOf = (factsVersion) => {
    const frames = ['a', 'b'].map((id) => ({ ...photo(id, `P/${id}.jpg`), camera: 'One', factsVersion }));
    return fates(frames, { kind: 'burst', confirmed: [['b', 'a']] })['P/b.jpg'];
  };
  expect([2, 3].map(fateOf)).toEqual(['unread', 'confirmed']);
});

test('deleting the list from a model disk loses nothing that was not confirmed, in random groups', async () => {
  const random = seeded(1);
  const folders = ['Pictures/2024', 'Pictures/2024/Copy', 'Pictures/Takeout.zip/Photos', 'Backup/Old'];
  let deletions = 0;
  for (let round = 0; round < 2000; round++) {
    const disk = new Map();
    const fileAt = new Map();
    const photos = ['a', 'b', 'c'].slice(random.below(3)).flatMap((id) => {
      const locations = Array.from({ length: 1 + random.below(4) }).flatMap((_, at) => {
        const isRaw = at > 0 && random.below(4) === 0;
        const path = `${random.oneOf(folders)}/IMG_${random.below(3)}.${isRaw ? 'CR2' : 'jpg'}`;
        if (disk.has(path)) return [];
        const hash = isRaw ? `${id} raw` : random.oneOf([undefined, undefined, `${id} rated`]);
        const location = file(path, { hash });
        disk.set(path, { id, content: hash ?? id, isRaw, isThere: random.below(8) > 0 });
        // The same file, through its folder added on its own, or added loose.
        const aliases = [[], [], [path.replace('Pictures/', '')], [path.split('/').at(-1)]];
        const all = [
          location,
          ...random
            .oneOf(aliases)
            .filter((alias) => alias !== path)
            .map((alias) => file(alias, { hash, modified: location.modified })),
        ];
        for (const each of all) fileAt.set(each, path);
        return all;
      });
      return locations.some(({ path }) => path.endsWith('jpg')) ? [photo(id, ...locations)] : [];
    });
    if (photos.length === 0) continue;
    const confirmed = photos.filter(() => random.below(2)).map(({ id }) => [id, random.oneOf(photos).id]);
    const keptFiles = [random.oneOf([...disk.keys()])];
    const { files } = checkedList(
      planOf(photos, { confirmed, keptFiles }).files,
      (location) => disk.get(fileAt.get(location)).isThere,
    );

    const deleted = files.map(({ location }) => fileAt.get(location));
    const left = [...disk]
      .filter(([path, { isThere }]) => isThere && !deleted.includes(path))
      .map(([, each]) => each);
    for (const path of deleted) {
      const { id, content, isRaw, isThere } = disk.get(path);
      expect({ isRaw, isThere, isInZip: path.includes('.zip/') }).toEqual({
        isRaw: false,
        isThere: true,
        isInZip: false,
      });
      expect([...fileAt.values()].filter((each) => each === path)).toHaveLength(1);
      const isConfirmed = confirmed.some(
        ([spare, keeper]) => spare === id && keeper === photos[0].id && keeper !== id,
      );
      expect(left.some((each) => (isConfirmed ? each.id === photos[0].id : each.content === content))).toBe(
        true,
      );
    }
    deletions += deleted.length;
  }
  expect(deletions).toBeGreaterThan(200);
});

test('a restore adds its choices under their ids here, and mine prevail', () => {
  const mine = { apart: ['a'], keepers: ['k'], confirmed: [['s', 'k']] };
  const theirs = {
    apart: ['a', 'old'],
    keepers: ['k', 'j'],
    keptFiles: ['P/a.jpg'],
    confirmed: [
      ['s', 'j'],
      ['old', 'j'],
    ],
  };
  expect(mergeStackChoices(mine, theirs, (id) => (id === 'old' ? 'new' : undefined))).toEqual({
    apart: ['a', 'new'],
    keepers: ['j', 'k'],
    keptFiles: ['P/a.jpg'],
    confirmed: [
      ['s', 'k'],
      ['new', 'j'],
    ],
  });
});
