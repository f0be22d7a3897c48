// Saving, exporting, sharing and undoing, on a folder as a photographer has it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { listArchive } from '../../web/store/import/archive.ts';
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
import { picture, rawFile, storedAs, video } from '../support/camera-roll.ts';
import { xmpOf } from '../support/containers.ts';
import { timeImport } from '../support/importing.ts';
import { writeFile, writeScenes } from '../support/scenes.ts';
import { button, scratchForTest, sees } from '../support/stored.ts';

const site = await serve();
const browser = await launchChromium();
afterAll(async () => {
  await browser.close();
  site.close();
});

const GPS = {
  GPSLatitudeRef: 'N',
  GPSLatitude: '37/1 6/1 7/1',
  GPSLongitudeRef: 'W',
  GPSLongitude: '8/1 40/1 27/1',
};
const edits = (exposure) => xmpOf(`xmp:Rating="2" crs:Exposure2012="${exposure}"`);

/** Three plain photos, and a JPEG that is stored on its side, with a position, a RAW file, a sidecar and a clip. */
async function shoot() {
  const folder = join(scratchForTest(), 'Shoot');
  await writeScenes(folder, 3, { pathOf: (_, index) => `${index}.jpg` });
  const jpeg = (await storedAs(6)).withMetadata({ orientation: 6 }).withExifMerge({ IFD3: GPS });
  const files = {
    'a.jpg': await jpeg.jpeg().toBuffer(),
    'a.dng': await rawFile(await picture().jpeg().toBuffer()),
    'a.xmp': edits('+1'),
    'a.mov': video,
    '0.jpg.xmp': edits('+2'),
  };
  for (const [name, content] of Object.entries(files)) writeFile(join(folder, name), content);
  return folder;
}

const WAYS = {
  dropped: (page, folder) => drop(page, [folder]),
  picked: (page, folder) => page.locator('input[webkitdirectory]').first().setInputFiles(folder),
};

async function appWith(folder, way = 'picked') {
  const page = await browser.newPage({ viewport: desktop });
  onTestFinished(() => page.close());
  await page.addInitScript(() => {
    navigator.canShare = () => true;
    navigator.share = async ({ files: [file] }) => {
      if (window.refusals-- > 0) throw new DOMException('Too late', 'NotAllowedError');
      window.shared = new Uint8Array(await file.arrayBuffer()).toBase64();
    };
  });
  await page.goto(site.url);
  await waitForPhotos(page, 0);
  await timeImport(page, () => WAYS[way](page, folder));
  await waitForPhotos(page, 4);
  return page;
}

const photosOf = (page) => page.getByRole('region', { name: 'Photos', exact: true });
const open = (page, name) => photosOf(page).getByRole('img', { name, exact: true }).click();

async function inMenu(within, menu, name) {
  await button(within, menu).click();
  await within.getByRole('button', { name, exact: typeof name === 'string' }).click();
}

async function saved(page, name) {
  const [download] = await Promise.all([page.waitForEvent('download'), inMenu(page, 'Selection menu', name)]);
  const members = await listArchive(new Blob([readFileSync(await download.path())]));
  const read = async ({ path, open }) => [path, Buffer.from(await (await open()).arrayBuffer())];
  return Object.fromEntries(await Promise.all(members.map(read)));
}

async function sharedFrom(page) {
  await expect.poll(() => page.evaluate('Boolean(window.shared)')).toBe(true);
  return Buffer.from(await page.evaluate('[window.shared, delete window.shared][0]'), 'base64');
}

async function heartAll(page) {
  await press(page, 'Select all');
  await button(page, 'Favourite').click();
  await sees(page, 'Gave 4 photos a heart.');
}

test.each(Object.keys(WAYS))('a %s folder is saved whole, and its sidecars keep their edits', async (way) => {
  const folder = await shoot();
  const page = await appWith(folder, way);
  await heartAll(page);
  const zip = await saved(page, 'Save as ZIP');
  const names = ['0.jpg', '0.jpg.xmp', '1.jpg', '2.jpg', 'a.dng', 'a.jpg', 'a.mov', 'a.xmp'];
  expect(zip).toEqual(
    Object.fromEntries(names.map((name) => [`Shoot/${name}`, readFileSync(join(folder, name))])),
  );

  const sidecars = await saved(page, 'Export as XMP');
  expect(Object.keys(sidecars).sort()).toEqual(
    ['0.jpg', '1.jpg', '2.jpg', 'a.jpg', 'a'].map((name) => `Shoot/${name}.xmp`),
  );
  expect(String(sidecars['Shoot/a.xmp'])).toMatch(/xmp:Rating="2" crs:Exposure2012="\+1".*Favourite/s);
  expect(String(sidecars['Shoot/1.jpg.xmp'])).not.toContain('Rating');
});

test('a sidecar that was changed or made after the import is carried over through a handle', async () => {
  const folder = await shoot();
  const page = await appWith(folder, 'dropped');
  for (const name of ['a.xmp', '1.jpg.xmp']) writeFile(join(folder, name), edits('-3.5'));
  await heartAll(page);
  const sidecars = await saved(page, 'Export as XMP');
  for (const name of ['a.xmp', '1.jpg.xmp'])
    expect(String(sidecars[`Shoot/${name}`])).toMatch(/"-3\.5".*Favourite/s);
});

test('without one, a sidecar that has changed or is not at hand is named and left alone', async () => {
  const folder = await shoot();
  const page = await appWith(folder);
  writeFile(join(folder, 'a.xmp'), edits('-3.5'));
  await heartAll(page);
  for (const name of ['Save as ZIP', 'Export as XMP']) {
    const zip = await saved(page, name);
    expect([zip['Shoot/a.xmp'], String(zip['Left out.txt'])]).toEqual([
      undefined,
      expect.stringContaining('Shoot/a.xmp'),
    ]);
  }
  await page.reload();
  const later = await saved(page, 'Export as XMP');
  expect(Object.keys(later).filter((path) => path.startsWith('Shoot/'))).toEqual([]);
  expect(String(later['Not checked/Shoot/1.jpg.xmp'])).toContain('Favourite');
  expect(String(later['Left out.txt'])).toContain('Shoot/0.jpg.xmp');
});

test('Share sends an upright copy without metadata, and the original only when asked', async () => {
  const folder = await shoot();
  const page = await appWith(folder);
  const viewer = page.getByRole('dialog', { name: 'Viewer' });
  await open(page, 'a.jpg');
  await page.evaluate('window.refusals = 1');
  await button(viewer, 'Share').click();
  await button(viewer, 'Share now').click();
  const { width, height, exif, xmp, iptc } = await sharp(await sharedFrom(page)).metadata();
  expect([width, height, exif, xmp, iptc]).toEqual([768, 512, undefined, undefined, undefined]);
  await inMenu(viewer, 'Menu', 'Share with position');
  expect(await sharedFrom(page)).toEqual(readFileSync(join(folder, 'a.jpg')));
});

test('Share follows a sidecar’s crop, from the preview too, and refuses one that it can’t apply', async () => {
  const folder = await shoot();
  const crop = 'crs:HasCrop="True" crs:CropLeft="0" crs:CropTop="0" crs:CropRight="0.5"';
  writeFile(join(folder, '1.jpg.xmp'), xmpOf(`${crop} crs:CropBottom="1"`));
  writeFile(join(folder, '2.jpg.xmp'), xmpOf(crop));
  const page = await appWith(folder);
  const shapeOf = (file) =>
    sharp(file)
      .metadata()
      .then(({ width, height }) => width / height);
  for (const _ of ['original', 'preview']) {
    await open(page, '1.jpg');
    await button(page, 'Share').click();
    expect(await shapeOf(await sharedFrom(page))).toBeCloseTo((await shapeOf(join(folder, '1.jpg'))) / 2, 1);
    await page.goto('about:blank');
    await page.goto(site.url);
  }
  await open(page, '2.jpg');
  await button(page, 'Share').click();
  await sees(page, 'cropped in a way');
  expect(await page.evaluate('window.shared')).toBeUndefined();
});

test('acts are undone from the last, by key or menu, and a deleted album outlasts a reload', async () => {
  const page = await appWith(await shoot());
  const viewer = page.getByRole('dialog', { name: 'Viewer' });
  const album = page.getByRole('link', { name: 'Best 4 photos' });
  const shown = () => tileNames(photosOf(page));
  await press(page, 'Select all');
  await button(page, 'Add to album').click();
  await page.getByLabel('Album name').fill('Best');
  await page.keyboard.press('Enter');
  await sees(page, '4 photos are in “Best”.');
  await button(page, 'Clear the selection').click();
  await page.getByRole('link', { name: 'Albums', exact: true }).click();
  await album.click();
  await expect.poll(shown).toHaveLength(4);
  const order = await shown();

  await open(page, order[1]);
  await sees(viewer, '2 of 4');
  await inMenu(viewer, 'Menu', 'Take out of the album');
  await sees(viewer, '2 of 3');
  await page.keyboard.press('Delete');
  await sees(viewer, '2 of 2');
  await button(page, 'Dismiss').click();
  await page.keyboard.press('Meta+z');
  await sees(viewer, '2 of 3');
  await inMenu(viewer, 'Menu', /^Undo Took 1 photo out of “Best”/);
  await sees(viewer, '2 of 4');
  await button(viewer, 'Close').click();
  await expect.poll(shown).toEqual(order);

  await inMenu(page, 'Album menu', 'Publish');
  expect(await page.getByRole('dialog').locator('option:checked').first().textContent()).toMatch(
    /^Album: Best/,
  );
  await page.keyboard.press('Escape');

  await inMenu(page, 'Album menu', 'Delete the album');
  await sees(page, 'To make an album');
  await page.getByRole('searchbox').press('Control+z');
  await press(page, 'Library');
  await sees(page, '1 album. Photos and albums wait here');
  await page.keyboard.press('Control+z');
  await sees(page, 'Nothing at present');
  await page.keyboard.press('Escape');

  await album.click();
  await inMenu(page, 'Album menu', 'Delete the album');
  await sees(page, 'Moved the album “Best”');
  await page.reload();
  await press(page, 'Library');
  await button(page, 'Show recently removed').click();
  await sees(page, '4 photos · 30 days left');
  expect(await accessibilityViolations(page)).toEqual([]);
  await button(page, 'Bring back Best').click();
  await sees(page, 'Nothing here');
  await page.goto('about:blank');
  await page.goto(site.url);
  await page.getByRole('link', { name: 'Albums', exact: true }).click();
  await album.click();
  await expect.poll(shown).toEqual(order);
});
