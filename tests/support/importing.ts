// Importing through the built app, on a page of Playwright's or of Puppeteer's.
import { setTimeout } from 'node:timers/promises';
import { nameOf } from '../../web/catalogue/photo.ts';
import { entriesIn } from './catalogue.ts';

const INPUT = 'input[type=file][multiple]';

export async function openApp(page, url) {
  await page.goto(url);
  await page.waitForSelector(INPUT, { state: 'attached' });
  return page;
}

/** Calls `start`, which must begin an import, and resolves to the milliseconds until that has ended. */
export async function timeImport(page, start) {
  await page.evaluate(`{
    window.importTook = undefined;
    let began;
    for (const type of ['change', 'drop', 'paste'])
      addEventListener(type, () => { began ??= performance.now(); }, { capture: true, once: true });
    let seen = false;
    const observer = new MutationObserver(() => {
      const runs = document.querySelector('progress[aria-label="Adding photos"]') !== null;
      if (seen && !runs) {
        window.importTook = performance.now() - (began ?? 0);
        observer.disconnect();
      }
      seen ||= runs;
    });
    observer.observe(document.body, { childList: true, subtree: true });
  }`);
  await start();
  // Polled from here, since the two drivers differ on how a page is waited for.
  for (const deadline = Date.now() + 600_000; Date.now() < deadline; await setTimeout(50)) {
    const took = await page.evaluate('window.importTook');
    if (took) return took;
  }
  throw new Error('The import did not end, or never began.');
}

/** Chooses files with "Add photos" and waits for the import. */
export const addPhotos = (page, paths) =>
  timeImport(page, async () => {
    const input = await page.$(INPUT);
    await (input.setInputFiles ? input.setInputFiles(paths) : input.uploadFile(...paths));
  });

/** The stored photos in filing order, recently removed ones too, each with its `name`, `description` and `key`. */
export async function storedPhotos(page) {
  const segments = await page.evaluate(`new Promise((resolve) => {
    indexedDB.open('huetrail ' + location.pathname).onsuccess = ({ target: { result: database } }) => {
      database.transaction('log').objectStore('log').getAll().onsuccess = ({ target: { result } }) => {
        database.close();
        const base64Of = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
        resolve(result.filter(({ name }) => name === 'photos').map(({ segment, bytes }) => [segment, base64Of(bytes)]));
      };
    };
  })`);
  return (await entriesIn(segments)).map(({ photo, ...records }) => ({
    ...photo,
    name: nameOf(photo),
    ...records,
  }));
}

/** The causes under "Skipped", by path. */
export const skippedFiles = (page) =>
  page.evaluate(`Object.fromEntries([...document.querySelectorAll('[aria-label=Skipped] li')]
    .map((item) => [item.firstElementChild.textContent, item.lastElementChild.textContent]))`);
