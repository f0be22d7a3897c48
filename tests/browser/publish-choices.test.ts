// What stays out of a site, and what a site remembers, through the dialog.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { afterAll, expect, test } from 'vitest';
import { decodeIndex, INDEX_PATH } from '../../web/site/gallery-format.ts';
import { RECORD } from '../../web/site/record.ts';
import {
  accessibilityViolations,
  desktop,
  drop,
  launchChromium,
  phone,
  press,
  serve,
  waitForPhotos,
} from '../support/browser.ts';
import { picture } from '../support/camera-roll.ts';
import { commandIn, contentsOf } from '../support/command.ts';
import { tiffOf } from '../support/containers.ts';
import { croppedPicture, jpegsIn, redIn, xmpWith } from '../support/crops.ts';
import { joined, tiledHeic } from '../support/heic.ts';
import { addPhotos, openApp } from '../support/importing.ts';
import { scratch, writeFile, writeScenes } from '../support/scenes.ts';
import { downloadSite, openPublish, readSite, writeSite } from '../support/site.ts';

const folder = scratch();
const at = (path) => join(folder.path, path);
const app = await serve();
const browser = await launchChromium();
await writeScenes(at('Pics'), 4, { pathOf: (_, index) => `${index}.jpg` });

afterAll(async () => {
  await browser.close();
  app.close();
  folder.remove();
});

const click = (on, name) => on.getByRole('button', { name, exact: true }).click();
const says = (on, text) => on.getByText(text).first().waitFor();
const choose = (page, label) => page.getByLabel('What to publish').selectOption({ label });

async function appWith(path, count) {
  const page = await openApp(await (await browser.newContext({ viewport: desktop })).newPage(), app.url);
  await drop(page, [at(path)]);
  await waitForPhotos(page, count);
  return page;
}

async function siteFrom(page) {
  await page.getByLabel('Show file names').check();
  const site = await readSite(await downloadSite(page));
  await click(page, 'Back');
  return site;
}

async function namesFrom(page) {
  const { photos } = await decodeIndex(new Blob([(await siteFrom(page)).get(INDEX_PATH)]));
  return photos.map(({ locations }) => locations[0].path).join(' ');
}

test('copies of a left-out folder stay out of a site and of the lab, unless they are ticked', async () => {
  const [same, other] = [0, 1].map((number) => readFileSync(at(`Pics/${number}.jpg`)));
  const real = readFileSync(join(import.meta.dirname, '../../docs/screenshot.jpg'));
  for (const [path, bytes] of Object.entries({
    'Private/secret.jpg': same,
    'Private/large.jpg': real,
    'copy.jpg': same,
    'small.jpg': await sharp(real).resize(700).jpeg({ quality: 60 }).toBuffer(),
    'open.jpg': other,
  }))
    writeFile(at(`Roll/${path}`), bytes);
  const page = await appWith('Roll', 4);
  await press(page, 'Library');
  await click(page, 'Folders in Roll');
  await click(page, 'Leave out Private');
  await says(page, '1 folder left out');
  await click(page, 'Close');

  await openPublish(page);
  await says(page, '2 photos stay out: also in “Roll/Private”, which you left out.');
  for (const viewport of [phone, desktop]) {
    await page.setViewportSize(viewport);
    expect(await accessibilityViolations(page)).toEqual([]);
  }
  expect(await namesFrom(page)).toBe('open.jpg');
  await page.getByLabel('Include copy.jpg').check();
  expect(await namesFrom(page)).toBe('copy.jpg open.jpg');
  await click(page, 'Close');

  await press(page, 'Lab');
  const download = page.waitForEvent('download');
  await click(page, 'Context as CSV');
  expect(readFileSync(await (await download).path(), 'utf8').match(/\w+\.jpg/g)).toEqual(['open.jpg']);
  await page.close();
});

test('a second tab keeps an untick, a new photo is offered once, and a forgotten site comes back', async () => {
  const page = await appWith('Pics', 4);
  const tab = await openApp(await page.context().newPage(), app.url);
  await waitForPhotos(tab, 4);
  for (const each of [page, tab]) await openPublish(each);
  await page.getByLabel('Include 1.jpg').uncheck();
  await tab.getByLabel('Title').fill('Summer');
  await says(tab, '3 photos will go out.');
  expect(await namesFrom(tab)).toBe('0.jpg 2.jpg 3.jpg');
  await tab.close();
  await click(page, 'Close');

  await addPhotos(page, [writeFile(at('new.jpg'), await picture().jpeg().toBuffer())]);
  await openPublish(page);
  await says(page, '1 new photo since');
  expect(await namesFrom(page)).toBe('0.jpg 2.jpg 3.jpg');
  expect(await page.getByText('new photo since').count()).toBe(0);

  await click(page, 'Forget this site');
  await says(page, '5 photos will go out.');
  await click(page, 'Undo');
  await says(page, '3 photos will go out.');
  expect(await page.getByLabel('Title').inputValue()).toBe('Summer');
  await page.close();
});

test('the site of a selection keeps its settings, and takes new photos', async () => {
  const page = await appWith('Pics', 4);
  const toggle = (name) => page.getByLabel(`Select ${name}`).click({ force: true });
  await toggle('0.jpg');
  await openPublish(page);
  await page.getByLabel('Title').fill('Ours');
  await choose(page, 'The whole library (4)');
  expect(await page.getByLabel('Title').inputValue()).toBe('');
  await choose(page, 'The selection, as “Ours” (1)');
  await click(page, 'Close');

  await toggle('1.jpg');
  await openPublish(page);
  await click(page, 'Tick the new');
  expect([await page.getByLabel('Title').inputValue(), await namesFrom(page)]).toEqual([
    'Ours',
    '0.jpg 1.jpg',
  ]);
  await click(page, 'Close');

  for (const name of ['3.jpg', '0.jpg', '1.jpg']) await toggle(name);
  await openPublish(page);
  await choose(page, 'Site: Ours (2)');
  await click(page, 'Add the selection');
  await click(page, 'Tick the new');
  expect(await namesFrom(page)).toBe('0.jpg 1.jpg 3.jpg');

  // The command takes the app's site for its own, and so can remove what it no longer needs.
  const site = await siteFrom(page);
  expect(site.has(RECORD)).toBe(true);
  writeSite(site, at('site'));
  const result = await commandIn(folder.path)(
    'publish',
    'Pics',
    '--out',
    'site',
    '--leave-out',
    '0.jpg',
    '--leave-out',
    '1.jpg',
  );
  expect([result.status, jpegsIn(contentsOf(at('site'))).length]).toEqual([0, 2 * 2 + 1]);
  await page.close();
});

test('no pixel goes out that was cropped away, or that only a HEIC’s thumbnail has', async () => {
  const [straight, slanted] = [croppedPicture(), croppedPicture(8)];
  const blue = (width, height) => sharp({ create: { width, height, channels: 3, background: '#00f' } });
  const spot = { create: { width: 40, height: 40, channels: 3, background: '#f00' } };
  const make = await tiledHeic(blue(768, 512));
  const thumbnail = sharp(
    await blue(321, 214)
      .composite([{ input: spot, left: 0, top: 0 }])
      .png()
      .toBuffer(),
  );
  for (const [path, bytes] of Object.entries({
    'kept.jpg': await slanted.image.toBuffer(),
    'kept.xmp': xmpWith(slanted.crop),
    'warped.jpg': await straight.image.toBuffer(),
    'warped.xmp': xmpWith(`${straight.crop} crs:PerspectiveVertical="20"`),
  }))
    writeFile(at(`Edited/${path}`), bytes);
  const page = await appWith('Edited', 2);
  // A single file is not at hand after a reload.
  const heic = await make({ thumbnail, exif: joined('Exif\0\0', tiffOf({ 271: 'Apple' })) });
  await addPhotos(page, [writeFile(at('painted.jpg'), heic)]);
  const reds = async () => Promise.all(jpegsIn(await siteFrom(page)).map(redIn));
  await openPublish(page);
  await says(page, '1 photo stays out: cropped in a way');
  await page.getByLabel('Picture size').selectOption('0');
  await says(page, '1 photo will go out cropped');
  expect(await reds()).toEqual([0, 0]);

  await page.reload();
  await openPublish(page);
  await says(page, '1 photo stays out: a HEIC’s preview');
  await page.getByLabel('Picture size').selectOption('1024');
  expect(await reds()).toEqual([0, 0]);
  await click(page, 'Close');

  await page.evaluate(
    'navigator.canShare = () => true; navigator.share = async ({ files }) => { window.shared = files[0]; }; 0',
  );
  await page.getByRole('region', { name: 'Photos' }).getByRole('img', { name: 'kept.jpg' }).click();
  await click(page, 'Share');
  await expect.poll(() => page.evaluate('Boolean(window.shared)')).toBe(true);
  const shared = await page.evaluate('shared.arrayBuffer().then((bytes) => [...new Uint8Array(bytes)])');
  expect(await redIn(Buffer.from(shared))).toBe(0);
  await page.close();
});
