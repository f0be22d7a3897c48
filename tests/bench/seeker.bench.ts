// How often a simulated seeker has its photo on screen within five clicks.
import { markdownTable } from '../../scripts/markdown-table.ts';
import { topPlace } from '../../web/catalogue/place.ts';
import { hasShared } from '../support/shared.ts';
import { sharedPhotos, shuffled } from '../support/shared-photos.ts';
import { dominantColour, rankingAlone, similarToLast, steered, unsteered } from './seeker/designs.ts';
import { seekers } from './seeker/memories.ts';
import { paintings } from './seeker/painter.ts';
import { MOST_TILES, onScreen } from './seeker/screen.ts';
import { CLICKS, seek, shareFound, targetsOf, worldOf } from './seeker/seek.ts';

const TARGETS = 500;

if (!hasShared) {
  console.log('Skipped: it needs the photos in ../shared.');
  process.exit();
}

const percent = (share) => `${(100 * share).toFixed(1)}%`;
const world = await worldOf(shuffled(await sharedPhotos()));
const targets = targetsOf(world, TARGETS);

const designs = {
  Huetrail: steered,
  'its ranking without a lattice': rankingAlone,
  'similar to the last pick': similarToLast,
  'dominant colour, then scrolling': dominantColour,
  'the unsteered page': unsteered,
};
const clicks = Object.values(designs).map((design) => {
  const firstScreenFor = design(world);
  return Object.values(seekers).map((seeker) => seek(world, firstScreenFor, seeker, targets));
});
console.log(`On screen within ${CLICKS} clicks: ${TARGETS} targets among ${world.photos.length} photos\n`);
console.log(
  markdownTable([
    ['page design', ...Object.keys(seekers)],
    ...Object.keys(designs).map((name, row) => [
      name,
      ...clicks[row].map((each) => percent(shareFound(each))),
    ]),
  ]),
);
const byClicks = [1, 2, 3, 4].map((within) => `${percent(shareFound(clicks[0][0], within))} in ${within}`);
console.log(`\nTargets: 95%, 85%, 80%, 80%. Huetrail with a sharp memory: ${byClicks.join(', ')}.`);

console.log('\nOn the first screen after painting two zones from memory\n');
const rows = Object.entries(paintings(world)).map(([name, paintingOf]) => {
  const isShown = (target) =>
    onScreen(world.browsing.page({ ...topPlace, painting: paintingOf(target) }))
      .slice(0, MOST_TILES)
      .some(({ id }) => id === target);
  return [name, percent(targets.filter(isShown).length / TARGETS)];
});
console.log(markdownTable([['painting', 'found'], ...rows]));
