// `huetrail list` and `huetrail index`, as built. tests/browser/command.test.ts compares them with the app.
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { afterAll, describe, expect, test } from 'vitest';
import { zipOf } from '../../web/base/zip.ts';
import { restoreBackup } from '../../web/store/backup/restore.ts';
import { writeBackup } from '../../web/store/backup/write.ts';
import { openInMemory } from '../../web/store/open.ts';
import { commandIn, linesOf } from '../support/command.ts';
import { writePrivatePhotos } from '../support/private-photos.ts';
import { seeded } from '../support/random.ts';
import { scene, scratch, writeFile, writeScenes } from '../support/scenes.ts';
import { newCatalogue } from '../support/workshop.ts';

const temporary = scratch();
afterAll(temporary.remove);
const at = (...path) => join(temporary.path, ...path);
const huetrail = commandIn(temporary.path);
const bytesOf = async (stream) => Buffer.from(await new Response(stream).arrayBuffer());

function clouds(seed) {
  const random = seeded(seed);
  const pixels = Uint8Array.from({ length: 16 * 12 * 3 }, () => random.below(256));
  return sharp(pixels, { raw: { width: 16, height: 12, channels: 3 } }).resize(640, 480);
}

describe.concurrent('list', () => {
  test('prints facts, towns, copies and stacks, and tells what it skipped', async () => {
    const [{ path: paris }] = await writePrivatePhotos(at('roll'), 1, 0);
    const original = await clouds(1).jpeg({ quality: 92 }).toBuffer();
    writeFile(at('roll/a.jpg'), original);
    writeFile(
      at('roll/sent/a small.jpg'),
      await sharp(original).resize(320).jpeg({ quality: 60 }).toBuffer(),
    );
    writeFile(at('roll/b.jpg'), await clouds(2).jpeg().toBuffer());
    cpSync(at('roll/b.jpg'), at('roll/sent/b.jpg'));
    writeFile(at('roll/cut\noff.jpg'), original.subarray(0, 200));
    const result = await huetrail('list', 'roll');
    const lines = linesOf(result);
    const lineFor = (path) => lines.find((line) => [line.path, ...(line.copies ?? [])].includes(path));
    expect([result.status, lines.length]).toEqual([0, 4]);
    expect(lineFor(paris.slice(at('roll/').length))).toMatchObject({
      width: 240,
      height: 180,
      taken: '2019-04-23T11:12:13',
      camera: expect.stringContaining('Secretmodel'),
      town: expect.stringContaining('Paris'),
      country: 'France',
    });
    expect(lineFor('a.jpg')).toEqual({ path: 'a.jpg', width: 640, height: 480, stack: 1 });
    expect(lineFor('sent/a small.jpg').stack).toBe(1);
    expect(lineFor('b.jpg')).toBe(lineFor('sent/b.jpg'));
    expect(lineFor('b.jpg').stack).toBeUndefined();
    expect(result.stderr).toMatch(/^Skipped cut\\x0aoff\.jpg: .*(cut off|damaged)/m);
  });

  test('reads archives, sidecars, and names that are not UTF-8', async () => {
    const jpeg = (top) => scene({ top }).jpeg().toBuffer();
    async function* members() {
      yield { path: 'Takeout/a.jpg', content: await jpeg('red') };
      yield {
        path: 'Takeout/a.jpg.json',
        content: JSON.stringify({ photoTakenTime: { timestamp: '1592222400' } }),
      };
    }
    writeFile(at('odd/part.zip'), await bytesOf(zipOf(members())));
    writeFileSync(Buffer.from(at('odd/Gr\xfc\xdfe.jpg'), 'latin1'), await jpeg('blue'));
    expect(linesOf(await huetrail('list', 'odd'))).toMatchObject([
      { path: 'Gr\\xfc\\xdfe.jpg' },
      { path: 'part.zip/Takeout/a.jpg', taken: expect.stringMatching(/^2020-06-1/) },
    ]);
    expect((await huetrail('publish', 'odd', '--out', 'odd site')).stderr).toMatch(
      /^(?![\s\S]*preview)[\s\S]*read 0 new[\s\S]*Published 2 photos/,
    );
  });
});

test('index replaces only its own backup, and not by a much smaller one', async () => {
  const paths = await writeScenes(at('archive'), 5);
  const index = (out, ...options) => huetrail('index', 'archive', '--out', out, ...options);
  const restored = async (path) => {
    const catalogue = await newCatalogue();
    const store = await openInMemory(catalogue);
    await restoreBackup(new Blob([readFileSync(at(path))]), store);
    return { store, size: catalogue.size };
  };
  const expectRefusal = async (out, words) => {
    const before = readFileSync(at(out));
    expect(await index(out)).toMatchObject({ status: 1, stderr: expect.stringContaining(words) });
    expect(readFileSync(at(out)).equals(before)).toBe(true);
  };
  await index('archive/all.huetrail');
  const { store, size } = await restored('archive/all.huetrail');
  expect(size).toBe(5);

  writeFile(at('mine.huetrail'), await bytesOf(writeBackup(store)));
  await expectRefusal('mine.huetrail', 'a backup that the app made');
  cpSync(join(import.meta.dirname, '../fixtures/library-v1.huetrail'), at('old.huetrail'));
  await expectRefusal('old.huetrail', 'a backup that the app made');
  await expectRefusal(paths[0].slice(temporary.path.length + 1), 'no backup that this command made');

  for (const path of paths.slice(2)) rmSync(path);
  await expectRefusal('archive/all.huetrail', '3 of the 5 photos');
  await index('archive/all.huetrail', '--force');
  expect((await restored('archive/all.huetrail')).size).toBe(2);
});
