// Each view and each edit through the app, in a small library and a large one. Arguments set their sizes.
import { setTimeout } from 'node:timers/promises';
import { markdownTable } from '../../scripts/markdown-table.ts';
import { formatNumber } from '../../web/base/wording.ts';
import { hasShared } from '../support/shared.ts';
import { memoryOf } from './chromium.ts';
import { inBrowser, inCopyOf, profileWith, serveBuilds, waitFor } from './scale/libraries.ts';

const SIZES = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [1000, 100_000, 1_000_000];
const ROUNDS = 3;
const SETTLING_MS = 3000;

if (!hasShared) {
  console.log('Skipped: this needs ../shared/photos.');
  process.exit();
}

/** Four searches of five picks, sorted. */
async function timeClicks() {
  const times = [];
  for (let search = 0; search < 4; search++) {
    await window.probe.startOver();
    for (let pick = 0; pick < 5; pick++) {
      await new Promise((resolve) => globalThis.setTimeout(resolve, 200));
      window.probe.aim();
      times.push(await window.probe.coldClick());
    }
  }
  await window.probe.startOver();
  return times.sort((a, b) => a - b);
}

/** Runs in the page. Each time is from a press to the end of the first frame that holds its result. */
async function timeFeatures() {
  const one = (selector) => document.querySelector(selector);
  const named = (selector, name) =>
    [...document.querySelectorAll(selector)].find((it) =>
      (it.ariaLabel ?? it.textContent).trim().startsWith(name),
    );
  const pause = (milliseconds) => new Promise((resolve) => globalThis.setTimeout(resolve, milliseconds));
  const times = {};
  async function time(name, act, isDone) {
    const start = performance.now();
    act();
    do {
      if ((await new Promise(requestAnimationFrame)) > start + 60_000) throw new Error(`Never done: ${name}`);
    } while (!isDone());
    await scheduler.postTask(() => {}, { priority: 'user-blocking' });
    if (name) times[name] = performance.now() - start;
    await pause(700);
  }
  const press = (name) => () => named('button', name).click();
  const type = (field, text) => {
    field.value = text;
    field.dispatchEvent(new Event('input', { bubbles: true }));
  };
  const visit = (name, shows, title = name) =>
    time(
      title,
      () => named('nav a', name).click(),
      () => one(shows),
    );
  const close = () =>
    time(
      '',
      () => one('dialog').close(),
      () => !one('dialog'),
    );
  const backToFind = () => visit('Find', '[aria-label=Narrower] li', '');

  await time(
    'Suggestions for “par”',
    () => type(one('[type=search]'), 'par'),
    () => one('[role=option]'),
  );
  type(one('[type=search]'), '');
  for (const [name, shows] of Object.entries({
    Timeline: '.timeline [data-photo]',
    Places: '.marker',
    Duplicates: '.duplicate-group',
    Albums: '.albums li',
  })) {
    await visit(name, shows);
    await backToFind();
  }
  await time('Library', press('Library'), () => one('.folder-row'));
  await close();
  await time('Publish, until its photos show', press('Publish'), () => one('.publish-review [data-photo]'));
  await close();
  await time('Select all', press('Select all'), () => one('.selection-bar'));
  await time('', press('Add to album'), () => one('dialog input'));
  const album = `All ${Date.now()}`;
  type(one('dialog input'), album);
  await pause(100);
  const isListed = () => named('.albums li', album);
  await time(
    'A new album of all photos',
    () => [press('Create album')(), named('nav a', 'Albums').click()],
    isListed,
  );
  await time('Clear the selection', press('Clear the selection'), () => !one('.selection-bar'));
  await time(
    'Open that album',
    () => isListed().querySelector('a').click(),
    () => one('.album [data-photo]'),
  );
  await time('Delete it', press('Delete the album'), () => one('.albums li') && !isListed());
  return times;
}

async function measure(size) {
  const profile = await profileWith('current', size, ['tiny']);
  // This build stores its first page.
  await inBrowser('current', profile, (page) => waitFor(page, 'probe.opened.then(probe.isIdle)'));
  const rounds = [];
  while (rounds.length < ROUNDS) {
    await inCopyOf(profile, async (page) => {
      const opened = await page.evaluate('probe.opened');
      const answered = await page.evaluate('probe.aim(), probe.coldClick().then(() => performance.now())');
      await setTimeout(SETTLING_MS);
      const clicks = await page.evaluate(timeClicks);
      const { tab } = await memoryOf(await page.browser().target().createCDPSession());
      rounds.push({
        'Opening, to a painted page': opened,
        'Opening, to the page after a click': answered,
        'A cold click, median': clicks[clicks.length >> 1],
        'Its 95th percentile': clicks[Math.ceil(0.95 * clicks.length) - 1],
        ...(await page.evaluate(timeFeatures)),
        'The tab’s memory after the clicks, MB': tab,
      });
    });
  }
  const median = (name) => rounds.map((round) => round[name]).sort((a, b) => a - b)[ROUNDS >> 1];
  return Object.fromEntries(Object.keys(rounds[0]).map((name) => [name, median(name)]));
}

const site = await serveBuilds();
try {
  const columns = [];
  for (const size of SIZES) columns.push(await measure(size));
  const rows = Object.keys(columns[0]).map((name) => [
    name,
    ...columns.map((column) => (name in column ? formatNumber(Math.round(column[name])) : '')),
  ]);
  console.log(markdownTable([['ms', ...SIZES.map(formatNumber)], ...rows]));
} finally {
  site.close();
}
