import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import {
  accessibilityViolations,
  dist,
  drop,
  launchChromium,
  serve,
  waitForPhotos,
} from '../support/browser.ts';
import { seeded } from '../support/random.ts';
import { scratch, writeFile, writeScenes } from '../support/scenes.ts';
import {
  browserForTest,
  button,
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
await writeScenes(trip, 30, { pathOf: ({ name }, index) => `Day ${index % 3}/${name}` });
await writeScenes(other, 20, { seed: 2 });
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

async function saveTwoAsAlbum(page, name) {
  for (const index of [0, 1])
    await page
      .getByRole('checkbox', { name: /^Select / })
      .nth(index)
      .check({ force: true });
  await button(page, '2 selected').click();
  await page.getByLabel('Album name').fill(name);
  await button(page, 'Save as album').click();
  await sees(page, 'has 2 photos');
  await page.keyboard.press('Escape');
}

test('a reload returns to the same page, with the selection and the albums', async () => {
  const page = await withTrip(await privateWindow());
  await saveTwoAsAlbum(page, '<b>Best</b> 🌄');
  const top = await paintedNames(page);
  await button(page, `More like ${top[5]}`).click({ force: true });
  await expect.poll(() => paintedNames(page)).not.toEqual(top);
  const [address, names] = [page.url(), await paintedNames(page)];

  await page.reload();
  expect([page.url(), await paintedNames(page)]).toEqual([address, names]);
  await button(page, 'Clear the selection').click();
  await button(page, 'Library').click();
  await button(page, 'Folders in Trip').click();
  await page.getByText('Key rule').click();
  await button(page, 'Clear the library…').click();
  expect(await accessibilityViolations(page)).toEqual([]);
  await button(page, 'Open <b>Best</b> 🌄').click();
  await page.getByRole('dialog', { name: '2 photos selected' }).waitFor();
});

test('a browser killed at seeded points of an import keeps what it showed, and does only the rest', async () => {
  const random = seeded(7);
  const profile = scratchForTest();
  let shown = 0;
  let kept = [];
  for (let life = 0; life < 4; life++) {
    const browser = await browserForTest(profile, { serviceWorkers: 'block' });
    const page = await visit(browser, site.url);
    const count = await shownCount(page);
    const photos = await storedPhotos(page);
    expect(count).toBeGreaterThanOrEqual(shown);
    expect(count).toBeLessThan(MANY);
    expect(photos.slice(0, kept.length)).toEqual(kept);
    expect([photos.length, (await storedRecords(page)).thumbnails.length]).toEqual([count, count]);
    kept = photos;

    const { processInfo } = await (await browser.browser().newBrowserCDPSession()).send(
      'SystemInfo.getProcessInfo',
    );
    await drop(page, [many]);
    if (life === 3) {
      await waitForPhotos(page, MANY);
      await sees(page, `${count} photos already in the library`);
      expect(new Set((await storedPhotos(page)).flatMap(({ paths }) => paths)).size).toBe(MANY);
      return;
    }
    const grown = await page.waitForFunction(
      (least) => Number.parseInt(document.querySelector('header [role=status]').textContent, 10) >= least,
      count + 1 + random.below(30),
    );
    await grown.dispose();
    await new Promise((resolve) => setTimeout(resolve, random.below(40)));
    shown = await shownCount(page);
    process.kill(processInfo.find(({ type }) => type === 'browser').id, 'SIGKILL');
    await browser.close();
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

  await button(tabs[0], 'Library').click();
  await button(tabs[0], 'Clear the library…').click();
  await button(tabs[0], 'Yes, clear it').click();
  for (const tab of tabs) await waitForPhotos(tab, 0);
  await sees(tabs[0], 'The library is empty');
  expect(await tabs[1].evaluate('indexedDB.databases()')).toEqual([
    { name: 'huetrail /another/', version: 1 },
  ]);
  await drop(tabs[1], [trip]);
  await waitForPhotos(tabs[0], 30);
  expect(await storedPhotos(neighbour)).toHaveLength(20);
});

test('a full quota stops the import, keeps what is there, and lets the library be cleared', async () => {
  const browser = await browserForTest(undefined, { serviceWorkers: 'block' });
  const page = await browser.newPage();
  // Set before the first write, since Chromium goes by the room that it saw then for half a minute.
  const session = await browser.newCDPSession(page);
  await session.send('Storage.overrideQuotaForOrigin', { origin: site.origin, quotaSize: 600_000 });
  await page.goto(site.url);
  await waitForPhotos(page, 0);
  await drop(page, [many]);
  await sees(page, /The import stopped.*storage is full/);
  const count = await shownCount(page);
  expect(count).toBeGreaterThan(0);

  await page.reload();
  await waitForPhotos(page, count);
  expect(await storedPhotos(page)).toHaveLength(count);
  await button(page, 'Library').click();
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
  await button(page, 'Library').click();
  await page.getByText('Key rule').click();
  await page.getByLabel('Low threshold').fill('0.05');
  await page.getByLabel('High threshold').fill('0.1');
  await button(page, 'Rebuild').click();
  await sees(page, 'Rebuilt the keys of 30 photos');
  expect(await storedPhotos(page)).not.toEqual(before);
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Back up').click()]);
  expect(download.suggestedFilename()).toMatch(/^Library \d{4}-\d\d-\d\d\.huetrail$/);
  const backup = await download.path();

  const away = await visit(await privateWindow(), site.url, 0);
  await button(away, 'Library').click();
  const cut = writeFile(join(files.path, 'cut.huetrail'), readFileSync(backup).subarray(0, 9000));
  await away.getByLabel('Restore a backup').setInputFiles(cut);
  await sees(away, 'This backup is damaged');
  expect(Object.values(await storedRecords(away)).flat()).toEqual([]);
  await away.getByLabel('Restore a backup').setInputFiles(backup);
  await sees(away, 'Restored 30 photos');
  await button(away, 'Open Best').waitFor();
  expect(await storedPhotos(away)).toEqual(await storedPhotos(page));
  expect(await paintedNames(away)).toEqual(await paintedNames(page));
});

test('a removed folder comes back with Undo, and otherwise leaves nothing', async () => {
  const page = await withTrip(await privateWindow());
  const before = await storedPhotos(page);
  await button(page, 'Library').click();
  await button(page, 'Folders in Trip').click();
  await button(page, 'Remove Day 1').click();
  await waitForPhotos(page, 20);
  await page.keyboard.press('Escape');
  await visit(page.context(), site.url, 20);
  await button(page, 'Undo').click();
  await waitForPhotos(page, 30);
  expect(await storedPhotos(page)).toEqual(before);

  await page.clock.install();
  await button(page, 'Library').click();
  await button(page, 'Remove Trip').click();
  await button(page, 'Undo').waitFor();
  await page.clock.fastForward(20_000);
  await expect
    .poll(async () => JSON.stringify(await storedRecords(page)))
    .not.toMatch(/Trip|[0-9a-f]{32}|"handles":\[\[/);
});

test.each([
  [
    'refuses storage',
    'gives Huetrail no storage',
    () => Object.defineProperty(window, 'indexedDB', { value: undefined }),
  ],
  [
    'holds a newer library',
    'made by a newer Huetrail',
    () => void indexedDB.open(`huetrail ${location.pathname}`, 2),
  ],
])('where the browser %s, the app works for the visit and says so', async (_, warning, prepare) => {
  const browser = await privateWindow();
  await browser.addInitScript(prepare);
  const page = await withTrip(browser);
  await sees(page, warning);
  await paintedNames(page);
  await page.reload();
  await waitForPhotos(page, 0);
});
