// The Duplicates view, on a folder that is really there.
import { readFileSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { afterAll, beforeAll, expect, test } from 'vitest';
import {
  accessibilityViolations,
  desktop,
  drop,
  launchChromium,
  phone,
  serve,
  tileNames,
  waitForPhotos,
} from '../support/browser.ts';
import { zipOf } from '../support/camera-roll.ts';
import { commandIn } from '../support/command.ts';
import { seeded } from '../support/random.ts';
import { noise, scratch, writeFile } from '../support/scenes.ts';

const folder = scratch();
const root = join(folder.path, 'Pictures');
const list = join(folder.path, 'list.json');
const site = await serve();
const browser = await launchChromium();
const page = await browser.newPage({ viewport: desktop, serviceWorkers: 'block' });
const errors = [];
page.on('pageerror', ({ message }) => errors.push(message));

const button = (name, within = page) => within.getByRole('button', { name, exact: true });
const group = (name) => page.getByRole('article', { name });
const keeperOf = (name) => group(name).locator('[data-fate=keeper] .duplicate-name').textContent();
const tick = (path) => page.getByRole('checkbox', { name: `List for deleting: Pictures/${path}` });
const listed = (count) => page.getByText(new RegExp(`^${count} files? listed`)).waitFor();

async function downloadedList() {
  await button('Files to delete').click();
  const [download] = await Promise.all([page.waitForEvent('download'), button('Download list').click()]);
  const words = await page.getByRole('dialog').textContent();
  await page.keyboard.press('Escape');
  await download.saveAs(list);
  return {
    words,
    paths: JSON.parse(readFileSync(list, 'utf8'))
      .files.map(({ path }) => path)
      .sort(),
  };
}

beforeAll(async () => {
  const random = seeded(1);
  const [beach, cake, dog, other] = await Promise.all(
    [1, 2, 3, 4].map(() => noise(random).jpeg({ quality: 95 }).toBuffer()),
  );
  const write = async (path, bytes) => writeFile(join(root, path), await bytes);
  await write('beach.jpg', sharp(beach).resize(1600).jpeg({ quality: 95 }).toBuffer());
  await write('Sent/beach small.jpg', sharp(beach).resize(400).jpeg({ quality: 50 }).toBuffer());
  await write('Sent/beach medium.jpg', sharp(beach).resize(800).jpeg({ quality: 70 }).toBuffer());
  for (const path of ['cake.jpg', 'Old/cake copy.jpg']) await write(path, cake);
  // The newest file is read first, and names its photo.
  utimesSync(join(root, 'Old/cake copy.jpg'), 1e9, 1e9);
  await write('old.zip', zipOf({ 'cake.jpg': cake }));
  await write('other.jpg', other);
  for (const frame of [0, 1, 2]) {
    const picture = sharp(dog).extract({ left: 8 * frame, top: 0, width: 200, height: 150 });
    const exif = { IFD0: { Model: 'Pinhole' }, IFD2: { DateTimeOriginal: `2021:03:01 09:00:0${frame}` } };
    await write(`dog-${frame}.jpg`, picture.withExif(exif).jpeg().toBuffer());
  }
  await page.goto(site.url);
  await waitForPhotos(page, 0);
  await drop(page, [root]);
  await waitForPhotos(page, 8);
  await page.getByRole('link', { name: 'Duplicates' }).click();
  await group('Burst').waitFor();
});

afterAll(async () => {
  await browser.close();
  site.close();
  folder.remove();
  expect(errors).toEqual([]);
});

test('lists the three kinds, the largest saving first, and at first only exact copies for deleting', async () => {
  const titles = await page.getByRole('article').getByRole('heading').allTextContents();
  expect(titles.map((title) => title.split(' of ')[0])).toEqual(['Near copies', 'Exact copies', 'Burst']);
  expect(await keeperOf('Near copies')).toBe('beach.jpg');
  expect(await group('Exact copies').textContent()).toContain('inside a ZIP');
  expect((await downloadedList()).paths).toEqual(['Pictures/Old/cake copy.jpg']);
});

test('has no violations of accessibility, and fits a phone', async () => {
  for (const viewport of [phone, desktop]) {
    await page.setViewportSize(viewport);
    expect(await accessibilityViolations(page)).toEqual([]);
    expect(await page.locator('.duplicates-groups').evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(
      0,
    );
  }
});

test('a confirmation lists a near copy, and lapses when the keeper changes', async () => {
  await tick('Sent/beach small.jpg').click();
  await listed(2);
  expect((await downloadedList()).paths).toEqual([
    'Pictures/Old/cake copy.jpg',
    'Pictures/Sent/beach small.jpg',
  ]);
  await button('Keep this: Pictures/Sent/beach medium.jpg').click();
  await listed(1);
  await expect.poll(() => keeperOf('Near copies')).toBe('beach medium.jpg');
  expect(await tick('Sent/beach small.jpg').isChecked()).toBe(false);
});

test('after an Undo, a confirmation counts only against the keeper that it was given for', async () => {
  await tick('Sent/beach small.jpg').click();
  await listed(2);
  await group('Near copies').getByRole('button', { name: 'beach medium.jpg', exact: true }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Favourite' }).waitFor();
  await page.keyboard.press('Delete');
  await page.getByText('Moved 1 photo').waitFor();
  await page.keyboard.press('Escape');
  await expect.poll(() => keeperOf('Near copies')).toBe('beach.jpg');
  await listed(1);
  await tick('Sent/beach small.jpg').click();
  await listed(2);
  await page.keyboard.press('Control+z');
  await expect.poll(() => keeperOf('Near copies')).toBe('beach medium.jpg');
  await listed(1);
  expect(await tick('Sent/beach small.jpg').isChecked()).toBe(false);
});

test('nothing is listed in favour of a keeper that is gone from the disk', async () => {
  await button('List all but the keeper', group('Near copies')).click();
  await listed(3);
  rmSync(join(root, 'Sent/beach medium.jpg'));
  const { paths, words } = await downloadedList();
  expect(paths).toEqual(['Pictures/Old/cake copy.jpg']);
  expect(words).toContain('2 files left off the list');
});

test('a split and a keeper outlast a reload and show in Find, and the split can be taken back', async () => {
  await button('Split stack', group('Burst')).click();
  await group('Burst').waitFor({ state: 'detached' });
  await page.reload();
  await page.getByRole('link', { name: 'Find' }).click();
  await expect
    .poll(async () => (await tileNames(page.getByRole('region', { name: 'Photos' }))).sort(), {
      timeout: 30_000,
    })
    .toEqual(['beach medium.jpg', 'cake.jpg', 'dog-0.jpg', 'dog-1.jpg', 'dog-2.jpg', 'other.jpg']);
  await page.getByRole('link', { name: 'Duplicates' }).click();
  await button('Stack again the 3 photos taken out').click();
  await group('Burst').waitFor();
});

test('an open list follows Reconnect, and the command’s moves leave the heart with the keeper', async () => {
  await drop(page, [root]);
  await waitForPhotos(page, 7);
  await page.getByRole('link', { name: 'Duplicates' }).click();
  await group('Near copies').getByRole('button', { name: 'beach small.jpg', exact: true }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Favourite' }).click();
  await page.keyboard.press('Escape');
  await button('List all but the keeper', group('Near copies')).click();
  await listed(2);

  utimesSync(join(root, 'beach.jpg'), 1e9, 1e9);
  await page.reload();
  await button('Files to delete').click();
  await page.getByText(/files? left off the list/).waitFor();
  await button('Reconnect').click();
  await page.getByText('2 files can go').waitFor();
  expect(await accessibilityViolations(page)).toEqual([]);
  await page.keyboard.press('Escape');

  await downloadedList();
  expect((await commandIn(folder.path)('set-aside', list, root)).stderr).toContain('Moved 2 files');
  await drop(page, [root]);
  await waitForPhotos(page, 6);
  await page.getByRole('link', { name: 'Albums' }).click();
  await page.getByRole('link', { name: /Favourites/ }).click();
  await expect.poll(() => tileNames(page.getByRole('region', { name: 'Photos' }))).toEqual(['beach.jpg']);
});
