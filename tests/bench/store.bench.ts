// Restoring, opening, ticking, backing up and upgrading a large library, beside the first release.
// An argument sets the number of photos.
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { markdownTable } from '../../scripts/markdown-table.ts';
import { formatNumber } from '../../web/base/wording.ts';
import { dist, serve } from '../support/browser.ts';
import { scratch, writeFile } from '../support/scenes.ts';
import { hasShared } from '../support/shared.ts';
import { memoryOf } from './chromium.ts';
import { RELEASED, releasedBackup, releasedDist } from './released.ts';
import { forgetServiceWorker, inBrowser, PORT, waitFor } from './scale/libraries.ts';

const SIZE = Number(process.argv[2] ?? 100_000);
const OPENINGS = 5;
const TICKS = 21;
const SAMPLE_MS = 1000;

if (!hasShared) {
  console.log('Skipped: this needs ../shared/photos.');
  process.exit();
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const files = scratch();
const backup = await releasedBackup(SIZE);

/** How long the work takes, and the most memory that the tab with its workers has meanwhile. */
async function watched(name, page, work) {
  const session = await page.browser().target().createCDPSession();
  let [peak, isDone] = [0, false];
  const sampling = (async () => {
    for (; !isDone && process.platform === 'linux'; await setTimeout(SAMPLE_MS))
      peak = Math.max(peak, (await memoryOf(session)).tab);
  })();
  const start = performance.now();
  await work().finally(() => {
    isDone = true;
  });
  const seconds = (performance.now() - start) / 1000;
  await sampling;
  return { [`${name}, s`]: seconds, [`${name}, most memory of the tab, MB`]: peak };
}

const openLibraryDialog = (page) =>
  waitFor(page, `Boolean(probe.button('Back up') ?? probe.button('Library')?.click())`);

async function restore(page) {
  await openLibraryDialog(page);
  const input = await page.waitForSelector('dialog input[type=file]:not([webkitdirectory])');
  return watched('restore', page, async () => {
    await input.uploadFile(backup);
    await waitFor(page, `document.body.textContent.includes('Restored ${formatNumber(SIZE)}')`);
  });
}

async function backUp(page) {
  const downloadPath = join(files.path, 'downloads');
  writeFile(join(downloadPath, 'empty'), '');
  const session = await page.browser().target().createCDPSession();
  await session.send('Browser.setDownloadBehavior', { behavior: 'allow', downloadPath });
  // A large file is streamed through the service worker.
  await page.setBypassServiceWorker(false);
  await page.evaluate('navigator.serviceWorker.ready.then(() => {})');
  await openLibraryDialog(page);
  const figures = await watched('back up', page, async () => {
    await page.evaluate(`probe.button('Back up').click()`);
    while (!readdirSync(downloadPath).some((name) => name.endsWith('.huetrail'))) await setTimeout(200);
  });
  rmSync(downloadPath, { recursive: true });
  return figures;
}

/** From a click on a checkbox to the end of the next frame. */
async function timeTicks(count) {
  const times = [];
  for (let tick = 0; tick < count; tick++) {
    await new Promise((resolve) => globalThis.setTimeout(resolve, 150));
    await new Promise(requestAnimationFrame);
    await scheduler.postTask(() => {});
    const start = performance.now();
    document.querySelectorAll('[aria-label="Photos"] [type=checkbox]')[1].click();
    await new Promise(requestAnimationFrame);
    await scheduler.postTask(() => {}, { priority: 'user-blocking' });
    times.push(performance.now() - start);
  }
  return times;
}

async function tick(page) {
  await page.evaluate(`document.querySelector('[aria-label="Photos"] [type=checkbox]').click()`);
  const few = median(await page.evaluate(timeTicks, TICKS));
  await page.evaluate(`probe.button('Select all').click()`);
  await waitFor(page, `Boolean(probe.button('${formatNumber(SIZE)} selected'))`);
  await setTimeout(3000);
  const all = median(await page.evaluate(timeTicks, TICKS));
  return { 'a tick with one selected, median, ms': few, 'a tick with all selected, median, ms': all };
}

async function measure(build) {
  const inApp = (work) => inBrowser(build, join(files.path, build), work);
  const onceOpen = (work) => inApp(async (page) => work(page, await page.evaluate('probe.opened')));
  const restoring = await inApp(restore);
  const openings = [];
  while (openings.length < OPENINGS) openings.push(await onceOpen((_, opened) => opened));
  return {
    ...restoring,
    'open to a painted page, median, ms': median(openings),
    ...(await onceOpen(async (page) => ({
      ...(await backUp(page)),
      ...(await page.keyboard.press('Escape').then(() => tick(page))),
    }))),
  };
}

async function serving(sites, work) {
  const site = await serve(sites, { port: PORT });
  return work().finally(site.close);
}

try {
  const released = await serving({ '/released/': releasedDist() }, () => measure('released'));
  const current = await serving({ '/current/': dist }, () => measure('current'));
  forgetServiceWorker(join(files.path, 'released'));
  const upgrade = await serving({ '/released/': dist }, () =>
    inBrowser('released', join(files.path, 'released'), (page) => page.evaluate('probe.opened')),
  );
  const rows = Object.keys(current).map((name) => [
    name,
    ...[current, released].map((figures) => formatNumber(figures[name])),
    (current[name] / released[name]).toFixed(2),
  ]);
  console.log(markdownTable([[`${formatNumber(SIZE)} photos`, 'checkout', RELEASED, 'ratio'], ...rows]));
  console.log(`First opening of ${RELEASED}’s library, upgrade included: ${formatNumber(upgrade)} ms`);
} finally {
  files.remove();
}
