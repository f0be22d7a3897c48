// Videos and Live Photos through the built command.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { derivedKinds } from '../../web/catalogue/derived-kinds.ts';
import { FRAMES, framesIn } from '../../web/catalogue/video.ts';
import { zipOf } from '../support/camera-roll.ts';
import { clip, differenceOf, shot } from '../support/clips.ts';
import { commandIn, linesOf } from '../support/command.ts';
import { openTab } from '../support/library.ts';
import { scratch, writeFile } from '../support/scenes.ts';

const folder = scratch();
afterAll(folder.remove);
const at = (...path) => join(folder.path, ...path);
const huetrail = commandIn(folder.path);

const shots = await Promise.all([0, 1, 2].map((number) => shot(number)));
const filmOf = (...numbers) => clip({ shots: numbers.map((number) => shots[number]), each: 2 });
const exif = { IFD2: { DateTimeOriginal: '2021:06:05 14:30:00' } };
const files = {
  '-a, b:c.mp4': await filmOf(0, 1),
  'packed.zip': await zipOf({ 'b.mp4': await filmOf(1, 2) }, { level: 6 }),
  'stored.zip': await zipOf({ 'note.txt': 'first', 'c.mp4': await filmOf(2, 0) }, { level: 0 }),
  'IMG_1.JPG': await shots[0].clone().withExif(exif).jpeg().toBuffer(),
  'IMG_1.MOV': await clip({ type: 'mov', tags: { creation_time: '2021-06-05T14:30:00Z' } }),
  'zeros.mp4': Buffer.alloc(5000),
};
for (const [name, bytes] of Object.entries(files)) writeFile(at('roll', name), bytes);

test('list gives each its kind, with or without ffmpeg', async () => {
  const without = await commandIn(folder.path, { XDG_CACHE_HOME: at('cache'), PATH: '' })('list', 'roll');
  const video = (path) => ({ path, kind: 'video', seconds: 4, width: 240, height: 180 });
  expect(linesOf(without)).toEqual(
    expect.arrayContaining([
      ...['-a, b:c.mp4', 'packed.zip/b.mp4', 'stored.zip/c.mp4'].map(video),
      {
        path: 'IMG_1.JPG',
        kind: 'live',
        clip: 'IMG_1.MOV',
        width: 240,
        height: 180,
        taken: '2021-06-05T14:30:00',
      },
    ]),
  );
  expect(without.stderr).toContain('Skipped zeros.mp4: Its content is not a video.');
  expect(without.stderr).toContain('No picture of 3 videos, since ffmpeg is not on the PATH.');
  const { stdout, stderr } = await huetrail('list', 'roll');
  expect(stdout).toBe(without.stdout);
  expect(stderr).toContain('Found 1 photo and 3 videos');
  expect(stderr).not.toContain('No picture');
});

test('index holds the frames of each scene, from archives too', async () => {
  expect(await huetrail('index', 'roll', '--out', 'all.huetrail')).toMatchObject({ status: 0 });
  const tab = await openTab({ kinds: derivedKinds });
  await tab.restore(new Blob([readFileSync(at('all.huetrail'))]));
  const shown = [];
  for (const { id } of tab.store.view.all().filter(({ video }) => video)) {
    const frames = framesIn((await tab.derived(FRAMES.name, [id]))[0]).sort((a, b) => a.at - b.at);
    const differences = (jpeg) => Promise.all(shots.map((it) => differenceOf(jpeg, it)));
    const numbers = frames.map(async ({ jpeg }) => (await differences(jpeg)).findIndex((it) => it < 10));
    shown.push((await Promise.all(numbers)).join());
  }
  expect(shown.sort()).toEqual(['0,1', '1,2', '2,0']);
});
