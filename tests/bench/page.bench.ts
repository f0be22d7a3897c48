// The core's share of a click: steering and making the page, in WASM, from a click to tiles.
import { markdownTable } from '../../scripts/markdown-table.ts';
import { moreLike, noneOf, toNeighbour, toSample, withPainting } from '../../web/catalogue/moves.ts';
import { topPlace } from '../../web/catalogue/place.ts';
import { seeded } from '../support/random.ts';
import { hasShared } from '../support/shared.ts';
import { picked, tenfoldPhotos } from '../support/shared-photos.ts';
import { placeAfter } from './seeker/designs.ts';
import { squaredDistance } from './seeker/memories.ts';
import { MOST_TILES, onScreen } from './seeker/screen.ts';
import { browsingOf } from './seeker/seek.ts';

const WALKS = 30;
const CLICKS = 5;

if (!hasShared) {
  console.log('Skipped: it needs the photos in ../shared.');
  process.exit();
}

const random = seeded(1);
const moves = {
  'More like': (place, _, shown) => moreLike(place, random.oneOf(shown), shown),
  'a sample': (place, near, shown) => toSample(place, near, near.samples[0].id, shown),
  'None of these': (place, _, shown) => noneOf(place, shown),
  'a caption': toNeighbour,
  'a stroke of paint': (place, _near, _shown, paints) =>
    withPainting(place, { top: random.oneOf(paints).name, bottom: random.oneOf(paints).name }),
};

function timed(work) {
  const start = performance.now();
  return { result: work(), ms: performance.now() - start };
}

function clickTimes(browsing, move) {
  const paints = browsing.palette();
  const first = browsing.page(topPlace);
  return Array.from({ length: WALKS }, () => {
    let [place, page] = [topPlace, first];
    return Array.from({ length: CLICKS }, () => {
      const shown = onScreen(page)
        .slice(0, MOST_TILES)
        .map(({ id }) => id);
      const next = move(place, random.oneOf([...page.narrower, ...page.broader]), shown, paints);
      return timed(() => {
        place = placeAfter(browsing, next);
        page = browsing.page(place);
      }).ms;
    });
  }).flat();
}

/** The least that any ranking by look does: one distance per photo and one sort, in plain JavaScript. */
function baselineTime({ photos, descriptions }) {
  const size = descriptions.length / photos.length;
  const signatures = photos.map((_, index) =>
    Float32Array.from(descriptions.subarray((index + 1) * size - 64, (index + 1) * size)),
  );
  const rank = () => Float32Array.from(signatures, (each) => squaredDistance(each, signatures[0])).sort();
  return Math.min(...[1, 2, 3, 4, 5].map(() => timed(rank).ms));
}

const all = await tenfoldPhotos();
const rows = [];
for (const count of [10_000, 100_000]) {
  const collection = picked(all, [...Array(count).keys()]);
  const browsing = await browsingOf(collection);
  const baseline = baselineTime(collection);
  for (const [name, move] of Object.entries(moves)) {
    const times = clickTimes(browsing, move).sort((a, b) => a - b);
    const [median, slow] = [0.5, 0.95].map((share) => times[Math.floor(share * times.length)]);
    rows.push([name, String(count), ...[median, slow, slow / baseline].map((figure) => figure.toFixed(1))]);
  }
}
console.log('Beyond 10,000, the photos are crops of the shared ones, flipped and tinted.');
console.log(
  'The baseline ranks them by distance from one photo, in plain JavaScript. Target: 30 ms at 100,000.\n',
);
console.log(markdownTable([['click', 'photos', 'median ms', '95th percentile', 'to baseline'], ...rows]));
