// What a visitor sees of each kind of site, published with every opt-in and the worst of names.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, afterEach, describe, expect, test } from 'vitest';
import { INDEX_PATH } from '../../web/site/gallery-format.ts';
import { accessibilityViolations, desktop, dist, launchChromium, phone, serve } from '../support/browser.ts';
import { addPhotos, openApp, storedPhotos } from '../support/importing.ts';
import { HOSTILE_NAMES, METADATA, writePrivatePhotos } from '../support/private-photos.ts';
import { scratch } from '../support/scenes.ts';
import {
  brokenLinks,
  downloadSite,
  leaksOf,
  malformedPages,
  openPublish,
  pagesOf,
  readSite,
  writeSite,
} from '../support/site.ts';

const COUNT = 24;
const TITLE = `</title><script>alert("$&")</script> Tom & 'Åsa' ]]> 😀`;
/** Below the app, so that the gallery shares its origin and lies within its service worker's scope. */
const GALLERY = '/app/some%20folder/gallery/';

const folder = scratch();
const photos = await writePrivatePhotos(folder.path, COUNT, 0);
const host = await serve({ [GALLERY]: join(folder.path, 'gallery'), '/app/': dist });
const browser = await launchChromium();
const context = await browser.newContext({ viewport: desktop });
const complaints = [];

function watched(page) {
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
  page.on('dialog', (dialog) => complaints.push(dialog.message()) && dialog.dismiss());
  return page;
}

const app = await openApp(watched(await context.newPage()), `${host.origin}/app/`);
const paths = photos.map(({ path }) => path);
await addPhotos(app, paths);
await openPublish(app);
await app.getByLabel('Title').fill(TITLE);
await app.getByLabel('Show file names').check();
await app.getByLabel('Show dates').check();
const gallery = await readSite(await downloadSite(app));
await app.getByRole('button', { name: 'Back' }).click();
await app.getByRole('radio', { name: 'Plain pages' }).check();
const plain = await readSite(await downloadSite(app));
writeSite(gallery, join(folder.path, 'gallery'));
const plainUrl = pathToFileURL(join(writeSite(plain, join(folder.path, 'plain #1')), 'index.html')).href;

afterEach(() => expect(complaints.splice(0)).toEqual([]));

afterAll(async () => {
  await browser.close();
  host.close();
  folder.remove();
});

const region = (page, name) => page.getByRole('region', { name, exact: true });
const namesOn = (page) =>
  region(page, 'Photos')
    .locator('img')
    .evaluateAll((images) => images.map(({ alt }) => alt));
const unloaded = (page) =>
  region(page, 'Photos')
    .locator('img')
    .evaluateAll((images) => images.filter((image) => !image.naturalWidth).map(({ src }) => src));

async function expectFitForAll(page) {
  for (const viewport of [phone, desktop]) {
    await page.setViewportSize(viewport);
    expect(await accessibilityViolations(page)).toEqual([]);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(viewport.width);
  }
}

test('names and dates bring no folder, camera or position with them', () => {
  for (const site of [gallery, plain]) {
    expect(leaksOf(site, METADATA)).toEqual([]);
    for (const fact of ['Privatename', '2019-04-23']) expect(leaksOf(site, [fact])).not.toEqual([]);
  }
});

describe('the gallery', () => {
  test('steers, paints and zooms from its own folder, beside a library that it leaves alone', async () => {
    const library = await storedPhotos(app);
    const page = watched(await context.newPage());
    const requests = [];
    page.on('request', (request) => requests.push(request.url()));
    await page.goto(host.origin + GALLERY);
    await expect.poll(() => namesOn(page)).toEqual(expect.arrayContaining(HOSTILE_NAMES));
    await expect.poll(() => unloaded(page)).toEqual([]);
    expect([await page.title(), await page.getByRole('heading', { level: 1 }).textContent()]).toEqual([
      TITLE,
      TITLE,
    ]);
    expect(await page.getByRole('button', { name: /Publish|Library|Select/ }).count()).toBe(0);
    expect(requests.filter((url) => /index\.bin|\.wasm|\/[\da-f]{8}\.jpg/.test(url))).toEqual([]);
    await expectFitForAll(page);

    const { name } = photos[0];
    await region(page, 'Photos').getByRole('img', { name }).click();
    const viewer = page.getByRole('dialog', { name: 'Viewer' });
    await viewer.getByRole('heading', { name }).waitFor();
    await viewer.getByText('23 April 2019').waitFor();
    await viewer.locator('img[src^="blob:"]').first().waitFor();
    await viewer.getByRole('button', { name: 'More like this' }).click();
    await page.getByRole('button', { name: `Remove pick ${name}` }).waitFor();
    await page.reload();
    await page.getByRole('button', { name: `Remove pick ${name}` }).waitFor();

    await page.getByRole('button', { name: 'Start over' }).click();
    await page.getByRole('button', { name: 'Paint' }).click();
    await page.getByRole('button', { name: /^(any )?yellow,/i }).click();
    const yellow = photos.filter(({ top }) => top === 'yellow').map(({ name }) => name);
    await expect
      .poll(async () => (await namesOn(page)).slice(0, yellow.length).sort())
      .toEqual(yellow.sort());

    await page.getByRole('button', { name: 'Start over' }).click();
    await page.getByLabel('Search by file name').fill('onerror');
    await expect.poll(() => namesOn(page)).toEqual([HOSTILE_NAMES[0]]);

    expect(requests.filter((url) => !url.startsWith(host.origin + GALLERY) && !/^blob:/.test(url))).toEqual(
      [],
    );
    expect(await storedPhotos(app)).toEqual(library);
    await page.close();
  });

  test('stores nothing, and gets over an index that failed to arrive', async () => {
    const page = await browser.newPage({ viewport: desktop });
    await page.route(`**/${INDEX_PATH}`, (route) => route.abort());
    await page.goto(host.origin + GALLERY);
    const narrower = region(page, 'Narrower').getByRole('link').first();
    const count = await narrower.locator('b').textContent();
    await narrower.click();
    await page.getByText('The gallery could not be loaded').waitFor();
    await page.unrouteAll();
    await narrower.click();
    await page.getByText(`${count} photos here`).waitFor();
    const stored = await page.evaluate(async () => [
      ...(await indexedDB.databases()),
      ...(await caches.keys()),
      ...(await navigator.serviceWorker.getRegistrations()),
      ...Object.keys({ ...localStorage, ...sessionStorage }),
      ...document.cookie,
    ]);
    expect(stored).toEqual([]);
    await page.close();
  });
});

describe('plain pages', () => {
  test('are well-formed XHTML with no script and no broken link', async () => {
    expect(pagesOf(plain).length).toBeGreaterThan(COUNT);
    expect(await malformedPages(browser, plain)).toEqual([]);
    expect(await malformedPages(browser, gallery)).toEqual(['index.html']);
    expect(brokenLinks(plain)).toEqual([]);
    expect(leaksOf(plain, ['<script', '<img src=x'])).toEqual([]);
  });

  test('lead from a disk down to a photo and up again', async () => {
    const page = await context.newPage();
    await page.goto(plainUrl);
    expect([await page.title(), await page.getByRole('heading', { level: 1 }).textContent()]).toEqual([
      TITLE,
      TITLE,
    ]);
    const asWritten = HOSTILE_NAMES.map((name) => name.replace('\u0007', '\uFFFD'));
    expect(await namesOn(page)).toEqual(expect.arrayContaining(asWritten));

    const follow = async (name) => {
      const link = region(page, name).getByRole('link').first();
      const count = await link.locator('b').textContent();
      await link.click();
      await page.locator('header p', { hasText: new RegExp(`^${count} photos?$`) }).waitFor();
    };
    await follow('Narrower');
    await expectFitForAll(page);
    const tops = await Promise.all(
      ['Broader', 'Photos', 'Narrower'].map(async (name) => (await region(page, name).boundingBox()).y),
    );
    expect(tops).toEqual(tops.toSorted((a, b) => a - b));
    while (await region(page, 'Narrower').isVisible()) await follow('Narrower');
    await expect.poll(() => unloaded(page)).toEqual([]);
    await region(page, 'Photos').getByRole('link').first().click();
    await page.waitForURL(/\/photos\/.\/[\da-f]{8}\.jpg$/);
    await page.goBack();
    while (await region(page, 'Broader').isVisible()) await follow('Broader');
    expect(page.url()).toBe(plainUrl);
    await page.close();
  });
});
