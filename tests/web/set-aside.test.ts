// Deleting duplicates from end to end: real folders, the app's list, the built command and a rescan.
import {
  existsSync,
  linkSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import sharp from 'sharp';
import { afterAll, describe, expect, test } from 'vitest';
import { wasmOptions } from '../../scripts/load-wasm.ts';
import { duplicateGroups } from '../../web/catalogue/duplicates.ts';
import { TRAITS } from '../../web/catalogue/likeness.ts';
import { FAVOURITES } from '../../web/catalogue/query.ts';
import { isListed, junkFiles, planner } from '../../web/features/duplicates/plan.ts';
import { sparesOf } from '../../web/features/duplicates/spare-list.ts';
import { SET_ASIDE_FOLDER } from '../../web/media/kept-out.ts';
import { readFile } from '../../web/media/read.ts';
import { sniff } from '../../web/media/sniff.ts';
import { loadTraits } from '../../web/media/traits.ts';
import { spareListText } from '../../web/store/spares.ts';
import { zipOf } from '../support/camera-roll.ts';
import { casesFolder } from '../support/cases.ts';
import { commandIn, contentsOf } from '../support/command.ts';
import { Disk, follower, hashOf } from '../support/disk.ts';
import { seeded } from '../support/random.ts';
import { noise, scratch, writeFile } from '../support/scenes.ts';

const temporary = scratch();
afterAll(temporary.remove);
const { traitsOf } = await loadTraits(wasmOptions('traits'));
const reader = {
  read: async (file, options) => readFile(await file.open(), options),
  sniff: async (head) => sniff(head),
};

/** As a browser sees it: a link is the file or folder that it leads to. */
const filesIn = (base, path) =>
  readdirSync(join(base, path)).flatMap((name) => {
    const stats = statSync(join(base, path, name), { throwIfNoEntry: false });
    if (stats?.isDirectory()) return filesIn(base, `${path}/${name}`);
    return stats ? [[`${path}/${name}`, Math.floor(stats.mtimeMs)]] : [];
  });

async function libraryOf(base, folders) {
  const disk = new Disk();
  const tab = await follower(disk, { kinds: [TRAITS] });
  const { catalogue } = tab.store.mirror;
  async function scan() {
    disk.files.clear();
    for (const [path, modified] of folders.flatMap((folder) => filesIn(base, folder)))
      disk.write(path, readFileSync(join(base, path)), modified);
    for (const folder of folders) await tab.drop(folder, { reader });
    const { ids } = await tab.missingDerived(TRAITS.name, 1000);
    const thumbnails = await tab.store.thumbnails(ids);
    await tab.putDerived(
      TRAITS.name,
      ids.map((id, at) => ({ id, bytes: traitsOf(thumbnails[at]) })),
    );
  }
  const plans = async () =>
    duplicateGroups(catalogue, catalogue.core.live()).map(
      planner(tab.store.view.settings.stackChoices, (await tab.foldersOnDisk()).videos),
    );
  /** As after "List all but the keeper" in every group. */
  async function listAll() {
    const confirmed = (await plans()).flatMap(({ files }) =>
      files.filter(({ fate }) => fate === 'unconfirmed').map(({ photo }) => [photo.id, files[0].photo.id]),
    );
    await tab.setStackChoices({ apart: [], keepers: [], confirmed });
    const files = (await plans()).flatMap(({ files }) => files.filter(isListed));
    return sparesOf(files, (await tab.foldersOnDisk()).names);
  }
  await scan();
  return { ...tab, scan, plans, listAll };
}

function place(name) {
  const base = join(temporary.path, name);
  mkdirSync(base);
  const at = (path) => join(base, path);
  return {
    base,
    at,
    write: (path, bytes) => writeFile(at(path), bytes),
    link(make, target, path) {
      mkdirSync(dirname(at(path)), { recursive: true });
      make(at(target), at(path));
    },
    setAside(spares, ...args) {
      writeFile(at('list.json'), spareListText(spares));
      return commandIn(base)('set-aside', 'list.json', ...args);
    },
  };
}

test.each([
  ['keeper-in-bin', []],
  ['delete-in-package', []],
  ['delete-live-photo', ['Shared/lake.jpg']],
  ['keeper-heic', ['Converted/IMG_3150.jpg']],
  ['retake', []],
  ['screenshots', []],
  ['brackets', []],
])('all that can be listed in %s is %j', async (folder, paths) => {
  const spares = await (await libraryOf(casesFolder, [folder])).listAll();
  expect(spares.map(({ path }) => path)).toEqual(paths.map((path) => `${folder}/${path}`));
});

test('junk goes without a keeper, but only as it was listed, and a line that lost its keeper is no junk', async () => {
  const { base, at, write, setAside } = place('junk');
  const random = seeded(7);
  for (const name of ['blur', 'edited', 'live', 'good', 'Old/a'])
    write(`P/${name}.jpg`, await noise(random).jpeg().toBuffer());
  write('P/live.mov', 'clip');
  const tab = await libraryOf(base, ['P']);
  await tab.removeFolder('P/Old');
  const unwanted = tab.store.view.all().filter(({ locations }) => locations[0].path !== 'P/good.jpg');
  await tab.remove(unwanted.map(({ id }) => id));
  const spares = sparesOf(junkFiles(await tab.removedByHand(), ['P/live.mov']), new Map());
  expect(spares.map(({ path }) => path).sort()).toEqual(['P/blur.jpg', 'P/edited.jpg']);

  const bare = spares.map(({ isJunk: _, ...file }) => file);
  expect((await setAside(bare, 'P')).stderr).toContain('is no files-to-delete.json');
  write('P/edited.jpg', await noise(random).jpeg().toBuffer());
  expect((await setAside(spares, 'P')).stderr).toContain('P/edited.jpg was not moved');
  expect(readdirSync(at(`P/${SET_ASIDE_FOLDER}`))).toEqual(['blur.jpg']);
});

test.each(['retake', 'screenshots', 'brackets'])('the pixels alone keep %s apart', async (folder) => {
  const { base, write } = place(`bare ${folder}`);
  for (const [at, name] of readdirSync(join(casesFolder, folder)).entries())
    write(
      `P/${at}.jpg`,
      await sharp(join(casesFolder, folder, name))
        .jpeg({ quality: 90 })
        .toBuffer(),
    );
  expect(await (await libraryOf(base, ['P'])).plans()).toEqual([]);
});

describe.concurrent('set-aside', () => {
  const named = (path, content = 'picture') => ({
    path,
    size: content.length,
    modified: 0,
    hash: hashOf(content),
  });
  const spare = (path, keeper) => ({ ...named(path), keeper: named(keeper) });

  test('moves a spare, replaces nothing, and only tells in a dry run', async () => {
    const { at, write, setAside } = place('moves');
    for (const path of ['Renamed/a.jpg', 'Renamed/Old/b\n.jpg']) write(path, 'picture');
    write(`Renamed/${SET_ASIDE_FOLDER}/Old/b\n.jpg`, 'earlier');
    const [before, list] = [contentsOf(at('Renamed')), [spare('P/Old/b\n.jpg', 'P/a.jpg')]];
    expect((await setAside(list, 'Renamed', '--dry-run')).stderr).toContain('Would move 1 file');
    expect(contentsOf(at('Renamed'))).toEqual(before);
    expect((await setAside(list, 'Renamed')).status).toBe(0);
    expect(Array.from(contentsOf(at('Renamed')), ([path, bytes]) => [path, String(bytes)])).toEqual([
      [`${SET_ASIDE_FOLDER}/Old/b\n (2).jpg`, 'picture'],
      [`${SET_ASIDE_FOLDER}/Old/b\n.jpg`, 'earlier'],
      ['a.jpg', 'picture'],
    ]);
  });

  test('moves nothing that is needed, or that it is in doubt about', async () => {
    const { base, write, link, setAside } = place('refuses');
    const plain = 'hard soft linked/a ring1 ring2 orphan outlived live wanted binned Trash/kept k'.split(' ');
    for (const name of [...plain, 'A.photoslibrary/originals/a', '../Far/a'])
      write(`P/${name}.jpg`, 'picture');
    write('P/edited.jpg', 'changed');
    write('P/live.MOV', 'film');
    write('P/a.zip', await zipOf({ 'a.jpg': Buffer.from('picture') }));
    link(linkSync, 'P/hard.jpg', 'P/hard 2.jpg');
    for (const name of ['soft', 'wanted']) link(symlinkSync, `P/${name}.jpg`, `P/${name} 2.jpg`);
    link(symlinkSync, 'P/linked', 'P/linked 2');
    link(symlinkSync, 'P/A.photoslibrary/originals', 'P/originals');
    link(symlinkSync, 'Far', 'P/far');
    const cases = [
      ['hard', 'hard 2', 'one file'],
      ['soft', 'soft 2', 'one file'],
      ['linked/a', 'linked 2/a', 'one file'],
      ['wanted 2', 'k', 'is a link'],
      ['wanted', 'k', 'a link leads to it'],
      ['ring1', 'ring2', 'keeper of another'],
      ['ring2', 'ring1', 'keeper of another'],
      ['orphan', 'gone', 'its keeper P/gone.jpg is not'],
      ['outlived', 'edited', 'its keeper P/edited.jpg is not'],
      ['edited', 'k', 'has changed'],
      ['live', 'k', 'Live Photo'],
      ['binned', 'Trash/kept', 'its keeper lies in a bin'],
      ['originals/a', 'k', 'another app'],
      ['far/a', 'k', 'leads out'],
      ['a.zip/a', 'k', 'inside a ZIP'],
    ];
    const list = cases.map(([path, keeper]) => spare(`P/${path}.jpg`, `P/${keeper}.jpg`));
    const before = contentsOf(base);
    const { status, stderr } = await setAside(list, 'P');
    for (const [path, , words] of cases)
      expect(stderr).toMatch(new RegExp(`P/${path}.jpg was not moved: .*${words}`));
    expect(status).toBe(1);
    expect(new Map([...contentsOf(base)].filter(([path]) => path !== 'list.json'))).toEqual(before);
  });

  test('tells two folders of one name apart, and finds a keeper in a ZIP', async () => {
    const { at, write, setAside } = place('namesakes');
    write('one/DCIM/a.jpg', 'another');
    write('one/DCIM/old.zip', await zipOf({ 'in/a.jpg': Buffer.from('picture') }));
    write('two/DCIM/a.jpg', 'picture');
    const { status } = await setAside([spare('DCIM/a.jpg', 'DCIM/old.zip/in/a.jpg')], 'one/DCIM', 'two/DCIM');
    expect([status, existsSync(at('one/DCIM/a.jpg')), existsSync(at('two/DCIM/a.jpg'))]).toEqual([
      0,
      true,
      false,
    ]);
  });

  test('refuses a list that is none, or that leads out of its folder', async () => {
    const { base, write, setAside } = place('bad');
    write('P/a.jpg', 'picture');
    const results = [
      await setAside([spare('P/../b.jpg', 'P/a.jpg')], 'P'),
      await commandIn(base)('set-aside', 'P/a.jpg', 'P'),
    ];
    for (const { status, stderr } of results)
      expect([status, stderr]).toEqual([1, expect.stringContaining('is no')]);
  });
});

const resized = (bytes, width) => sharp(bytes).resize(width).jpeg({ quality: 80 }).toBuffer();

test('a copy that was deleted by hand leaves its marks to the keeper, also after Remove them', async () => {
  const { base, at, write } = place('by hand');
  for (const seed of [1, 2, 3]) {
    const picture = await noise(seeded(seed)).jpeg().toBuffer();
    write(`Kept/${seed}.jpg`, picture);
    write(`Sent/${seed} small.jpg`, await resized(picture, 120));
  }
  const library = await libraryOf(base, ['Kept', 'Sent']);
  const idsAt = (...paths) => paths.map((path) => library.at(path).id);
  const small = idsAt('Sent/1 small.jpg', 'Sent/2 small.jpg');
  await library.addToAlbum(FAVOURITES, small);
  for (const seed of [1, 2]) rmSync(at(`Sent/${seed} small.jpg`));
  await library.scan();
  await library.removeMissing(small);
  expect(await library.albumPhotos(FAVOURITES)).toEqual(idsAt('Kept/1.jpg', 'Kept/2.jpg'));
});

test.each([1, 2, 3, 4, 5, 6])(
  'the docs’ way loses no picture and no mark, in random tree %i',
  async (seed) => {
    const random = seeded(seed);
    const { base, at, write, link, setAside } = place(`tree ${seed}`);
    const roots = ['Pictures', 'Other disk'];
    const folders = ['Pictures', 'Pictures/2020', 'Pictures/Sent', 'Other disk/Old', 'Other disk/Phone'];
    const odd = ['Pictures/.recycle', 'Pictures/A.photoslibrary/originals'];
    for (const folder of folders) mkdirSync(at(folder), { recursive: true });
    let count = 0;
    const newPath = () =>
      `${random.oneOf([...folders, ...folders, ...odd])}/${'x'.repeat(random.below(4))}${count++}.jpg`;
    const pictureOf = new Map();
    for (let picture = 0; picture < 8; picture++) {
      const best = await noise(random).jpeg({ quality: 92 }).toBuffer();
      const versions = [best, await resized(best, 160), await resized(best, 120)];
      for (const bytes of [
        best,
        ...Array.from({ length: 1 + random.below(4) }, () => random.oneOf(versions)),
      ]) {
        const path = bytes === best && pictureOf.size === 0 ? 'Other disk/first.jpg' : newPath();
        pictureOf.set(hashOf(bytes), picture);
        write(path, bytes);
        if (random.below(4) === 0) link(random.oneOf([linkSync, symlinkSync]), path, newPath());
        if (random.below(10) === 0) write(path.replace('.jpg', '.mov'), 'film');
      }
    }
    link(symlinkSync, random.oneOf(folders.slice(1)), 'Pictures/L');

    const library = await libraryOf(base, roots);
    const album = await library.createAlbum('Album', []);
    for (const [position, { id }] of library.photos().entries()) {
      if (random.below(3) === 0) await library.addToAlbum(FAVOURITES, [id]);
      if (random.below(3) === 0) await library.addToAlbum(album, [id]);
      if (position % 3 === 0) await library.correctDates(new Map([[id, `199${pictureOf.get(id)}`]]));
    }
    const picturesOf = (ids) => new Set(ids.map((id) => pictureOf.get(id)));
    const state = async () => ({
      pictures: picturesOf(library.photos().map(({ id }) => id)),
      hearts: picturesOf(await library.albumPhotos(FAVOURITES)),
      album: picturesOf(await library.albumPhotos(album)),
      dates: new Set((await library.filed()).photos.flatMap(({ taken }) => taken ?? [])),
    });
    const before = await state();
    const spares = await library.listAll();
    // Between the list and the command, a keeper leaves its place.
    const { path: moved } = random.oneOf(spares).keeper;
    renameSync(at(moved), at(`${dirname(moved)}/was ${basename(moved)}`));
    const onDisk = () => roots.flatMap((root) => [...contentsOf(at(root)).values()].map(hashOf)).sort();
    const contents = onDisk();

    const { stdout } = await setAside(spares, ...roots);
    expect(stdout).not.toBe('');
    expect(stdout).not.toMatch(/recycle|photoslibrary/);
    expect(onDisk()).toEqual(contents);
    await library.scan();
    expect(await state()).toEqual(before);
    for (const root of roots) rmSync(at(`${root}/${SET_ASIDE_FOLDER}`), { recursive: true, force: true });
    await library.scan();
    expect(await state()).toEqual(before);
    for (const { locations } of library.photos())
      for (const { path } of locations) expect(existsSync(at(path)), path).toBe(true);
  },
);
