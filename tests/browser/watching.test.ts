// Videos and Live Photos in the viewer, among duplicates and in a site.
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { accessibilityViolations, drop, launchProfile, serve } from '../support/browser.ts';
import { clip, liveClip } from '../support/clips.ts';
import { box, joined } from '../support/heic.ts';
import { timeImport } from '../support/importing.ts';
import { liveStill, newPixel } from '../support/motion.ts';
import { scene, scratch, writeFile } from '../support/scenes.ts';
import { downloadSite, leaksOf, openPublish, readSite, writeSite } from '../support/site.ts';

const folder = scratch();
const at = (path) => join(folder.path, path);
const site = await serve({ '/app/': join(import.meta.dirname, '../../dist'), '/gallery/': at('gallery') });
const browser = await launchProfile(at('profile'), { serviceWorkers: 'block' });
const page = await browser.newPage();
const errors = [];
page.on('pageerror', ({ message }) => errors.push(message));

const viewer = page.getByRole('dialog', { name: 'Viewer' });
const button = (name) => page.getByRole('button', { name, exact: true });
const video = viewer.locator('video');
const stateOf = (name) => expect.poll(() => video.evaluate((element, key) => element[key], name));
const shots = ['red', 'green', 'blue'].map((top) => scene({ top }));
const dated = (day) => ({ creation_time: `2024-05-0${day}T10:00:00Z` });

async function open(name) {
  if (await viewer.isVisible()) await button('Close').click();
  await page.getByRole('region', { name: 'Photos' }).getByRole('img', { name }).click();
  await viewer.locator('.player').waitFor();
}

beforeAll(async () => {
  const jpegOf = (top) => scene({ top, centre: 'white' }).jpeg().toBuffer();
  const film = await clip({
    shots,
    each: 4,
    hasSound: true,
    tags: { ...dated(5), location: '+48.8577+002.2950/' },
  });
  const padded = joined(film, box('free', Buffer.alloc(1e6)));
  const files = {
    'film.mp4': padded,
    'spare/film.mp4': padded,
    'damaged/film.mp4': Buffer.from(padded).fill(1, 500_000, 500_001),
    'short.mov': await clip({
      type: 'mov',
      hasSound: true,
      tags: dated(4),
      options: ['-pix_fmt', 'yuv422p'],
    }),
    'old.avi': await clip({ shots, each: 4, type: 'avi' }),
    'live.jpg': liveStill(await jpegOf('yellow'), 'F00D1E-7E57A1'),
    'other name.mov': await liveClip('F00D1E-7E57A1', { each: 5 }),
    'motion.jpg': newPixel(await jpegOf('black'), await clip({ each: 5 })),
  };
  for (const [name, bytes] of Object.entries(files)) writeFile(at(`Roll/${name}`), bytes);
  await page.goto(site.url);
  await page.getByLabel('Add a folder').first().waitFor({ state: 'attached' });
  await timeImport(page, () => drop(page, [at('Roll')]));
});

afterAll(async () => {
  await browser.close();
  site.close();
  folder.remove();
  expect(errors).toEqual([]);
});

test('a video is counted, waits to be played, and lets keys and swipes lead on', async () => {
  await page
    .getByRole('status')
    .filter({ hasText: /^2 photos, 3 videos/ })
    .waitFor();
  await page.getByRole('link', { name: 'Timeline' }).click();
  await page.locator('.tile').getByText('0:12').first().waitFor();
  await page.getByRole('heading', { name: 'May 2024' }).first().waitFor();
  await open('film.mp4');
  await stateOf('readyState').toBeGreaterThan(1);
  await stateOf('paused').toBe(true);
  expect(await accessibilityViolations(page)).toEqual([]);
  await page.keyboard.press('Space');
  await stateOf('currentTime').toBeGreaterThan(0);
  await stateOf('muted').toBe(false);
  await page.keyboard.press('Space');
  await stateOf('paused').toBe(true);
  await page.keyboard.press('ArrowRight');
  await viewer.locator('video[aria-label="short.mov"]').waitFor();
  await page.mouse.move(500, 300);
  await page.mouse.down();
  await page.mouse.move(1400, 300, { steps: 10 });
  await page.mouse.up();
  await viewer.locator('video[aria-label="film.mp4"]').waitFor();
  await stateOf('paused').toBe(true);
});

test('the slideshow plays a video without sound and goes on, but not where motion is unwanted', async () => {
  await open('film.mp4');
  await page.keyboard.press('p');
  await stateOf('paused').toBe(false);
  await stateOf('muted').toBe(true);
  await page.keyboard.press('p');
  await stateOf('paused').toBe(true);

  await page.emulateMedia({ reducedMotion: 'reduce' });
  await open('short.mov');
  await stateOf('readyState').toBeGreaterThan(1);
  await video.evaluate((element) =>
    element.addEventListener('play', () => reportError(new Error('It played.'))),
  );
  await page.keyboard.press('p');
  await viewer.getByText('3 of 5').waitFor({ state: 'attached' });
  await page.keyboard.press('p');
  await page.emulateMedia({ reducedMotion: null });
});

test.each(['live.jpg', 'motion.jpg'])(
  '%s plays on a hover without sound, and on a press with it',
  async (name) => {
    await open(name);
    await button('Live').hover();
    await viewer.locator('[data-moving]').waitFor();
    await stateOf('muted').toBe(true);
    await button('Live').click();
    await stateOf('muted').toBe(false);
    await button('Live').click();
    await viewer.locator('[data-moving]').waitFor({ state: 'detached' });
  },
);

test('a held picture plays until it is let go, also with reduced motion', async () => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await open('live.jpg');
  await page.mouse.move(720, 450);
  await page.mouse.down();
  await viewer.locator('[data-moving]').waitFor();
  await page.mouse.up();
  await viewer.locator('[data-moving]').waitFor({ state: 'detached' });
  await page.emulateMedia({ reducedMotion: null });
});

test('a video that the browser can’t play shows its picture, and what would help', async () => {
  await open('old.avi');
  await viewer.getByText('This browser can’t play this kind of video').waitFor();
  await viewer.locator('.player').getByRole('img', { name: 'old.avi' }).waitFor();
  await button('Close').click();
});

test('a ZIP of originals holds each video once, and both halves of a Live Photo; turns pass videos over', async () => {
  await button('Select all').click();
  await page.getByText('5 selected').waitFor();
  await page.keyboard.press('Shift+R');
  await page.getByText('Turned 2 photos to the right. Videos can’t be turned.').waitFor();
  await button('Undo').click();
  const download = page.waitForEvent('download');
  await page.keyboard.press('Shift+Z');
  const names = [...(await readSite(await (await download).path())).keys()].map((path) =>
    path.split('/').at(-1),
  );
  expect(names.sort()).toEqual([
    'film.mp4',
    'live.jpg',
    'motion.jpg',
    'old.avi',
    'other name.mov',
    'short.mov',
  ]);
  await button('Clear the selection').click();
});

test('a video is listed for deleting only if all its bytes are its keeper’s', async () => {
  await page.getByRole('link', { name: 'Duplicates' }).click();
  await button('Files to delete').click();
  await page.getByText('1 file can go').waitFor();
  expect(await page.locator('.duplicates-warning').innerText()).toMatch(/1 video left off.*damaged\/film/s);
  await page.keyboard.press('Escape');
});

test('videos go out once they are ticked, copied or converted, and play in the gallery', async () => {
  await page.getByRole('link', { name: 'Find' }).click();
  const dialog = await openPublish(page);
  await dialog.getByText('3 videos stay out unless ticked. A video’s sound goes out with it.').waitFor();
  await button('Include videos').click();
  await dialog.getByText('old.avi stays out: not every browser plays its codec').waitFor();
  await dialog.getByText('2 videos will go out, with all sound. Converting 1 video').waitFor();
  const files = await readSite(await downloadSite(page));
  expect(leaksOf(files, ['48.8577', 'x264', 'Lavf', 'F00D1E'])).toEqual([]);
  writeSite(files, at('gallery'));

  await page.goto(`${site.origin}/gallery/`);
  await page.getByRole('status').filter({ hasText: '2 photos, 2 videos' }).waitFor();
  for (const tile of [0, 1]) {
    await page.getByRole('img', { name: 'Video' }).nth(tile).click();
    await button('Play').click();
    await stateOf('currentTime').toBeGreaterThan(0);
    await stateOf('videoWidth').toBe(240);
    await button('Close').click();
  }
});
