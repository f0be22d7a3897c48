// A library of 10,000 photos beside one of 100,000, in Chromium with storage on disk.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { markdownTable } from '../../scripts/markdown-table.ts';
import { formatNumber } from '../../web/base/wording.ts';
import { drop, serve } from '../support/browser.ts';
import { timeImport } from '../support/importing.ts';
import { scratch } from '../support/scenes.ts';
import { hasShared } from '../support/shared.ts';
import { launchUnwatched, memoryOf } from './chromium.ts';
import { writeBackups, writeCameraFolder, writeVariedFolders } from './scale/collections.ts';
import { probe } from './scale/probe.ts';

const SIZES = [10_000, 100_000];
const OPENINGS = 5;
const CLICKS = { [SIZES[0]]: 200, [SIZES[1]]: 1000 };
const BARE_RUNS = 40;
const IMPORTS = { rounds: 3, photos: 500 };
const CAMERA_FILES = 240;
const PATIENCE_MS = 600_000;

if (!hasShared) {
  console.log('Skipped: this needs ../shared/photos and ../shared/camera.');
  process.exit();
}

const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
const files = scratch();
const site = await serve();

/** Starts the browser anew, as a user who comes back does. */
async function inBrowser(profile, work) {
  const browser = await launchUnwatched(join(files.path, `profile ${profile}`));
  try {
    // The browser's own start-up is not the app's.
    await new Promise((resolve) => setTimeout(resolve, 1000));
    const [page] = await browser.pages();
    page.setDefaultTimeout(PATIENCE_MS);
    // The runner's transform wraps named functions in a helper that the page lacks.
    await page.evaluateOnNewDocument(`globalThis.__name = (value) => value; (${probe})();`);
    await page.goto(site.url);
    return await work(page);
  } finally {
    await browser.close();
  }
}

async function settledMemory(page) {
  await (await page.createCDPSession()).send('HeapProfiler.collectGarbage');
  return memoryOf(await page.browser().target().createCDPSession());
}

const waitForText = (page, text) =>
  page.waitForFunction((wanted) => document.body.textContent.includes(wanted), { polling: 200 }, text);

async function seconds(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

const results = new Map(SIZES.map((size) => [size, {}]));
const note = (size, figures) => Object.assign(results.get(size), figures);

async function restore(size, backup) {
  await inBrowser(size, async (page) => {
    await page.locator('::-p-aria(Library[role="button"])').click();
    await (await page.waitForSelector('dialog input[type=file]')).uploadFile(backup);
    const restoring = await seconds(() => waitForText(page, 'Restored'));
    const { usage } = await page.evaluate('navigator.storage.estimate()');
    note(size, { 'restore a backup, s': restoring, 'storage used, MB': usage / 1e6 });
  });
  rmSync(backup);
}

async function open(size) {
  const times = [];
  for (let run = 0; run < OPENINGS; run++)
    times.push(await inBrowser(size, (page) => page.evaluate('probe.opened')));
  note(size, {
    'open to painted page, median, ms': percentile(times, 0.5),
    'open, slowest, ms': Math.max(...times),
  });
}

async function browse(size, page) {
  await page.evaluate('probe.opened');
  const clicks = [];
  const memory = [];
  for (let fifth = 0; fifth < 5; fifth++) {
    clicks.push(...(await page.evaluate(`probe.click(${CLICKS[size] / 5})`)));
    if (process.platform === 'linux') memory.push(await settledMemory(page));
  }
  const [laidOut, painted] = ['laidOut', 'painted'].map((stage) => clicks.map((click) => click[stage]));
  const bare = await page.evaluate(`probe.bare(${BARE_RUNS})`);
  const { frames, jump } = await page.evaluate(`probe.scroll(${size})`);
  note(size, {
    clicks: clicks.length,
    'click to page with tiles in their mean colours, 95th percentile, ms': percentile(laidOut, 0.95),
    'click to page with every thumbnail, median, ms': percentile(painted, 0.5),
    'click to page with every thumbnail, 95th percentile, ms': percentile(painted, 0.95),
    'the same thumbnails as bare images, median, ms': percentile(bare, 0.5),
    'scrolling, frame interval, median, ms': percentile(frames, 0.5),
    'scrolling, frame interval, 95th percentile, ms': percentile(frames, 0.95),
    'jump to the last photo, ms': jump,
    ...(memory.length > 0 && {
      'memory of the tab after a fifth of the clicks, MB': memory[0].tab,
      'memory of the tab after three fifths, MB': memory[2].tab,
      'memory of the tab after all clicks, MB': memory[4].tab,
      'memory of all browser processes, MB': memory[4].browser,
    }),
  });
}

/** The two libraries take turns, so that a busy spell of the machine hits both. */
async function importInto(folders) {
  const times = new Map(SIZES.map((size) => [size, []]));
  for (const [round, folder] of folders.entries()) {
    for (const size of SIZES) {
      await inBrowser(size, async (page) => {
        await page.evaluate('probe.opened');
        times.get(size).push((await timeImport(page, () => drop(page, [folder]))) / IMPORTS.photos);
        await waitForText(page, `${formatNumber(size + (round + 1) * IMPORTS.photos)} photos`);
      });
    }
  }
  for (const size of SIZES)
    note(size, { 'import per small photo, median, ms': percentile(times.get(size), 0.5) });
}

async function recognise(size, folder, page) {
  await page.evaluate('probe.opened');
  const first = await timeImport(page, () => drop(page, [folder]));
  const again = [];
  while (again.length < 3) again.push(await timeImport(page, () => drop(page, [folder])));
  note(size, {
    'import per camera file, ms': first / CAMERA_FILES,
    'the same folder again, times faster': first / percentile(again, 0.5),
  });
}

try {
  console.log(
    'The shared photos, and nine variations of each by crop, flip and tint, with made-up dates and folders.',
  );
  const backups = await writeBackups(files.path, SIZES);
  for (const [index, size] of SIZES.entries()) {
    await restore(size, backups[index]);
    await open(size);
    await inBrowser(size, (page) => browse(size, page));
  }
  await importInto(await writeVariedFolders(files.path, IMPORTS));
  const camera = writeCameraFolder(files.path, CAMERA_FILES);
  for (const size of SIZES) await inBrowser(size, (page) => recognise(size, camera, page));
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
