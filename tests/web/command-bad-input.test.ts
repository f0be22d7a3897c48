// The built command, with odd names, wrong paths, a damaged cache, and a disk that changes or fills.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { onDisk, textOf } from '../../web/cli/names.ts';
import { spill } from '../../web/cli/spill.ts';
import { START_PATH } from '../../web/site/gallery-format.ts';
import { builtCommand, commandIn, contentsOf, differences, linesOf } from '../support/command.ts';
import { seeded } from '../support/random.ts';
import { scene, scratch, writeFile, writeScenes } from '../support/scenes.ts';

const temporary = scratch();
afterAll(temporary.remove);

const isLinux = process.platform === 'linux';
const jpeg = (top) => scene({ top }).jpeg().toBuffer();

let made = 0;
function workplace() {
  const cwd = join(temporary.path, String(made++));
  mkdirSync(cwd);
  const at = (...path) => join(cwd, ...path);
  const options = { cwd, env: { ...process.env, XDG_CACHE_HOME: at('cache') } };
  const shell = (line) =>
    new Promise((resolve) => {
      const script = `set -o pipefail; huetrail() { "${process.execPath}" "${builtCommand}" "$@"; }; ${line}`;
      execFile('bash', ['-c', script], options, (error, _, stderr) =>
        resolve({ status: error?.code ?? 0, stderr }),
      );
    });
  /** Resolves to the process, stopped as soon as it has said these words. */
  const stoppedAt = (words, ...args) =>
    new Promise((resolve) => {
      const child = spawn(process.execPath, [builtCommand, ...args], options);
      child.stderr.on('data', function hear(line) {
        if (!String(line).includes(words)) return;
        child.kill('SIGSTOP');
        child.stderr.off('data', hear);
        resolve(child);
      });
    });
  const namesIn = (site) =>
    JSON.parse(readFileSync(onDisk(at(site, START_PATH)))).album.map(({ tile }) => tile.name);
  return { at, huetrail: commandIn(cwd), shell, stoppedAt, namesIn };
}

test('every name has a text of its own, which leads back to it', () => {
  const random = seeded(1);
  const parts = [
    '\\',
    'x',
    'c4',
    '5c',
    '\\x',
    '\xc4',
    '\xb8',
    '\xe0',
    '\xed\xa0\x80',
    '\xef\xbf\xbd',
    '\xf0\x9f\x90\x95',
  ];
  for (let count = 0; count < 5000; count++) {
    const name = Buffer.from(Array.from({ length: 5 }, () => random.oneOf(parts)).join(''), 'latin1');
    expect(onDisk(textOf(name)).toString('hex')).toBe(name.toString('hex'));
  }
  for (const name of ['Дача', 'a\\b', 'caf%E9']) expect(textOf(Buffer.from(name))).toBe(name);
});

describe.concurrent('the command', () => {
  test.skipIf(!isLinux)(
    'keeps names that are not UTF-8 apart, and takes them as typed or as listed',
    async () => {
      const { at, huetrail, shell, namesIn } = workplace();
      const [dacha, sea] = ['\\xc4\\xe0\\xf7\\xe0', '\\xcc\\xee\\xf0\\xe5'];
      for (const [folder, top, timestamp] of [
        [dacha, 'red', '1000000000'],
        [sea, 'blue', '1592222400'],
      ]) {
        mkdirSync(onDisk(at('photos', folder)), { recursive: true });
        writeFileSync(onDisk(at('photos', folder, 'IMG_1.jpg')), await jpeg(top));
        writeFileSync(
          onDisk(at('photos', folder, 'IMG_1.jpg.json')),
          JSON.stringify({ photoTakenTime: { timestamp } }),
        );
      }
      expect(linesOf(await huetrail('list', 'photos'))).toMatchObject([
        { path: `${dacha}/IMG_1.jpg`, taken: expect.stringMatching(/^2001/) },
        { path: `${sea}/IMG_1.jpg`, taken: expect.stringMatching(/^2020/) },
      ]);
      await huetrail('publish', 'photos', '--out', 'both', '--cover', `${sea}/IMG_1.jpg`);
      const { cover, album } = JSON.parse(readFileSync(at('both', START_PATH)));
      expect(cover.thumbnail).toContain(album[1].tile.id);
      const pictures = [...contentsOf(at('both/photos')).values()].map((bytes) => bytes.toString('hex'));
      expect(new Set(pictures).size).toBe(pictures.length);

      await shell(`huetrail publish photos --out one --leave-out $'${dacha}'`);
      await shell(`cd $'photos/${sea}' && huetrail publish . --out $'../../${sea}'`);
      expect(namesIn(sea)).toHaveLength(1);
      expect(differences(contentsOf(at('one/photos')), contentsOf(at('both/photos')))).toHaveLength(2);
      expect(existsSync(at('one', cover.thumbnail))).toBe(true);
    },
  );

  test('never publishes a file that was overwritten during the run in its old photo’s place', async () => {
    const { at, huetrail, stoppedAt } = workplace();
    const paths = await writeScenes(at('photos'), 40);
    const child = await stoppedAt('Found 40', 'publish', 'photos', '--out', 'site', '--size', '200');
    const other = await scene({ width: 90, height: 300 }).jpeg().toBuffer();
    for (const path of paths) writeFileSync(path, other);
    expect(await huetrail('publish', 'photos', '--out', 'site')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('Another run is writing'),
    });
    child.kill('SIGCONT');
    expect(await once(child, 'close')).toEqual([0, null]);
    await huetrail('publish', 'photos', '--out', 'other', '--size', '200');
    const strangers = [...contentsOf(at('other/photos')).values()];
    for (const picture of contentsOf(at('site/photos')).values())
      expect(strangers.some((bytes) => bytes.equals(picture))).toBe(false);
  });

  test('takes nothing from a damaged cache', async () => {
    const { at, huetrail } = workplace();
    await writeScenes(at('photos'), 4);
    const publish = () => huetrail('publish', 'photos', '--out', 'site');
    await publish();
    const [site, { stdout }] = [contentsOf(at('site')), await huetrail('list', 'photos')];
    const damages = [
      (bytes) => Buffer.from(bytes).fill(0, bytes.length >> 1, bytes.length - 8),
      (_, other) => other,
    ];
    for (const damage of damages) {
      const entries = [...contentsOf(at('cache'))];
      for (const [index, [path, bytes]] of entries.entries())
        writeFileSync(at('cache', path), damage(bytes, entries.at(index - 1)[1]));
      expect((await publish()).stderr).toMatch(/read 4 new[\s\S]*0 files written, 0 removed/);
      expect(differences(contentsOf(at('site')), site)).toEqual([]);
      expect((await huetrail('list', 'photos')).stdout).toBe(stdout);
    }
  });

  test.skipIf(!isLinux)('fails when its output is not taken whole', async () => {
    const { at, shell } = workplace();
    await writeScenes(at('photos'), 30);
    const failure = (cause) => ({
      status: 1,
      stderr: expect.stringContaining(`output could not be written: ${cause}`),
    });
    expect(await shell('huetrail list photos > /dev/full')).toEqual(failure('no space left'));
    expect(await shell('ulimit -f 1; huetrail list photos > lines')).toEqual(failure('file too large'));
    expect(await shell('huetrail list photos | true')).toEqual({
      status: 0,
      stderr: expect.not.stringMatching(/pipe/i),
    });
    expect((await shell('huetrail list photos > lines 2> /dev/full')).status).toBe(0);
    expect(readFileSync(at('lines'), 'utf8').match(/\n/g)).toHaveLength(30);
  });

  test('tidies up after an index that was killed', async () => {
    const { at, huetrail, stoppedAt } = workplace();
    await writeScenes(at('photos'), 20);
    const child = await stoppedAt('Reading files', 'index', 'photos', '--out', 'out/all.huetrail');
    // Another file in the same folder does not wait, and leaves the first run's alone.
    expect((await huetrail('index', 'photos', '--out', 'out/other.huetrail')).status).toBe(0);
    child.kill('SIGKILL');
    await once(child, 'close');
    expect(readdirSync(at('out'))).toHaveLength(2);
    await huetrail('index', 'photos', '--out', 'out/other.huetrail');
    expect(readdirSync(at('out'))).toEqual(['other.huetrail']);
  });

  test('writes an album to the file that is named, and replaces only its own', async () => {
    const { at, huetrail } = workplace();
    const paths = await writeScenes(at('photos'), 3);
    const publish = (out, ...options) =>
      huetrail('publish', 'photos', '--kind', 'file', '--out', out, ...options);
    await publish('out/album.html');
    await publish('out/album.html', '--title', 'Summer');
    await publish('folder', '--title', 'Summer');
    expect(readdirSync(at('out'))).toEqual(['album.html']);
    const album = readFileSync(at('out/album.html'), 'utf8');
    expect(album.replace(/<!--.*\n$/, '')).toBe(readFileSync(at('folder/index.html'), 'utf8'));

    for (const path of paths.slice(1)) rmSync(path);
    expect((await publish('out/album.html')).stderr).toContain('2 of the 3 photos');
    const edited = album.replace('Summer', 'Winter');
    writeFileSync(at('out/album.html'), edited);
    expect((await publish('out/album.html', '--force')).stderr).toContain('has been changed since');
    expect(readFileSync(at('out/album.html'), 'utf8')).toBe(edited);
  });

  test.each([
    ['publish photos --out site --credits none.txt', "--credits none.txt can't be read: no such file"],
    ['publish photos --out site --credits photos', "--credits photos can't be read: it is a folder"],
    ['publish photos --out album.html', 'add --kind file'],
    ['publish photos --kind file --out mine.html', 'was not written by this command'],
    ['publish photos --kind file --out mine.html/album.html', 'not a directory'],
    ['publish photos --out loop/site', 'could not be written'],
    ['publish photos --out broken', 'could not be written'],
    [`publish photos --out ${'long'.repeat(70)}`, 'name too long'],
    ['index photos --out photos', 'photos is a folder'],
    ['index photos --out new/', 'new/ is a folder'],
    ['index photos --out loop', 'could not be written'],
    ['list mine.html', "can't be read: not a directory"],
  ])('explains “%s”, and leaves nothing behind', async (line, words) => {
    const { at, huetrail } = workplace();
    await writeScenes(at('photos'), 1);
    writeFile(at('mine.html'), 'Mine');
    symlinkSync('loop', at('loop'));
    symlinkSync('none', at('broken'));
    const before = readdirSync(at());
    const { status, stderr } = await huetrail(...line.split(' '));
    expect([status, stderr]).toEqual([1, expect.stringContaining(words)]);
    expect(stderr).not.toMatch(/\bE[A-Z]{4,}\b/);
    expect(readdirSync(at())).toEqual(before);
  });
});

test('what is stowed on disk comes back as it was', () => {
  vi.stubEnv('XDG_CACHE_HOME', join(temporary.path, 'spill'));
  const stow = spill();
  vi.unstubAllEnvs();
  const values = [
    Uint8Array.of(1, 2, 3).subarray(1),
    new Uint8Array(),
    { photos: '[]', keys: Uint8Array.of(7) },
  ];
  expect(values.map(stow).map((fetch) => fetch())).toEqual(values);
  expect(contentsOf(join(temporary.path, 'spill')).size).toBe(0);
});
