// `huetrail publish`, as built. What it does to DIR alone is in site-folder.test.ts.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  cpSync,
  existsSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
} from 'node:fs';
import { basename, join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { START_PATH } from '../../web/site/gallery-format.ts';
import { RECORD } from '../../web/site/record.ts';
import { casesFolder } from '../support/cases.ts';
import { builtCommand, commandIn, contentsOf, differences } from '../support/command.ts';
import { HOSTILE_NAMES, METADATA, writePrivatePhotos } from '../support/private-photos.ts';
import { seeded } from '../support/random.ts';
import { scene, sceneList, scratch, writeFile, writeScenes } from '../support/scenes.ts';
import { leaksOf } from '../support/site.ts';
import { libraryOf, siteOf } from '../support/workshop.ts';

const temporary = scratch();
afterAll(temporary.remove);

let made = 0;
/** A folder of its own, with a cache of its own. */
function workplace() {
  const home = join(temporary.path, String(made++));
  const at = (...path) => join(home, ...path);
  const huetrail = commandIn(writeFile(at('note'), '').slice(0, -'/note'.length));
  const publish = (...options) => huetrail('publish', 'photos', '--out', 'site', ...options);
  const namesIn = (site = 'site') =>
    JSON.parse(readFileSync(at(site, START_PATH))).album.map(({ tile }) => tile.name);
  return { at, huetrail, publish, namesIn };
}

describe.concurrent('publish', () => {
  test('writes the app’s site, private by default, and tighter options remove what looser ones wrote', async () => {
    const { at, huetrail } = workplace();
    const photos = await writePrivatePhotos(at(), 7, 2);
    const publish = (...options) => huetrail('publish', 'Secretfolder', '--out', 'site', ...options);
    expect((await publish('--names', '--dates', '--towns', '--kind', 'plain')).status).toBe(0);
    for (const fact of ['Privatename', '2019-04-23', 'Paris'])
      expect(leaksOf(contentsOf(at('site')), [fact])).not.toEqual([]);

    await publish('--size', '100', '--leave-out', 'Secretdrawer');
    const site = contentsOf(at('site'));
    const shown = await libraryOf(
      photos.slice(0, 7).map(({ name, path }) => ({ path: name, bytes: readFileSync(path) })),
    );
    expect(differences(site, await siteOf(shown, { side: 100 }))).toEqual([RECORD]);
    const hashes = shown.photos.flatMap(({ id, pictureHash }) =>
      [id, pictureHash].map((hash) => hash.slice(0, 8)),
    );
    const secrets = [
      ...METADATA,
      ...HOSTILE_NAMES,
      ...hashes,
      'Privatename',
      '2019-04',
      'Paris',
      temporary.path,
    ];
    expect(leaksOf(site, secrets)).toEqual([]);
  });

  test('follows a changing folder, and reads only what changed', async () => {
    const { at, publish, namesIn } = workplace();
    const random = seeded(1);
    const unused = await Promise.all(sceneList(30).map((item) => scene(item).jpeg().toBuffer()));
    const folders = ['', 'Washington D.C./', 'Who is this?/Summer /', 'Grüße/'];
    const disk = new Set();
    const newPath = () => `${random.oneOf(folders)}IMG ${unused.length} ${random.below(1000)}.jpg`;
    const add = (path = newPath()) => disk.add(writeFile(at('photos', path), unused.pop()) && path);
    const take = () => random.oneOf([...disk]);
    /** Each gives the number of files to read again. */
    const moves = [
      () => add() && 1,
      () => add(take()) && 1,
      (path = take()) => rmSync(at('photos', path)) ?? (disk.delete(path) && 0),
      (from = take(), to = newPath()) => {
        renameSync(at('photos', from), writeFile(at('photos', to), ''));
        return disk.delete(from) && disk.add(to) && 1;
      },
    ];
    for (let count = 0; count < 6; count++) add();
    const own = writeFile(at('site/photos/mine.jpg'), unused.pop());
    let changed = disk.size;
    for (const move of [...random.shuffled(moves), () => 0]) {
      const { stderr } = await publish('--names');
      expect(stderr).toContain(`read ${changed} new or changed`);
      expect(namesIn().sort()).toEqual([...disk].map((path) => basename(path)).sort());
      expect([...contentsOf(at('site/photos')).keys()]).toHaveLength(2 * disk.size + 2);
      changed = move();
    }
    expect(existsSync(own)).toBe(true);
  });

  test('writes nothing when nothing changed, and sees an edit that keeps the size and the date', async () => {
    const { at, publish } = workplace();
    const bmp = (shade) => scene({ top: shade }).tiff({ compression: 'none' }).toBuffer();
    const path = writeFile(at('photos/scan.tif'), await bmp('blue'));
    utimesSync(path, 1e9, 1e9);
    await publish();
    const before = statSync(at('site/index.html')).mtimeMs;
    expect((await publish()).stderr).toMatch(/read 0 new[\s\S]*0 files written, 0 removed/);
    expect(statSync(at('site/index.html')).mtimeMs).toBe(before);
    utimesSync(writeFile(path, await bmp('red')), 1e9, 1e9);
    expect((await publish()).stderr).toMatch(/read 1 new[\s\S]* 3 removed/);
  });

  test('deletes nothing for a folder that is gone, empty, mostly missing or partly unreadable', async () => {
    const { at, publish, namesIn } = workplace();
    await writeScenes(at('photos'), 4);
    await writeScenes(at('disk'), 1, { seed: 2 });
    symlinkSync(at('disk'), at('photos/disk'));
    await publish();
    const site = contentsOf(at('site'));
    const expectRefusal = async (words, ...options) => {
      expect(await publish(...options)).toMatchObject({ status: 1, stderr: expect.stringContaining(words) });
      expect(differences(contentsOf(at('site')), site)).toEqual([]);
    };
    rmSync(at('disk'), { recursive: true });
    await expectRefusal('1 of the 5 photos from last time is missing');
    rmSync(at('photos'), { recursive: true });
    await expectRefusal("can't be read: no such file");
    writeFile(at('photos/notes.txt'), 'No photo');
    await expectRefusal('holds no photo', '--force');
    await writeScenes(at('photos'), 2);
    // As on another machine.
    rmSync(at('cache'), { recursive: true });
    await expectRefusal('3 of the 5 photos');
    expect((await publish('--force')).status).toBe(0);
    expect(namesIn()).toHaveLength(2);
  });

  test('publishes nothing from bins, and takes a folder that is hidden later off the site unforced', async () => {
    const { at, huetrail, namesIn } = workplace();
    cpSync(join(casesFolder, 'bins'), at('photos'), { recursive: true });
    await writeScenes(at('photos/Bills'), 4);
    const publish = () => huetrail('publish', 'photos', '--out', 'site', '--size', '100', '--names');
    expect((await publish()).stderr).toContain('Left out: 7 files (2 binned, 4 in snapshots');
    expect(namesIn()).toHaveLength(6);
    writeFile(at('photos/Bills/.nomedia'), '');
    expect((await publish()).stderr).toContain('4 in folders marked .nomedia');
    expect(namesIn()).toHaveLength(2);
  });

  test('never takes a site for photos, and ends at a circle of links', async () => {
    const { at, huetrail, namesIn } = workplace();
    await writeScenes(at('photos'), 3);
    symlinkSync(at('photos'), at('photos/again'));
    const publish = () => huetrail('publish', 'photos', '--out', 'photos/site', '--size', '100');
    await publish();
    cpSync(at('photos/site'), at('photos/old site'), { recursive: true });
    symlinkSync(at('photos/site/photos'), at('photos/shortcut'));
    expect((await publish()).status).toBe(0);
    expect(namesIn('photos/site')).toHaveLength(3);
  });

  test('orders by name and takes a cover, and a named photo stays out with all its copies', async () => {
    const { at, publish, namesIn } = workplace();
    await writeScenes(at('photos'), 4, { pathOf: (_, index) => `${[10, 2, 1, 7][index]}.jpg` });
    cpSync(at('photos/7.jpg'), at('photos/copy.jpg'));
    await publish('--order', 'name', '--names', '--cover', 'photos/10.jpg', '--leave-out', './7.jpg');
    expect(namesIn()).toEqual(['1.jpg', '2.jpg', '10.jpg']);
    const { cover, album } = JSON.parse(readFileSync(at('site', START_PATH)));
    expect(cover.thumbnail).toContain(album[2].tile.id);
  });

  test('leaves the site as it was when it is interrupted', async () => {
    const { at, publish } = workplace();
    await writeScenes(at('photos'), 2);
    await publish();
    const site = contentsOf(at('site'));
    await writeScenes(at('photos/more'), 60, { seed: 3 });
    const env = { ...process.env, XDG_CACHE_HOME: at('cache') };
    const child = spawn(process.execPath, [builtCommand, 'publish', 'photos', '--out', 'site'], {
      cwd: at(),
      env,
    });
    child.stderr.on('data', (line) => String(line).includes('Making pictures') && child.kill('SIGINT'));
    expect(await once(child, 'close')).toEqual([130, null]);
    expect(differences(contentsOf(at('site')), site)).toEqual([]);
  });

  test.each([
    ['--out photos', 'holds the originals'],
    ['--out .', 'holds the originals'],
    ['--out note', 'is not a folder'],
    ['--out note/site', 'not a directory'],
    ['--out blog', 'was not written by this command'],
    ['', 'with --out DIR'],
    ['--out site --size huge', '--size must be'],
    ['--out site --kind zip', '--kind must be one of'],
    ['--out site --leave-out Privat', 'names no photo'],
  ])('explains “%s”, and writes nothing', async (options, words) => {
    const { at, huetrail } = workplace();
    await writeScenes(at('photos/Private'), 1);
    writeFile(at('blog/index.html'), 'My blog');
    const before = contentsOf(at());
    const result = await huetrail('publish', 'photos', ...options.split(' ').filter(Boolean));
    expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining(words) });
    expect(differences(contentsOf(at()), before).filter((path) => !path.startsWith('cache/'))).toEqual([]);
  });
});
