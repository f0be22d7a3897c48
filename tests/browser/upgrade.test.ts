import { afterAll, expect, onTestFinished, test } from 'vitest';
import { launchChromium, press, serve, waitForPhotos } from '../support/browser.ts';
import {
  browserForTest,
  button,
  killerOf,
  paintedNames,
  scratchForTest,
  sees,
  storedPhotos,
  storedRecords,
  visit,
} from '../support/stored.ts';
import { fixture, layOut } from '../support/stored-fixtures.ts';

const PHOTOS = 523;
const NAME = 'huetrail /some/repo/';
const dump = fixture('library-v1-large.json.gz').toString();
const site = await serve();
const chromium = await launchChromium();

afterAll(async () => {
  await chromium.close();
  site.close();
});

async function privateWindow() {
  const context = await chromium.newContext({ serviceWorkers: 'block' });
  onTestFinished(() => context.close());
  return context;
}

/** A tab of the same origin that holds the library open, as `connection`. */
async function oldTab(browser, { version = 1, change = (text) => text } = {}) {
  const page = await visit(browser, `${site.url}licences.txt`);
  const connection = await page.evaluateHandle(layOut, { name: NAME, version, dump: change(dump) });
  return { page, letGo: () => connection.evaluate((database) => database.close()) };
}

async function expectNotEmpty(page) {
  expect(await page.getByText(/^0 photos/).count()).toBe(0);
  expect(await page.getByLabel('Add photos').count()).toBe(0);
}

test('a library of the first release waits for a tab that holds it, and then opens whole', async () => {
  const browser = await privateWindow();
  const old = await oldTab(browser);
  const page = await visit(browser, site.url);
  await sees(page, 'Close Huetrail’s other tabs');
  await expectNotEmpty(page);
  await old.page.close();
  await waitForPhotos(page, PHOTOS);
  await paintedNames(page);
  await sees(page, '1 folder left out');
  await button(page, '4 selected').waitFor();
  await page.getByRole('link', { name: 'Albums', exact: true }).click();
  await sees(page, 'Zażółć <b>🌄');
  await press(page, 'Library');
  for (const folder of ['Pictures', 'DCIM', 'DCIM (2)']) await button(page, `Rescan ${folder}`).waitFor();
});

test('a browser killed in the middle of the upgrade loses nothing', async () => {
  const profile = scratchForTest();
  const doomed = await browserForTest(profile, { serviceWorkers: 'block' });
  await (await oldTab(doomed)).letGo();
  const kill = await killerOf(doomed);
  // The worker stops for good once the old albums and selection are deleted, and before the new are written.
  const halt = `const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...record) {
      if (this.name === 'log') return;
      const request = put.apply(this, record);
      request.onsuccess = () => { console.log('halted'); for (;;); };
      return request;
    };`;
  await doomed.route(/library\.worker/, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: `{${halt}}\n${await response.text()}` });
  });
  const dying = await doomed.newPage();
  await Promise.all([
    dying.waitForEvent('console', (line) => line.text() === 'halted'),
    dying.goto(site.url),
  ]);
  await kill();

  const browser = await browserForTest(profile, { serviceWorkers: 'block' });
  const page = await visit(browser, site.url, PHOTOS);
  await button(page, '4 selected').waitFor();
  expect(await storedPhotos(page)).toHaveLength(PHOTOS);
});

test.each([
  ['from a newer release', { version: 99 }, 'made by a newer Huetrail'],
  [
    'with a damaged chunk',
    { change: (text) => text.replace('"photos":"[', '"photos":"') },
    'could not be opened',
  ],
])('a library %s says so, does not look empty and is left as it is', async (_, options, warning) => {
  const browser = await privateWindow();
  await (await oldTab(browser, options)).letGo();
  const page = await visit(browser, site.url);
  await sees(page, warning);
  await expectNotEmpty(page);
  const { chunks, thumbnails } = await storedRecords(page);
  expect([chunks.length, thumbnails.length]).toEqual([3, 528]);
});
