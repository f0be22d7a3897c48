// Clicks and scrolling, in the checkout and in an earlier release under the same probe.
import { setTimeout } from 'node:timers/promises';
import { markdownTable } from '../../scripts/markdown-table.ts';
import { formatNumber } from '../../web/base/wording.ts';
import { addPhotos } from '../support/importing.ts';
import { seeded } from '../support/random.ts';
import { filesUnder, hasShared, shared } from '../support/shared.ts';
import { memoryOf } from './chromium.ts';
import { SECOND_RELEASE } from './released.ts';
import { inBrowser, inCopyOf, profileWith, serveBuilds, waitFor } from './scale/libraries.ts';

const SIZE = Number(process.env.HUETRAIL_BENCH_PHOTOS ?? 100_000);
const BUILDS = ['current', SECOND_RELEASE];
/** The builds take turns, so that a machine whose speed drifts favours neither. */
const ROUNDS = 4;
const SEARCHES_PER_ROUND = 4;
const PICKS_PER_SEARCH = 5;
/** Their subjects take longer than the clicks. */
const ADDED_PHOTOS = 600;
const HOVER_MS = 200;
/** The user looks at a page for a time in this range before the next pick. */
const LOOK_MS = [100, 500];
const TYPED = [
  'o',
  'outing 12',
  '20',
  '2019',
  'summer 2019',
  'can',
  'pixel 2020',
  'img_4',
  'IMG_99',
  'blue',
  'july',
];

if (!hasShared) {
  console.log('Skipped: this needs ../shared/photos.');
  process.exit();
}

const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];

async function hoveredClick(page, { x, y }) {
  await page.evaluate('void (window.timing = probe.timeClick())');
  await page.mouse.move(x, y);
  await setTimeout(HOVER_MS);
  await page.mouse.click(x, y);
  const took = await page.evaluate('timing');
  await page.mouse.move(0, 0);
  return took;
}

/** Searches as users make them. "Start over" is not timed, since its page is still at hand. */
async function clicks(page, click) {
  const random = seeded(1);
  const times = [];
  for (let search = 0; search < SEARCHES_PER_ROUND; search++) {
    for (let pick = 0; pick < PICKS_PER_SEARCH; pick++) {
      await setTimeout(LOOK_MS[0] + random.below(LOOK_MS[1] - LOOK_MS[0]));
      times.push(await click(await page.evaluate('probe.aim()')));
    }
    await page.evaluate('probe.startOver()');
  }
  return times;
}

const spread = (name, times) => ({
  [`${name}, median, ms`]: percentile(times, 0.5),
  [`${name}, 95th percentile, ms`]: percentile(times, 0.95),
});

async function measure(build, page, round) {
  await page.evaluate('probe.opened');
  const status = await page.$eval('.masthead [role=status]', ({ textContent }) => textContent);
  if (!status.startsWith(formatNumber(SIZE))) throw new Error(`The kept ${build} library has ${status}.`);
  await waitFor(page, 'probe.isIdle()');
  // Each round goes on to other picks.
  for (let skipped = 0; skipped < round; skipped++) await page.evaluate('probe.aim()');
  const hovered = await clicks(page, (at) => hoveredClick(page, at));
  const cold = await clicks(page, () => page.evaluate('probe.coldClick()'));
  const suggestions = await page.evaluate((texts) => probe.suggest(texts), TYPED);
  const { frames, jump } = await page.evaluate('probe.scroll()');
  await (await page.createCDPSession()).send('HeapProfiler.collectGarbage');
  const memory =
    process.platform === 'linux' && (await memoryOf(await page.browser().target().createCDPSession()));
  return { hovered, cold, suggestions, frames, jump, memory: memory.tab ?? [] };
}

async function whileSubjectsAreRead(page) {
  const isAtWork = `Boolean(document.querySelector('progress[aria-label^=Subjects]'))`;
  await page.evaluate('probe.opened');
  await addPhotos(
    page,
    filesUnder(shared('faces'))
      .filter((path) => path.endsWith('.jpg'))
      .slice(0, ADDED_PHOTOS),
  );
  await waitFor(page, isAtWork);
  await setTimeout(15_000);
  const hovered = await clicks(page, (at) => hoveredClick(page, at));
  // A user's cold click comes with a touch or a key, which the runner heeds.
  const cold = await clicks(page, () =>
    page.keyboard.press('Shift').then(() => page.evaluate('probe.coldClick()')),
  );
  if (!(await page.evaluate(isAtWork))) throw new Error('The work had ended before the clicks.');
  return { ...spread('click after a hover', hovered), ...spread('cold click', cold) };
}

function figuresOf(rounds) {
  const all = (name) => rounds.flatMap((round) => round[name]);
  const frames = all('frames');
  return {
    ...spread('click after a hover', all('hovered')),
    ...spread('cold click', all('cold')),
    ...spread('frame while scrolling', frames),
    'frames a second while scrolling': (1000 * frames.length) / frames.reduce((sum, frame) => sum + frame),
    'jump to the last photo, ms': percentile(all('jump'), 0.5),
    ...spread('keystroke to suggestions', all('suggestions')),
    ...(all('memory').length > 0 && { 'memory of the tab afterwards, MB': percentile(all('memory'), 0.5) }),
  };
}

const site = await serveBuilds();
const results = new Map(BUILDS.map((build) => [build, []]));
try {
  for (let round = 0; round < ROUNDS; round++) {
    for (const build of round % 2 ? BUILDS.toReversed() : BUILDS) {
      const profile = await profileWith(build, SIZE);
      results.get(build).push(await inBrowser(build, profile, (page) => measure(build, page, round)));
    }
  }
} finally {
  site.close();
}

const withModel = await serveBuilds({ model: true });
const busy = await inCopyOf(await profileWith('current', SIZE), whileSubjectsAreRead).finally(
  withModel.close,
);

const [current, earlier] = [...results.values()].map(figuresOf);
const rows = Object.entries(current).map(([name, figure]) => [
  name,
  formatNumber(figure),
  formatNumber(earlier[name]),
  (figure / earlier[name]).toFixed(2),
  name in busy ? formatNumber(busy[name]) : '',
]);
console.log(
  markdownTable([
    [`${formatNumber(SIZE)} photos`, 'checkout', SECOND_RELEASE, 'ratio', 'checkout, reading subjects'],
    ...rows,
  ]),
);
