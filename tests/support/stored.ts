// Looking at a library from outside the app, as a user or the browser's own tools would.
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { splitBytes } from '../../web/catalogue/entries.ts';
import { launchProfile, tileNames, waitForPhotos } from './browser.ts';
import { entriesIn } from './catalogue.ts';
import { scratch, writeFile } from './scenes.ts';

export const button = (page, name) => page.getByRole('button', { name, exact: true });
export const sees = (page, text) => page.getByText(text).first().waitFor();

export function scratchForTest() {
  const { path, remove } = scratch();
  onTestFinished(remove);
  return path;
}

/** A browser with storage on disk, closed when the test ends. Pass the same folder to restart it. */
export async function browserForTest(folder = scratchForTest(), options = {}) {
  const browser = await launchProfile(folder, options);
  onTestFinished(() => browser.close());
  return browser;
}

/** A profile whose user has answered "Allow on every visit", which nobody can click in a headless browser. */
export function trustingProfile() {
  const folder = scratchForTest();
  const settings = { profile: { default_content_setting_values: { file_system_read_guard: 1 } } };
  writeFile(join(folder, 'Default/Preferences'), JSON.stringify(settings));
  return folder;
}

export async function visit(browser, url, count = undefined) {
  const page = await browser.newPage();
  await page.goto(url);
  if (count !== undefined) await waitForPhotos(page, count);
  return page;
}

export async function shownCount(page) {
  const status = page.getByRole('status').filter({ hasText: /^[\d,]+ photo/ });
  return Number.parseInt((await status.textContent()).replaceAll(',', ''), 10);
}

/** The names of the tiles in view, once each has its picture. */
export async function paintedNames(page) {
  const photos = page.getByRole('region', { name: 'Photos', exact: true });
  await photos.locator('.grid[aria-busy=false] .tile').first().waitFor();
  return tileNames(photos);
}

/** As a crash would, with no time to finish anything. Ask for it beforehand: the browser may be busy by then. */
export async function killerOf(browser) {
  const session = await browser.browser().newBrowserCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  return () => {
    process.kill(processInfo.find(({ type }) => type === 'browser').id, 'SIGKILL');
    return browser.close();
  };
}

/** Every record of the page's database as `[key, value]`, by store, with bytes as `{ base64 }`. */
export async function storedRecords(page) {
  const text = await page.evaluate(async () => {
    const result = (request) =>
      new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
    const path = `huetrail ${location.pathname}`;
    // An empty library is on screen before its database is made, and opening that would make it.
    if (!(await indexedDB.databases()).some(({ name }) => name === path))
      return JSON.stringify({ log: [], thumbnails: [], packs: [] });
    const database = await result(indexedDB.open(path));
    const transaction = database.transaction(database.objectStoreNames);
    const records = {};
    for (const name of database.objectStoreNames) {
      const store = transaction.objectStore(name);
      const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll()].map(result));
      records[name] = keys.map((key, index) => [key, values[index]]);
    }
    database.close();
    for (const [, pack] of records.packs ?? []) pack.blob = new Uint8Array(await pack.blob.arrayBuffer());
    const base64Of = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
    return JSON.stringify(records, (_, value) =>
      value instanceof Uint8Array ? { base64: base64Of(value) } : value,
    );
  });
  return JSON.parse(text);
}

/** The stored photos in filing order, recently removed ones too, without the roots that differ by browser. Throws unless each is whole. */
export async function storedPhotos(page) {
  const { log, thumbnails, packs } = await storedRecords(page);
  const thumbnailOf = new Map(thumbnails.map(([[, id], value]) => [id, value.base64]));
  for (const [, { ids, sizes, blob }] of packs) {
    const pictures = splitBytes(Buffer.from(blob.base64, 'base64'), sizes);
    for (const [at, id] of ids.entries())
      if (thumbnailOf.has(id)) thumbnailOf.set(id, pictures[at].toString('base64'));
  }
  const segments = log.flatMap(([, { name, segment, bytes }]) =>
    name === 'photos' ? [[segment, bytes.base64]] : [],
  );
  const photos = (await entriesIn(segments)).map(
    ({ photo: { locations, added: _, ...photo }, description, key }) => ({
      ...photo,
      paths: locations.map(({ path }) => path),
      description: Buffer.from(description).toString('hex'),
      key: Buffer.from(key).toString('hex'),
      thumbnail: thumbnailOf.get(photo.id),
    }),
  );
  if (photos.some(({ thumbnail }) => !thumbnail)) throw new Error('A photo has no thumbnail.');
  return photos;
}
