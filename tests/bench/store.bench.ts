// Restoring, opening, ticking, backing up and upgrading a large library, beside 9a70db5.
// An argument sets the number of photos.
import { cpSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { markdownTable } from '../../scripts/markdown-table.ts';
import { formatNumber } from '../../web/base/wording.ts';
import { dist, serve } from '../support/browser.ts';
import { scratch, writeFile } from '../support/scenes.ts';
import { hasShared } from '../support/shared.ts';
import { memoryOf } from './chromium.ts';
import { SECOND_RELEASE } from './released.ts';
import {
  fill,
  forgetServiceWorker,
  inBrowser,
  openLibraryDialog,
  PORT,
  profileOf,
  serveBuilds,
  WHOLE,
  waitFor,
} from './scale/libraries.ts';

const SIZE = Number(process.argv[2] ?? 100_000);
const OPENINGS = 5;
const TICKS = 21;
const SAMPLE_MS = 1000;
/** Until a library is read whole, derived data and all. */
const SETTLING_MS = 6000;

if (!hasShared) {
  console.log('Skipped: this needs ../shared/photos.');
  process.exit();
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const files = scratch();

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
  await page.evaluate(`document.querySelector('[aria-label^="Clear the selection"]').click()`);
  await setTimeout(SETTLING_MS);
  return { 'a tick with one selected, median, ms': few, 'a tick with all selected, median, ms': all };
}

/** A click that is made as soon as the page is painted, timed from the start of the visit. */
async function open(page) {
  const painted = await page.evaluate('probe.opened');
  const answered = await page.evaluate('probe.aim(), probe.coldClick().then(() => performance.now())');
  return { painted, answered };
}

async function measure(build) {
  const profile = profileOf(build, SIZE);
  const restoring = await fill(build, profile, SIZE, WHOLE, (page, run) => watched('restore', page, run));
  const openings = [];
  while (openings.length < OPENINGS) openings.push(await inBrowser(build, profile, open));
  return inBrowser(build, profile, async (page) => {
    await page.evaluate('probe.opened');
    return {
      'open to a painted page, median, ms': median(openings.map(({ painted }) => painted)),
      'open to the page after a click, median, ms': median(openings.map(({ answered }) => answered)),
      'the open tab’s memory, MB': await setTimeout(SETTLING_MS).then(
        async () => (await memoryOf(await page.browser().target().createCDPSession())).tab,
      ),
      ...restoring,
      ...(await backUp(page)),
      ...(await page.keyboard.press('Escape').then(() => tick(page))),
    };
  });
}

async function serving(site, work) {
  const { close } = await site;
  return work().finally(close);
}

try {
  const [current, released] = await serving(serveBuilds(), async () => [
    await measure('current'),
    await measure(SECOND_RELEASE),
  ]);
  const rows = Object.keys(current).map((name) => [
    name,
    ...[current, released].map((figures) => formatNumber(figures[name])),
    (current[name] / released[name]).toFixed(2),
  ]);
  console.log(
    markdownTable([[`${formatNumber(SIZE)} photos`, 'checkout', SECOND_RELEASE, 'ratio'], ...rows]),
  );

  const upgraded = join(files.path, 'upgraded');
  cpSync(profileOf(SECOND_RELEASE, SIZE), upgraded, { recursive: true });
  forgetServiceWorker(upgraded);
  const { painted } = await serving(serve({ [`/${SECOND_RELEASE}/`]: dist }, { port: PORT }), () =>
    inBrowser(SECOND_RELEASE, upgraded, open),
  );
  console.log(`First opening of ${SECOND_RELEASE}’s library, upgrade included: ${formatNumber(painted)} ms`);
} finally {
  files.remove();
}
