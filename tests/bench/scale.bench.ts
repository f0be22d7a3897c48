// Whether adding photos slows down as a library grows: 10,000 beside 100,000, in Chromium with storage on disk.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { markdownTable } from '../../scripts/markdown-table.ts';
import { formatNumber } from '../../web/base/wording.ts';
import { drop } from '../support/browser.ts';
import { timeImport } from '../support/importing.ts';
import { scratch } from '../support/scenes.ts';
import { hasShared } from '../support/shared.ts';
import { writeCameraFolder, writeVariedFolders } from './scale/collections.ts';
import { inBrowser, profileWith, serveBuilds, waitFor } from './scale/libraries.ts';

const SIZES = [10_000, 100_000];
const IMPORTS = { rounds: 3, photos: 500 };
const CAMERA_FILES = 240;

if (!hasShared) {
  console.log('Skipped: this needs ../shared/photos and ../shared/camera.');
  process.exit();
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const files = scratch();
const site = await serveBuilds();
const results = new Map(SIZES.map((size) => [size, {}]));

const inLibrary = (size, work) =>
  inBrowser('current', join(files.path, String(size)), async (page) => {
    await page.evaluate('probe.opened');
    await waitFor(page, 'probe.isIdle()');
    await work(page, (folder) => timeImport(page, () => drop(page, [folder])));
  });

/** The two libraries take turns, so that a busy spell of the machine hits both. */
async function importInto(folders) {
  const times = new Map(SIZES.map((size) => [size, []]));
  for (const [round, folder] of folders.entries()) {
    for (const size of SIZES) {
      await inLibrary(size, async (page, add) => {
        times.get(size).push((await add(folder)) / IMPORTS.photos);
        const status = `${formatNumber(size + (round + 1) * IMPORTS.photos)} photos`;
        await waitFor(page, `document.body.textContent.includes('${status}')`);
      });
    }
  }
  for (const size of SIZES) results.get(size)['import per small photo, median, ms'] = median(times.get(size));
}

const recognise = (size, folder) =>
  inLibrary(size, async (_, add) => {
    const first = await add(folder);
    const again = [];
    while (again.length < 3) again.push(await add(folder));
    Object.assign(results.get(size), {
      'import per camera file, ms': first / CAMERA_FILES,
      'the same folder again, times faster': first / median(again),
    });
  });

try {
  for (const size of SIZES)
    cpSync(await profileWith('current', size), join(files.path, String(size)), { recursive: true });
  await importInto(await writeVariedFolders(files.path, IMPORTS));
  const camera = writeCameraFolder(files.path, CAMERA_FILES);
  for (const size of SIZES) await recognise(size, camera);
} finally {
  site.close();
  files.remove();
}

const [small, large] = results.values();
const rows = Object.keys(small).map((name) => [
  name,
  ...[small, large].map((figures) => formatNumber(figures[name])),
  (large[name] / small[name]).toFixed(2),
]);
console.log(markdownTable([['photos', ...SIZES.map(formatNumber), 'ratio'], ...rows]));
