import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import {
  accessibilityViolations,
  dist,
  drop,
  launchChromium,
  press,
  serve,
  tileNames,
  waitForPhotos,
} from '../support/browser.ts';
import { seeded } from '../support/random.ts';
import { scene, sceneList, scratch, writeFile, writeScenes } from '../support/scenes.ts';
import {
  browserForTest,
  button,
  killerOf,
  paintedNames,
  scratchForTest,
  sees,
  shownCount,
  storedPhotos,
  storedRecords,
  visit,
} from '../support/stored.ts';

const MANY = 400;
const files = scratch();
const [trip, other, many] = ['Trip', 'Other', 'Many'].map((name) => join(files.path, name));
// No two of these have the same colours, so none is stacked and a tile is one photo.
const distinct = new Map(sceneList(100).map((item) => [item.name.slice(4), item]));
for (const [index, item] of [...distinct.values()].slice(0, 50).entries()) {
  const folder = index < 30 ? join(trip, `Day ${index % 3}`) : other;
  writeFile(join(folder, item.name), await scene(item).jpeg().toBuffer());
}
await writeScenes(many, MANY, { seed: 3 });
const site = await serve({ '/some/repo/': dist, '/another/': dist });
const chromium = await launchChromium();

afterAll(async () => {
  await chromium.close();
  site.close();
  files.remove();
});

async function privateWindow() {
  const context = await chromium.newContext({ serviceWorkers: 'block' });
  onTestFinished(() => context.close());
  return context;
}

async function withTrip(browser) {
  const page = await visit(browser, site.url, 0);
  await drop(page, [trip]);
  await waitForPhotos(page, 30);
  return page;
}

async function tick(page, from, to) {
  const boxes = page.getByRole('checkbox', { name: /^Select / });
  for (let index = from; index < to; index++) await boxes.nth(index).check({ force: true });
}

async function saveTwoAsAlbum(page, name) {
  await tick(page, 0, 2);
  await button(page, 'Add to album').click();
  await page.getByRole('dialog').getByLabel('Album name').fill(name);
  await page.keyboard.press('Enter');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
}

async function expectAlbum(page, name, count) {
  await page.getByRole('link', { name: 'Albums', exact: true }).click();
  await page
    .getByRole('link')
    .filter({ hasText: name })
    .filter({ hasText: `${count} photo` })
    .waitFor();
  await page.getByRole('link', { name: 'Find', exact: true }).click();
}

async function removeSelected(page) {
  await button(page, 'Selection menu').click();
  await page.getByRole('button', { name: /^Remove/ }).click();
}

/** In the page: writes elsewhere until not a byte more is allowed. */
async function useUpRoom() {
  const settled = (target, success) =>
    new Promise((resolve) => {
      for (const type of [success, 'error', 'abort'])
        target.addEventListener(type, () => resolve(type === success));
    });
  const opening = indexedDB.open('filler');
  opening.onupgradeneeded = () => opening.result.createObjectStore('bytes', { autoIncrement: true });
  if (!(await settled(opening, 'success'))) return;
  for (let size = 1 << 18; size > 0; ) {
    const transaction = opening.result.transaction('bytes', 'readwrite');
    transaction.objectStore('bytes').put(new Uint8Array(size));
    if (!(await settled(transaction, 'complete'))) size >>= 3;
  }
}

async function showRemoved(page) {
  await press(page, 'Library');
  await button(page, 'Show recently removed').click();
  return page.getByRole('dialog', { name: 'Recently removed' });
}

test('a reload returns to the same page, with the selection and the albums', async () => {
  const page = await withTrip(await privateWindow());
  await saveTwoAsAlbum(page, '<b>Best</b> 🌄');
  await tick(page, 0, 3);
  const top = await paintedNames(page);
  await button(page, `More like ${top[5]}`).click({ force: true });
  await expect.poll(() => paintedNames(page)).not.toEqual(top);
  const [address, names] = [page.url(), await paintedNames(page)];

  await page.reload();
  expect(page.url()).toBe(address);
  await expect.poll(() => paintedNames(page)).toEqual(names);
  await button(page, '3 selected').waitFor();
  await expectAlbum(page, '<b>Best</b> 🌄', 2);
  await press(page, 'Library');
  await button(page, 'Folders in Trip').click();
  await page.getByText('Key rule').click();
  expect(await accessibilityViolations(page)).toEqual([]);
  await button(page, 'Clear the library…').dblclick();
  await button(page, 'Keep it').waitFor();
  expect([await accessibilityViolations(page), await shownCount(page)]).toEqual([[], 30]);
});

test('a browser killed at seeded points of an import keeps what it showed, and does only the rest', async () => {
  const random = seeded(7);
  const profile = scratchForTest();
  let shown = 0;
  let kept = [];
  for (let life = 0; life < 3; life++) {
    const browser = await browserForTest(profile, { serviceWorkers: 'block' });
    const page = await visit(browser, site.url);
    const count = await shownCount(page);
    const photos = await storedPhotos(page);
    expect(count).toBeGreaterThanOrEqual(shown);
    expect(count).toBeLessThan(MANY);
    expect(photos.slice(0, kept.length)).toEqual(kept);
    expect([photos.length, (await storedRecords(page)).thumbnails.length]).toEqual([count, count]);
    kept = photos;

    const kill = await killerOf(browser);
    await drop(page, [many]);
    if (life === 2) {
      await waitForPhotos(page, MANY);
      await sees(page, `Added ${MANY - count} photos`);
      expect(new Set((await storedPhotos(page)).flatMap(({ paths }) => paths)).size).toBe(MANY);
      return;
    }
    const grown = await page.waitForFunction(
      (least) => Number.parseInt(document.querySelector('.masthead [role=status]').textContent, 10) >= least,
      count + 1 + random.below(30),
    );
    await grown.dispose();
    await new Promise((resolve) => setTimeout(resolve, random.below(40)));
    shown = await shownCount(page);
    await kill();
  }
});

test('two tabs import at once and each sees all, while another deployment sees nothing', async () => {
  const browser = await privateWindow();
  const tabs = [await visit(browser, site.url, 0), await visit(browser, site.url, 0)];
  const neighbour = await visit(browser, `${site.origin}/another/`, 0);
  await Promise.all([drop(tabs[0], [trip, other]), drop(tabs[1], [other]), drop(neighbour, [other])]);
  for (const tab of tabs) await waitForPhotos(tab, 50);
  await waitForPhotos(neighbour, 20);
  expect(new Set((await storedPhotos(tabs[0])).map(({ id }) => id)).size).toBe(50);
  const firstTiles = async (tab) => (await paintedNames(tab)).slice(0, 30).join();
  await expect.poll(async () => new Set(await Promise.all(tabs.map(firstTiles))).size).toBe(1);

  await Promise.all([tick(tabs[0], 0, 10), tick(tabs[1], 10, 20)]);
  for (const tab of tabs) await button(tab, '20 selected').waitFor();

  await press(tabs[0], 'Library');
  await button(tabs[0], 'Clear the library…').click();
  await button(tabs[0], 'Yes, clear it').click();
  for (const tab of tabs) await waitForPhotos(tab, 0);
  await sees(tabs[0], 'The library is empty');
  expect(await tabs[1].evaluate('indexedDB.databases()')).toEqual([
    { name: 'huetrail /another/', version: 3 },
  ]);
  await drop(tabs[1], [trip]);
  await waitForPhotos(tabs[0], 30);
  expect(await storedPhotos(neighbour)).toHaveLength(20);
});

test('a full quota stops the import, keeps what is there, and lets photos be removed for good', async () => {
  const browser = await browserForTest(undefined, { serviceWorkers: 'block' });
  const page = await browser.newPage();
  // Set before the first write, since Chromium goes by the room that it saw then for half a minute.
  const session = await browser.newCDPSession(page);
  await session.send('Storage.overrideQuotaForOrigin', { origin: site.origin, quotaSize: 600_000 });
  await page.goto(site.url);
  await waitForPhotos(page, 0);
  await drop(page, [many]);
  await sees(page, /The import is incomplete.*storage is full/);
  const count = await shownCount(page);
  expect(count).toBeGreaterThan(0);

  await page.reload();
  await waitForPhotos(page, count);
  expect(await storedPhotos(page)).toHaveLength(count);
  await session.send('Storage.overrideQuotaForOrigin', { origin: site.origin, quotaSize: 1 });
  await page.evaluate(useUpRoom);
  await tick(page, 0, 1);
  await removeSelected(page);
  await button(page, 'Remove for good').click();
  await expect.poll(() => shownCount(page)).toBeLessThan(count);
  const left = await shownCount(page);
  await button(page, 'Selection menu').waitFor({ state: 'detached' });
  await page.reload();
  await waitForPhotos(page, left);
  expect((await storedRecords(page)).thumbnails).toHaveLength(left);

  await press(page, 'Library');
  await button(page, 'Clear the library…').click();
  await button(page, 'Yes, clear it').click();
  await sees(page, 'The library is empty');
  await page.reload();
  await waitForPhotos(page, 0);
});

test('a backup restores the same library in another browser, and a damaged one changes nothing', async () => {
  const page = await withTrip(await privateWindow());
  await saveTwoAsAlbum(page, 'Best');
  const before = await storedPhotos(page);
  await press(page, 'Library');
  await page.getByText('Key rule').click();
  await page.getByLabel('Low threshold').fill('0.05');
  await page.getByLabel('High threshold').fill('0.1');
  await button(page, 'Rebuild').click();
  await sees(page, 'Rebuilt the keys of 30 photos');
  expect(await storedPhotos(page)).not.toEqual(before);
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Back up').click()]);
  expect(download.suggestedFilename()).toMatch(/^Library \d{4}-\d\d-\d\d\.huetrail$/);
  await sees(page, /Sent .* to your downloads/);
  const backup = await download.path();

  const away = await visit(await privateWindow(), site.url, 0);
  await press(away, 'Library');
  const cut = writeFile(join(files.path, 'cut.huetrail'), readFileSync(backup).subarray(0, 9000));
  await away.getByLabel('Restore a backup').setInputFiles(cut);
  await sees(away, 'This backup is damaged');
  expect(Object.values(await storedRecords(away)).flat()).toEqual([]);
  await away.getByLabel('Restore a backup').setInputFiles(backup);
  await sees(away, 'Restored 30 photos');
  await away.keyboard.press('Escape');
  await expectAlbum(away, 'Best', 2);
  expect(await storedPhotos(away)).toEqual(await storedPhotos(page));
  await page.keyboard.press('Escape');
  await expect
    .poll(async () => (await paintedNames(away)).join() === (await paintedNames(page)).join())
    .toBe(true);
});

test('removed photos wait through another tab’s removal and a reload, and come back with their albums', async () => {
  const page = await withTrip(await privateWindow());
  await saveTwoAsAlbum(page, 'Best');
  await tick(page, 0, 2);
  const before = await storedPhotos(page);
  await press(page, 'Library');
  await button(page, 'Folders in Trip').click();
  await button(page, 'Remove Day 1').dblclick();
  await waitForPhotos(page, 20);
  const second = await visit(page.context(), site.url, 20);
  await press(second, 'Library');
  await button(second, 'Folders in Trip').click();
  await button(second, 'Remove Day 2').click();
  await waitForPhotos(page, 10);
  await button(page, 'Undo').click();
  await waitForPhotos(second, 20);

  await page.reload();
  const removed = await showRemoved(page);
  await expect.poll(() => tileNames(removed)).toHaveLength(10);
  expect(await accessibilityViolations(page)).toEqual([]);
  await button(page, 'Bring back all').dblclick();
  await waitForPhotos(second, 30);
  expect(await storedPhotos(page)).toEqual(before);
  await page.reload();
  await expectAlbum(page, 'Best', 2);
});

test('photos removed for good leave no picture or name, and adding their folder again does not bring them back', async () => {
  const page = await withTrip(await privateWindow());
  await tick(page, 0, 2);
  await removeSelected(page);
  const removed = await showRemoved(page);
  await removed.getByRole('checkbox').first().waitFor();
  const names = await tileNames(removed);
  await button(page, 'Remove all for good…').dblclick();
  await button(page, 'Yes, remove for good').click();
  await sees(page, 'Nothing here');
  const kept = await storedPhotos(page);
  expect((await storedRecords(page)).thumbnails).toHaveLength(30 - names.length);
  for (const name of names) expect(JSON.stringify(kept)).not.toContain(name);

  await page.reload();
  await waitForPhotos(page, kept.length);
  await drop(page, [trip, other]);
  await waitForPhotos(page, kept.length + 20);
});

test('where the browser refuses storage, the app works for the visit and says so', async () => {
  const browser = await privateWindow();
  await browser.addInitScript(() => Object.defineProperty(window, 'indexedDB', { value: undefined }));
  const page = await withTrip(browser);
  await sees(page, 'gives Huetrail no storage');
  await paintedNames(page);
  await page.reload();
  await waitForPhotos(page, 0);
});
