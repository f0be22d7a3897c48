// What was just added, the covers of the timeline, the best of a page, and passing photos on.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { BlobReader, ZipReader } from '@zip.js/zip.js';
import { afterAll, beforeAll, expect, test } from 'vitest';
import {
  accessibilityViolations,
  desktop,
  drop,
  launchChromium,
  press,
  serve,
  tileNames,
  waitForPhotos,
} from '../support/browser.ts';
import { seeded } from '../support/random.ts';
import { noise, scratch, writeFile } from '../support/scenes.ts';

const folder = scratch();
const site = await serve();
const browser = await launchChromium();
const page = await browser.newPage({ viewport: desktop, serviceWorkers: 'block' });
const errors = [];
page.on('pageerror', ({ message }) => errors.push(message));

const random = seeded(8);
const button = (name, within = page) => within.getByRole('button', { name, exact: true });
const photos = page.getByRole('region', { name: 'Photos' });
const dialog = page.getByRole('dialog');
const shows = (names) => expect.poll(() => tileNames(photos)).toEqual(names);

async function write(path, day, size = [240, 180]) {
  const exif = day ? { IFD2: { DateTimeOriginal: `${day} 12:${10 + random.below(50)}:00` } } : {};
  const picture = noise(random)
    .resize(...size)
    .withExif(exif);
  writeFile(join(folder.path, path), await picture.jpeg().toBuffer());
}

async function downloadOf(name) {
  const [download] = await Promise.all([page.waitForEvent('download'), button(name, dialog).click()]);
  return download;
}

beforeAll(async () => {
  for (let nth = 0; nth < 24; nth++) await write(`Pictures/Algarve/${nth}.jpg`, `2019:07:1${nth % 4}`);
  await write('Pictures/then.jpg', '2015:03:05');
  await write('Scans/Roll 2/10.jpg', '1993:08:14', [180, 240]);
  await write('Scans/Roll 2/9.jpg', undefined, [200, 200]);
  await write('Scans/Roll 10/9.jpg', '1990:01:02');
  await page.clock.setFixedTime(new Date(2026, 2, 5, 10));
  await page.goto(site.url);
  await waitForPhotos(page, 0);
  await drop(page, [join(folder.path, 'Pictures')]);
  await waitForPhotos(page, 25);
});

afterAll(async () => {
  await browser.close();
  site.close();
  folder.remove();
  expect(errors).toEqual([]);
});

test('an import shows its photos, which a rescan leaves the recently added', async () => {
  await page.clock.setFixedTime(new Date(2026, 2, 5, 11));
  await drop(page, [join(folder.path, 'Scans')]);
  await page.getByText('Added 3 photos.').waitFor();
  await button('Show them').click();
  await page.getByText('added 5 March 2026 at 11:00').first().waitFor();
  await page.getByLabel('Order').selectOption('By file name');
  await shows(['9.jpg', '10.jpg', '9.jpg']);

  await page.clock.setFixedTime(new Date(2026, 2, 5, 12));
  await write('Pictures/Algarve/late.jpg', '2019:07:12');
  await drop(page, [join(folder.path, 'Pictures')]);
  await waitForPhotos(page, 29);
  await page.reload();
  await button('Start over').click();
  await page.getByText('Varied first').waitFor({ state: 'attached' });
  await page.getByLabel('Order').selectOption('Recently added');
  await expect.poll(async () => (await tileNames(photos))[0]).toBe('late.jpg');
  expect((await tileNames(photos)).slice(1, 4).sort()).toEqual(['10.jpg', '9.jpg', '9.jpg']);
});

test('shapes are in Filter and in search', async () => {
  await page.getByRole('searchbox').fill('tall');
  await page.keyboard.press('Enter');
  await shows(['10.jpg']);
  await button('Filter').click();
  await button('square 2').click();
  await expect.poll(async () => (await tileNames(photos)).sort()).toEqual(['10.jpg', '9.jpg']);
  await button('Filter').click();
});

test('the timeline opens with this day, a trip and the years, and a trip gives its best', async () => {
  await page.goto(`${site.url}#view=timeline`);
  const covers = page.getByRole('list', { name: 'Memories' });
  await expect
    .poll(() => covers.locator('bdi').allTextContents())
    .toEqual(['On this day', 'Algarve', '2019', '2015', '1993', '1990']);
  const trip = covers.getByRole('link', { name: /Algarve.*July 2019 · 25 photos/ });
  await expect.poll(() => trip.locator('canvas[data-drawn]').count()).toBe(3);
  expect(await accessibilityViolations(page)).toEqual([]);
  await covers.getByRole('link', { name: /On this day/ }).click();
  await shows(['then.jpg']);
  await photos.getByRole('checkbox').check();
  await page.goBack();
  await trip.click();
  await covers.waitFor({ state: 'detached' });
  await button('Select the best 20').click();
  await button('20 selected').waitFor();
  await button('Undo').click();
  await button('1 selected').waitFor();
});

test('the review of a selection shows dates, and saves it flat', async () => {
  await page.goto(`${site.url}#label=folder:Scans`);
  await expect.poll(async () => (await tileNames(photos)).length).toBe(3);
  await button('Select all').click();
  await button('4 selected').click();
  await expect
    .poll(() => dialog.locator('.tile').allTextContents())
    .toEqual(['2 Jan 1990', '14 Aug 1993', '5 Mar 2015', 'No date']);
  await dialog.getByLabel('without folders').check();
  const zip = new Blob([readFileSync(await (await downloadOf('Save as ZIP')).path())]);
  const entries = await new ZipReader(new BlobReader(zip)).getEntries();
  expect(entries.map(({ filename }) => filename).sort()).toEqual([
    '10.jpg',
    '9 (2).jpg',
    '9.jpg',
    'then.jpg',
  ]);
});

test('Share leads to the one file under the album’s name, and leaves Publish as it was', async () => {
  await button('Share', dialog).click();
  await button('Save as one file', dialog).waitFor();
  expect(await dialog.getByLabel('What to publish').inputValue()).toBe('selection');
  await page.keyboard.press('Escape');
  await button('Add to album').click();
  await dialog.getByRole('textbox').fill('For Gran');
  await page.keyboard.press('Enter');
  await button('Clear the selection').click();
  await page.goto(`${site.url}#view=albums`);
  await page.getByRole('link', { name: /For Gran/ }).click();
  await button('Share').click();
  expect((await downloadOf('Save as one file')).suggestedFilename()).toBe('For Gran.html');
  await page.keyboard.press('Escape');
  await press(page, 'Publish');
  await button('Download site', dialog).waitFor();
  expect(await dialog.getByLabel('Title', { exact: true }).inputValue()).toBe('');
});
