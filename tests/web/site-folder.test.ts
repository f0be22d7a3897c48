// DIR against a plain model, over random runs and random meddling by its owner.
import {
  existsSync,
  mkdirSync,
  readdirSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { DiskFile } from '../../web/cli/disk-file.ts';
import { withSiteFolder } from '../../web/cli/site-folder.ts';
import { WAITING } from '../../web/cli/turn.ts';
import { RECORD } from '../../web/site/record.ts';
import { contentsOf } from '../support/command.ts';
import { seeded } from '../support/random.ts';
import { scratch, writeFile } from '../support/scenes.ts';

const temporary = scratch();
afterAll(temporary.remove);

const SITE_PATHS = [
  'README.txt',
  'lattice/0/1.html',
  'lattice/index.bin',
  'assets/a.js',
  'photos/1/1a.jpg',
  'photos/1/1b.jpg',
  'photos/2/2a.jpg',
];
const OWN_PATHS = [
  'CNAME',
  'photos/Holiday 2019/IMG_1.JPG',
  'photos/1/mine.jpg',
  'lattice/notes.txt',
  '.git/HEAD',
];

async function* filesOf(site, failure) {
  for (const [path, content] of site) yield { path, content };
  if (failure) throw failure;
}
const publish = async (folder, site, failure) =>
  withSiteFolder(folder, (there) => there.replaceWith(filesOf(site, failure), []));
const textsIn = (folder) =>
  new Map(
    [...contentsOf(folder)].flatMap(([path, bytes]) => (path === RECORD ? [] : [[path, String(bytes)]])),
  );

test.each([1, 2, 3, 4, 5, 6])('holds the latest site and all of its owner’s files: seed %s', async (seed) => {
  const random = seeded(seed);
  const folder = join(temporary.path, `random ${seed}`);
  mkdirSync(folder);
  let ours = new Map();
  const theirs = new Map();
  const outcomes = new Set();
  for (let step = 0; step < 120; step++) {
    const move = random.oneOf(['publish', 'publish', 'publish', 'fail', 'write', 'delete', 'delete']);
    if (move === 'write') {
      const path = random.oneOf([...OWN_PATHS, ...SITE_PATHS]);
      writeFile(join(folder, path), `theirs ${step}`);
      theirs.set(path, `theirs ${step}`);
      ours.delete(path);
    } else if (move === 'delete') {
      const path = random.oneOf([...theirs.keys(), 'index.html', 'photos/1/1a.jpg']);
      rmSync(join(folder, path), { force: true });
      for (const files of [ours, theirs]) files.delete(path);
    } else {
      const paths = ['index.html', ...SITE_PATHS.filter(() => random.below(2))];
      const site = new Map(paths.map((path) => [path, `${path} ${random.below(2)}`]));
      const clashes = paths.some((path) => theirs.has(path) && path !== 'README.txt');
      const run = publish(folder, site, move === 'fail' && new Error('Stopped.'));
      if (clashes || move === 'fail')
        await expect(run).rejects.toThrow(clashes ? 'Move it away' : 'Stopped.');
      else ours = await run.then(() => new Map([...site].filter(([path]) => !theirs.has(path))));
      outcomes.add(clashes ? 'clash' : move);
    }
    expect(textsIn(folder), `step ${step}`).toEqual(new Map([...ours, ...theirs]));
  }
  expect(outcomes.size).toBe(3);
});

test('after a kill among the renames, the next run removes what was already in place', async () => {
  const folder = join(temporary.path, 'killed');
  await publish(folder, new Map([['index.html', 'first']]));
  // A folder that appears in the last file's place makes its rename fail, with the first already moved.
  async function* cutShort() {
    yield* filesOf(
      new Map([
        ['photos/1/private.jpg', 'private'],
        ['late', 'late'],
      ]),
    );
    writeFile(join(folder, 'late/theirs'), 'theirs');
  }
  await expect(withSiteFolder(folder, (there) => there.replaceWith(cutShort(), []))).rejects.toThrow();
  expect(existsSync(join(folder, 'photos/1/private.jpg'))).toBe(true);
  writeFile(join(folder, WAITING, '0'), 'left behind');
  await publish(folder, new Map([['index.html', 'second']]));
  expect(readdirSync(folder).sort()).toEqual([RECORD, 'index.html', 'late']);
});

test('nothing is written or deleted through a link, or outside by a changed record', async () => {
  const [folder, originals] = ['linked', 'originals'].map((name) => join(temporary.path, name));
  await publish(folder, new Map([['photos/1/1a.jpg', '']]));
  rmSync(join(folder, 'photos'), { recursive: true });
  writeFile(join(originals, '1/1a.jpg'), '');
  symlinkSync(originals, join(folder, 'photos'));
  await expect(publish(folder, new Map([['photos/1/1b.jpg', 'new']]))).rejects.toThrow('Move it away');
  writeFileSync(join(folder, RECORD), '00000000 ../originals/1/1a.jpg\n', { flag: 'a' });
  expect(await publish(folder, new Map())).toMatchObject({
    removed: 0,
    changedByOthers: ['photos/1/1a.jpg'],
  });
  expect([...contentsOf(originals).keys()]).toEqual(['1/1a.jpg']);
});

test('a second run is refused, or begins from the record that the first has left', async () => {
  const folder = join(temporary.path, 'busy');
  const siteOf = (name) =>
    new Map([
      ['index.html', name],
      [`${name}.jpg`, name],
    ]);
  let second = Promise.resolve();
  await withSiteFolder(folder, async (first) => {
    await expect(publish(folder, siteOf('refused'))).rejects.toThrow('Another run is writing');
    second = publish(folder, siteOf('second'));
    await first.replaceWith(filesOf(siteOf('first')), []);
  });
  await second;
  expect(textsIn(folder)).toEqual(siteOf('second'));
  await publish(folder, siteOf('third'));
  expect(textsIn(folder)).toEqual(siteOf('third'));
});

test('a run on another machine counts until its signs of life end', async () => {
  const folder = join(temporary.path, 'shared');
  const theirs = join(folder, WAITING, '0-1-4194305-0');
  mkdirSync(theirs, { recursive: true });
  await expect(publish(folder, new Map())).rejects.toThrow('Another run is writing');
  utimesSync(theirs, 1e9, 1e9);
  await publish(folder, new Map());
  expect(readdirSync(folder)).toEqual([RECORD]);
});

test('a file that has changed since it was listed is not read', async () => {
  const path = writeFile(join(temporary.path, 'changing.jpg'), 'first');
  utimesSync(path, 1e9, 1e9);
  const file = DiskFile.at(path, 'changing.jpg', statSync(path));
  writeFileSync(path, 'other');
  await expect(file.text()).rejects.toThrow('has changed');
  await expect(new Response(file.slice(1).stream()).text()).rejects.toThrow('has changed');
});

test('a file on disk is read rightly beyond 4 GB', async () => {
  const path = writeFile(join(temporary.path, 'sparse.zip'), '');
  truncateSync(path, 5e9);
  writeFileSync(path, 'the end', { flag: 'a' });
  const file = DiskFile.at(path, 'sparse.zip', statSync(path));
  expect(file.size).toBe(5e9 + 7);
  expect(await file.slice(-7).slice(4).text()).toBe('end');
  expect(await new Response(file.slice(5e9, 5e9 + 3).stream()).text()).toBe('the');
});
