// From the dialog to the bytes that go out. What a visitor then sees is in published-site.test.ts.
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import sharp from 'sharp';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { decodeIndex, INDEX_PATH, picturePath, thumbnailPath } from '../../web/site/gallery-format.ts';
import {
  accessibilityViolations,
  desktop,
  drop,
  launchChromium,
  phone,
  press,
  serve,
  tileNames,
  waitForPhotos,
} from '../support/browser.ts';
import { addPhotos, openApp, storedPhotos } from '../support/importing.ts';
import { HOSTILE_NAMES, METADATA, writePrivatePhotos } from '../support/private-photos.ts';
import { colours, scratch, writeFile } from '../support/scenes.ts';
import { filesUnder, hasShared, shared } from '../support/shared.ts';
import {
  brokenLinks,
  downloadSite,
  jpegParts,
  leaksOf,
  malformedPages,
  openPublish,
  readSite,
} from '../support/site.ts';

const SHOWN = 14;
const HIDDEN = 4;
/** JFIF, the quantisation tables, the frame and the Huffman tables. */
const BARE_JPEG = { markers: ['e0', 'db', 'c0', 'c4'], trailingBytes: 0 };
const APP_NAMED =
  /^(\.nojekyll|\.huetrail-site|README\.txt|index\.html|icon\.svg|(assets|lattice)\/[\w./-]+|photos\/[\da-f]\/[\da-f]{8}(-small|-cover)?\.jpg)$/;

const folder = scratch();
const photos = await writePrivatePhotos(folder.path, SHOWN, HIDDEN);
const app = await serve();
const browser = await launchChromium();
const complaints = [];

async function newApp() {
  const page = await (await browser.newContext({ viewport: desktop })).newPage();
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
  return openApp(page, app.url);
}

const page = await newApp();
const dialog = page.getByRole('dialog', { name: /^(Publish|Your \w+ is ready)$/ });
const click = (name, on = page) => on.getByRole('button', { name, exact: true }).click();
const offers = () => dialog.getByLabel('What to publish').getByRole('option').allTextContents();
const jpegsOf = (site) =>
  [...site].filter(([path]) => /(?<!-cover)\.jpg$/.test(path)).map(([, bytes]) => bytes);
const indexOf = async (site) => (await decodeIndex(new Blob([site.get(INDEX_PATH)]))).photos;

/** Leaves the dialog open at its first screen. */
async function siteFrom(page, kind = 'Interactive gallery') {
  await page.getByRole('radio', { name: kind }).check();
  const site = await readSite(await downloadSite(page));
  await click('Back', page);
  return site;
}

beforeAll(async () => {
  await drop(page, [join(folder.path, 'Secretfolder')]);
  await waitForPhotos(page, SHOWN + HIDDEN);
  await press(page, 'Select all');
  await click('Add to album');
  await page.getByLabel('Album name').fill('Secretalbum');
  await click('Create album');
  await page.getByText('in “Secretalbum”').waitFor();
  await press(page, 'Library');
  await click('Folders in Secretfolder');
  await click('Leave out Secretdrawer');
  await page.getByText('1 folder left out').first().waitFor();
  await click('Close');
});

afterEach(async () => {
  if (await dialog.isVisible()) await click('Close');
  expect(complaints.splice(0)).toEqual([]);
});

afterAll(async () => {
  await browser.close();
  app.close();
  folder.remove();
});

test('the dialog offers a selection, a node, the library and an album, all without a left-out folder', async () => {
  const card = page.getByRole('region', { name: 'Narrower' }).getByRole('link').first();
  const count = await card.locator('.quiet').textContent();
  await card.click();
  await expect
    .poll(() => tileNames(page.getByRole('region', { name: 'Photos' })))
    .toHaveLength(Number(count));
  await openPublish(page);
  await expect
    .poll(offers)
    .toEqual([
      `The selection (${SHOWN})`,
      `The photos on this page (${count})`,
      `The whole library (${SHOWN})`,
      `Album: Secretalbum (${SHOWN})`,
    ]);
  await dialog.getByText('Folders that you left out stay out.').waitFor();
  await dialog.getByLabel('What to publish').selectOption({ index: 1 });
  expect(await indexOf(await siteFrom(page))).toHaveLength(Number(count));
  await click('Forget this site');
  await click('Close');
  await click('Start over');
});

test('the dialog says that a site is public, and suits a screen reader and a phone', async () => {
  await openPublish(page);
  await page.setViewportSize(phone);
  const size = await dialog.getByText(/^About [\d.]+ [kM]B/).boundingBox();
  expect(size.y + size.height).toBeLessThan((await page.locator('.dialog-foot').boundingBox()).y);
  for (const [viewport, next] of [
    [phone, () => downloadSite(page)],
    [desktop, () => {}],
  ]) {
    await page.setViewportSize(viewport);
    expect(await dialog.textContent()).toContain('A site on GitHub Pages is public');
    expect(await accessibilityViolations(page)).toEqual([]);
    expect(await page.locator('.dialog-body').evaluate((body) => body.scrollWidth - body.clientWidth)).toBe(
      0,
    );
    await next();
  }
});

describe('by default', () => {
  const kinds = ['Plain pages', 'Interactive gallery'];
  const sites = {};
  const unticked = photos[SHOWN - 1];

  beforeAll(async () => {
    await openPublish(page);
    await dialog.getByLabel(`Include ${unticked.name}`).uncheck();
    await dialog.getByText(`${SHOWN - 1} photos will go out. 1 left out.`).waitFor();
    for (const kind of kinds) sites[kind] = await siteFrom(page, kind);
    await click('Tick all');
  });

  test.each(kinds)(
    '%s: no byte tells a name, folder, date, camera, position or file’s hash',
    async (kind) => {
      const original = new Map([['original', readFileSync(photos[0].path)]]);
      // EXIF has one of the two byte orders.
      expect(leaksOf(original, METADATA)).toHaveLength(METADATA.length - 1);

      const ids = (await storedPhotos(page)).map(({ id }) => id.slice(0, 8));
      const secrets = [
        ...METADATA,
        ...HOSTILE_NAMES,
        ...ids,
        'Privatename',
        'alert(',
        '2019-04',
        folder.path,
      ];
      expect(leaksOf(sites[kind], secrets)).toEqual([]);
      expect([...sites[kind].keys()].filter((path) => !APP_NAMED.test(path))).toEqual([]);
      expect(sites[kind].has('.nojekyll')).toBe(true);
      expect(jpegsOf(sites[kind]).map(jpegParts)).toEqual(Array(2 * (SHOWN - 1)).fill(BARE_JPEG));
    },
  );

  test('a site is, to the byte, that of a library which never held the other photos', async () => {
    const other = await newApp();
    const paths = photos.slice(0, SHOWN - 1).map(({ path }) => path);
    await addPhotos(other, paths);
    await openPublish(other);
    for (const kind of kinds) {
      const site = await siteFrom(other, kind);
      expect([...site.keys()]).toEqual([...sites[kind].keys()]);
      expect([...site.keys()].filter((path) => !site.get(path).equals(sites[kind].get(path)))).toEqual([]);
    }

    // Files that were chosen one by one are not at hand on the next visit.
    await other.reload();
    await openPublish(other);
    await other.getByText(`${SHOWN - 1} photos have only their preview at hand`).waitFor();
    await downloadSite(other);
    await other.getByText(`${SHOWN - 1} pictures came from a preview.`).waitFor();
    await other.close();
  });
});

test('pictures are upright, in sRGB and of the size chosen; names come without dates or folders', async () => {
  await openPublish(page);
  await dialog.getByLabel('Show file names').check();
  const site = await siteFrom(page);
  await dialog.getByLabel('Show file names').uncheck();
  expect(leaksOf(site, [...METADATA, '2019-04'])).toEqual([]);
  const index = await indexOf(site);
  for (const { name, top, width, height } of photos.slice(0, SHOWN)) {
    const { id } = index.find(({ locations }) => locations[0].path === name);
    for (const path of [picturePath(id), thumbnailPath(id)]) {
      const { data, info } = await sharp(site.get(path)).raw().toBuffer({ resolveWithObject: true });
      expect(info).toMatchObject({ width, height });
      const errors = Array.from(Buffer.from(colours[top].slice(1), 'hex'), (value, at) => value - data[at]);
      expect(Math.hypot(...errors), name).toBeLessThan(8);
    }
  }
});

describe('saving to a folder', () => {
  /** The browser's private file system stands in for the folder that a user would choose. */
  const folderListing = () =>
    page.evaluate(async () => {
      const list = async (folder, prefix) =>
        Array.fromAsync(folder.values(), (entry) =>
          entry.kind === 'file' ? prefix + entry.name : list(entry, `${prefix}${entry.name}/`),
        );
      return (await list(await showDirectoryPicker(), '')).flat(9).sort();
    });

  test('writes the ZIP’s files, and a cancelled run beside them leaves nothing', async () => {
    await page.evaluate('window.showDirectoryPicker = () => navigator.storage.getDirectory(); 0');
    await openPublish(page);
    const paths = [...(await siteFrom(page)).keys()].map((path) => `huetrail-site/${path}`).sort();
    await click('Save to a folder');
    await dialog.getByText(`Saved huetrail-site: ${SHOWN} photos`).waitFor();
    expect(await folderListing()).toEqual(paths);

    // The disk stalls at the pictures until Cancel is pressed.
    await page.evaluate(`{
      const { createWritable } = FileSystemFileHandle.prototype;
      const cancelled = new Promise((resolve) =>
        addEventListener('click', ({ target }) => target.textContent === 'Cancel' && resolve()));
      FileSystemFileHandle.prototype.createWritable = async function () {
        if (this.name.endsWith('.jpg')) await cancelled;
        return createWritable.call(this);
      };
    } 0`);
    await click('Back');
    await click('Save to a folder');
    await expect
      .poll(() => page.getByRole('progressbar', { name: 'Writing the site' }).getAttribute('value'))
      .toBe('4');
    await click('Cancel');
    await dialog.getByText('Cancelled. No site was made.').waitFor();
    expect(await folderListing()).toEqual(paths);
  });
});

test('the viewer unticks and cannot remove, and a site remembers all and gains no photo unreviewed', async () => {
  const other = await newApp();
  const paths = photos.map(({ path }) => path);
  const [first, late] = [photos[7].name, photos[10].name];
  const namesOut = async () =>
    (await indexOf(await siteFrom(other))).map(({ locations }) => locations[0].path).sort();
  await addPhotos(other, paths.slice(7, 10));
  const publishing = await openPublish(other);
  await other.getByLabel('Title').fill('Summer');
  await other.getByLabel('Show file names').check();
  await publishing.getByRole('img', { name: first }).click();
  const viewer = other.getByRole('dialog', { name: 'Viewer' });
  await click('Include', viewer);
  await other.keyboard.press('Delete');
  expect(await viewer.getByRole('button', { name: /Remove|Menu|More like/ }).count()).toBe(0);
  await other.goBack();
  await publishing.getByText('2 photos will go out. 1 left out.').waitFor();
  await downloadSite(other);
  await publishing.getByText('Sent huetrail-site.zip to your downloads: 2 photos').waitFor();

  await other.reload();
  await waitForPhotos(other, 3);
  await addPhotos(other, [paths[10]]);
  await openPublish(other);
  await publishing.getByText('1 new photo since this site was made').waitFor();
  expect(await other.getByLabel('Title').inputValue()).toBe('Summer');
  expect(await namesOut()).toEqual([photos[8].name, photos[9].name]);
  await publishing.getByLabel(`Include ${late}`).check();
  expect(await namesOut()).toEqual([photos[8].name, photos[9].name, late]);
  await other.close();
});

test('a site has every member of a stack, under no name from a left-out folder', async () => {
  const roll = join(folder.path, 'Roll');
  const original = readFileSync(
    filesUnder(join(import.meta.dirname, '../../docs')).find((path) => path.endsWith('.jpg')),
  );
  writeFile(join(roll, 'Shared/beach.jpg'), original);
  for (const place of ['A', 'Z']) writeFile(join(roll, `Hidden/${place}/Secret ${place}.jpg`), original);
  writeFile(
    join(roll, 'Shared/small.jpg'),
    await sharp(original).resize(700).jpeg({ quality: 60 }).toBuffer(),
  );
  const other = await newApp();
  await drop(other, [roll]);
  await waitForPhotos(other, 2);
  await expect.poll(() => tileNames(other.getByRole('region', { name: 'Photos' }))).toHaveLength(1);
  await press(other, 'Library');
  await click('Folders in Roll', other);
  await click('Leave out Hidden', other);
  await other.getByText('1 folder left out').first().waitFor();
  await click('Close', other);
  const publishing = await openPublish(other);
  await expect.poll(async () => (await tileNames(publishing)).sort()).toEqual(['beach.jpg', 'small.jpg']);
  await other.getByLabel('Show file names').check();
  await publishing.getByText('2 photos stay out').waitFor();
  await click('Include anyway', other);
  await other.getByLabel('Picture size').selectOption('480');
  const site = await siteFrom(other);
  expect((await indexOf(site)).map(({ locations }) => locations[0].path).sort()).toEqual([
    'beach.jpg',
    'small.jpg',
  ]);
  expect(leaksOf(site, ['Secret'])).toEqual([]);
  await other.close();
});

test('a photo that is removed in another tab while the dialog is open does not go out', async () => {
  await openPublish(page);
  const tab = await openApp(await page.context().newPage(), app.url);
  await tab
    .getByRole('region', { name: 'Photos' })
    .getByRole('img', { name: photos[SHOWN - 1].name })
    .click();
  await tab.getByRole('button', { name: 'More like this' }).waitFor();
  await tab.keyboard.press('Delete');
  await dialog.getByText(`${SHOWN - 1} photos will go out.`).waitFor();
  await tab.close();
  expect(await indexOf(await siteFrom(page))).toHaveLength(SHOWN - 1);
});

test.skipIf(!hasShared)(
  'real camera files go out at the size chosen, with none of their metadata',
  async () => {
    const files = filesUnder(shared('camera'));
    const other = await newApp();
    await addPhotos(other, files);
    const facts = (await storedPhotos(other)).flatMap(({ id, camera, taken }) => {
      const day = taken.slice(0, 10);
      return [id.slice(0, 8), camera, day, day.replaceAll('-', ':')];
    });
    const names = files.map((path) => basename(path, '.jpg'));
    await openPublish(other);
    await other.getByLabel('Picture size').selectOption('640');
    for (const kind of ['Interactive gallery', 'Plain pages']) {
      const site = await siteFrom(other, kind);
      expect(leaksOf(site, [...facts, ...names, ...METADATA, 'iPhone 6', 'NIKON', 'Canon EOS'])).toEqual([]);
      expect(jpegsOf(site).map(jpegParts)).toEqual(Array(2 * files.length).fill(BARE_JPEG));
      const sizes = await Promise.all(jpegsOf(site).map((bytes) => sharp(bytes).metadata()));
      expect(sizes.filter(({ width, height }) => Math.max(width, height) === 640)).toHaveLength(files.length);
      expect(brokenLinks(site)).toEqual([]);
      if (kind === 'Plain pages') expect(await malformedPages(browser, site)).toEqual([]);
    }
    await other.close();
  },
);
