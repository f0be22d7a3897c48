// What may be deleted of videos and Live Photos.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { haveSameBytes } from '../../web/base/bytes.ts';
import { countedWithVideos, formatSeconds } from '../../web/base/wording.ts';
import { noStackChoices } from '../../web/catalogue/likeness.ts';
import { isListed, junkFiles, planner } from '../../web/features/duplicates/plan.ts';
import { photoIdOf } from '../../web/media/photo-id.ts';
import { spareListText } from '../../web/store/spares.ts';
import { commandIn } from '../support/command.ts';
import { be, box, joined } from '../support/heic.ts';
import { writeFile } from '../support/scenes.ts';
import { scratchForTest } from '../support/stored.ts';

const fileAt = (path, at) => ({
  root: 'r',
  path: path.replace('+', ''),
  size: 9,
  modified: at,
  ...(path.startsWith('+') && { isClip: true, hash: 'clip' }),
});
/** A path with a plus is a clip. */
const item = (id, paths, facts = {}) => ({ id, factsVersion: 4, ...facts, locations: paths.map(fileAt) });
const listed = (photos) =>
  planner({ ...noStackChoices, confirmed: photos.slice(1).map(({ id }) => [id, photos[0].id]) })({
    kind: photos.length > 1 ? 'near' : 'exact',
    photos,
  })
    .files.filter(isListed)
    .map(({ location }) => location.path);
const video = { video: { seconds: 3 } };

test('no list parts a still and its clip', () => {
  const plain = item('plain', ['P/best.jpg']);
  expect(listed([item('a', ['P/1/a.jpg', 'P/2/a.jpg', 'P/a.jpg', '+P/1/a.mov', '+P/2/b.mov'])])).toEqual([
    'P/a.jpg',
  ]);
  expect(listed([plain, item('a', ['P/stills/a.jpg', '+P/clips/a.mov'])])).toEqual([]);
  expect(listed([plain, item('a', ['P/a.jpg'], { motion: { start: 1, length: 1 } })])).toEqual([]);
  expect(listed([plain, item('a', ['P/a.jpg'])])).toEqual(['P/a.jpg']);
  expect(junkFiles([item('a', ['P/stills/a.jpg', '+P/clips/a.mov'])], [])).toEqual([]);
});

test('a video goes only as an exact copy, and keeps no photo', () => {
  expect(listed([item('a', ['P/a.mp4', 'P/a copy.mp4'], video)])).toEqual(['P/a copy.mp4']);
  expect(
    listed([item('a', ['P/a.mp4'], video), item('b', ['P/b.mp4'], video), item('c', ['P/c.jpg'])]),
  ).toEqual([]);
});

test('a difference in any byte is found', async () => {
  const bytes = Buffer.alloc((4 << 20) + 7, 1);
  expect(await haveSameBytes(new Blob([bytes]), new Blob([bytes]))).toBe(true);
  for (const at of [0, (4 << 20) - 1, 4 << 20, bytes.length - 1])
    expect(await haveSameBytes(new Blob([bytes]), new Blob([Buffer.from(bytes).fill(2, at, at + 1)]))).toBe(
      false,
    );
});

test('the command moves a video only if every byte is its keeper’s, and never a clip from its still', async () => {
  const folder = scratchForTest();
  const film = joined(box('ftyp', 'mp42', be(4, 0)), box('mdat', Buffer.alloc(1e6)));
  const other = Buffer.from(film).fill(1, 150_000, 150_001);
  const hash = await photoIdOf(new Blob([film]));
  expect(await photoIdOf(new Blob([other]))).toBe(hash);
  const files = {
    'same.mp4': film,
    'other.mp4': other,
    'live.mov': film,
    'live.HEIC': 'still',
    'kept.mp4': film,
  };
  for (const [name, bytes] of Object.entries(files)) writeFile(join(folder, 'P', name), bytes);
  const named = (name) => ({ path: `P/${name}`, size: film.length, modified: 0, hash });
  const spares = ['same.mp4', 'other.mp4', 'live.mov'].map((name) => ({
    ...named(name),
    keeper: named('kept.mp4'),
  }));
  writeFile(join(folder, 'list.json'), spareListText(spares));
  const { stderr } = await commandIn(folder)('set-aside', 'list.json', 'P');
  expect(stderr).toContain('P/other.mp4 was not moved: its bytes differ');
  expect(Object.keys(files).filter((name) => !existsSync(join(folder, 'P', name)))).toEqual(['same.mp4']);
});

test('counts and lengths', () => {
  expect(
    [
      [1241, 37],
      [1, 1],
      [2, 0],
      [0, 0],
    ].map(([all, videos]) => countedWithVideos(all, videos)),
  ).toEqual(['1,204 photos, 37 videos', '1 video', '2 photos', '0 photos']);
  expect([0, 0.17, 59.6, 600, 3750].map(formatSeconds)).toEqual(['0:00', '0:01', '1:00', '10:00', '1:02:30']);
});
