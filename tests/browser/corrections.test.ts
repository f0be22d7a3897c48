// Turning and describing photos in the built app.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { afterAll, expect, test } from 'vitest';
import {
  accessibilityViolations,
  desktop,
  launchChromium,
  press,
  serve,
  tileNames,
} from '../support/browser.ts';
import { timeImport } from '../support/importing.ts';
import { scene, writeFile } from '../support/scenes.ts';
import { downloadSite, openPublish, readSite, writeSite } from '../support/site.ts';
import { button, scratchForTest, sees, visit } from '../support/stored.ts';

const site = await serve();
const browser = await launchChromium();
afterAll(async () => {
  await browser.close();
  site.close();
});

const photosOn = (page) => page.getByRole('region', { name: 'Photos', exact: true });
const add = (page, folder) => timeImport(page, () => page.getByLabel('Add a folder').setInputFiles(folder));

/** The first has a blue sky over green grass. */
async function appWithScans() {
  const folder = join(scratchForTest(), 'Scans');
  for (const [at, top] of ['blue', 'red', 'white'].entries())
    writeFile(
      join(folder, `${at}.jpg`),
      await scene({ top, centre: 'yellow', width: 800, height: 600 }).jpeg().toBuffer(),
    );
  const page = await visit(
    await browser.newContext({ viewport: desktop, serviceWorkers: 'block' }),
    site.url,
    0,
  );
  await add(page, folder);
  return { page, folder };
}

async function open(page, name) {
  await photosOn(page).getByRole('img', { name }).click();
  const viewer = page.getByRole('dialog', { name: 'Viewer' });
  await button(viewer, 'Favourite').waitFor();
  return viewer;
}

/** Its size, and the side that is blue. */
async function lookOf(bytes) {
  const { width, height } = await sharp(bytes).metadata();
  const pixels = await sharp(bytes).resize(9, 9, { fit: 'fill' }).removeAlpha().raw().toBuffer();
  const corners = { top: [1, 7], right: [17, 71], bottom: [73, 79], left: [9, 63] };
  const isBlue = (at) => pixels[3 * at + 2] > 180 && pixels[3 * at] < 100;
  return `${width}x${height} ${Object.keys(corners).find((side) => corners[side].every(isBlue))}`;
}

const shownIn = async (viewer) => {
  const picture = viewer.locator('.pswp__item[aria-hidden=false] img.pswp__img');
  const text = await picture.evaluate(async ({ src }) => (await (await fetch(src)).bytes()).toBase64());
  return lookOf(Buffer.from(text, 'base64'));
};

async function exported(page) {
  await press(page, 'Select all');
  await button(page, 'Selection menu').click();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    button(page, 'Export as XMP').click(),
  ]);
  await button(page, 'Clear the selection').click();
  return readSite(await download.path());
}

test('a turn reaches the viewer, colours, tiles, a site and a sidecar, which does not turn it twice', async () => {
  const { page, folder } = await appWithScans();
  const original = readFileSync(join(folder, '0.jpg'));
  const viewer = await open(page, '0.jpg');
  const expectShown = (look) =>
    expect.poll(() => shownIn(viewer).catch(String), { timeout: 15_000 }).toBe(look);
  await page.keyboard.press('r');
  await expectShown('600x800 right');
  await page.keyboard.press('r');
  await expectShown('800x600 bottom');
  await page.keyboard.press('Control+z');
  await expectShown('600x800 right');
  await page.keyboard.press('i');
  await expect.poll(() => viewer.locator('.viewer-look').textContent()).toMatch(/blue, right100%/);
  await button(viewer, 'Close').click();
  const box = await photosOn(page).getByRole('img', { name: '0.jpg' }).boundingBox();
  expect(box.width).toBeLessThan(box.height);

  await openPublish(page);
  const pictures = [...(await readSite(await downloadSite(page)))].filter(([path]) => path.endsWith('.jpg'));
  const looks = await Promise.all(pictures.map(([, bytes]) => lookOf(bytes)));
  expect(looks.filter((look) => !look.endsWith('undefined')).sort()).toEqual([
    '288x384 right',
    '600x800 right',
  ]);
  await page.keyboard.press('Escape');

  const sidecars = await exported(page);
  expect(String(sidecars.get('Scans/0.jpg.xmp'))).toContain('<tiff:Orientation>6<');
  cpSync(writeSite(sidecars, scratchForTest()), join(folder, '..'), { recursive: true });
  await add(page, folder);
  await open(page, '0.jpg');
  await expectShown('600x800 right');
  expect(readFileSync(join(folder, '0.jpg'))).toEqual(original);
}, 60_000);

test('a selection gets details and a decade, is let go, and is found by them', async () => {
  const { page } = await appWithScans();
  const found = async (text) => {
    await page.goto(site.url);
    await page.getByRole('searchbox', { name: 'Search' }).fill(text);
    await page.keyboard.press('Enter');
    await page.waitForURL(/#./);
  };
  const select = async (names) => {
    for (const name of names) {
      const viewer = await open(page, name);
      await page.keyboard.press('x');
      await button(viewer, 'Close').click();
    }
  };
  await select(['0.jpg', '1.jpg']);
  await button(page, 'Selection menu').click();
  await button(page, 'Edit details').click();
  await page.getByLabel('Caption').fill('Gran’s <b>allotment');
  await button(page, '4 stars').click();
  await page.getByLabel('Keywords').fill('Rhubarb, Łódź');
  await page.getByLabel('Subjects').fill('puppy');
  await button(page, 'dog').click();
  await page.getByLabel('Town').fill('Potsdam');
  await page.getByRole('button', { name: /^Potsdam.*Germany/ }).click();
  expect(await accessibilityViolations(page)).toEqual([]);
  await button(page, 'Change').click();
  await sees(page, 'Changed the details of 2 photos');
  await button(page, '2 selected').waitFor({ state: 'detached' });

  await select(['1.jpg']);
  await press(page, 'Change dates');
  await page.getByLabel('Year').fill('80s');
  await sees(page, '1 photo will be dated 1980s.');
  await button(page, 'Change').click();
  await sees(page, 'Changed the date');
  await button(page, 'Undo').first().click();
  await button(page, '1 selected').waitFor();
  await press(page, 'Change dates');
  await page.getByLabel('Year').fill('1980s');
  await button(page, 'Change').click();
  await button(page, '1 selected').waitFor({ state: 'detached' });

  const viewer = await open(page, '1.jpg');
  await sees(viewer, 'Gran’s <b>allotment');
  await page.keyboard.press('i');
  const details = viewer.getByRole('region', { name: 'Details' });
  for (const text of ['1980s', 'Potsdam', 'dog', 'Rhubarb', 'Łódź', '4 stars']) await sees(details, text);
  const shown = () => tileNames(photosOn(page));
  await found('potsdam rhubarb 1980s');
  await expect.poll(shown).toEqual(['1.jpg']);
  await page.getByRole('link', { name: 'Timeline' }).click();
  await sees(page, /^Some time in (the )?1980s/);
  // A caption puts its photos first.
  await found('allotment');
  await expect.poll(async () => (await shown()).at(-1)).toBe('2.jpg');
}, 60_000);
