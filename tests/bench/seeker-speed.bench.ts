// What subjects cost at 100,000 photos, under Node: a pick beside the first release's, a sentence, a palette
// and memory. Each variation of a shared photo has that photo's traits, and its vector with noise.
import { join } from 'node:path';
import { markdownTable } from '../../scripts/markdown-table.ts';
import { TRAITS } from '../../web/catalogue/likeness.ts';
import { moreLike } from '../../web/catalogue/moves.ts';
import { emptyQuery } from '../../web/catalogue/query.ts';
import { VECTOR_LENGTH, VECTORS } from '../../web/catalogue/subjects.ts';
import { seeded } from '../support/random.ts';
import { hasShared } from '../support/shared.ts';
import { tenfoldPhotos } from '../support/shared-photos.ts';
import { releasedDist } from './released.ts';
import { browsingOf, sharedTraits } from './seeker/world.ts';
import { captionSample, sharedVectors } from './seeker-vectors.ts';

const WALKS = 12;
const CLICKS = 5;
const SHOWN = 90;
const SLICE = 1000;

if (!hasShared) {
  console.log('Skipped: it needs the photos in ../shared.');
  process.exit();
}

const random = seeded(1);
const collection = await tenfoldPhotos();
const ids = collection.photos.map(({ id }) => id);
const old = (path) => import(join(releasedDist(), '..', path));
const released = await (await old('tests/bench/seeker/seek.ts')).browsingOf(collection);
const [{ topPlace }, oldMoves, { placeAfter }] = await Promise.all(
  ['web/catalogue/place.ts', 'web/browse/moves.ts', 'tests/bench/seeker/designs.ts'].map(old),
);

const times = new Map();
function timed(name, work) {
  const start = performance.now();
  const result = work();
  times.set(name, [...(times.get(name) ?? []), performance.now() - start]);
  return result;
}

const shownOf = ({ photos }) => photos.slice(0, SHOWN).map(({ id }) => id);

/** Gives a function that makes a walk of random picks. */
function walker(name, start, pageOf, after) {
  const first = pageOf(start);
  return () => {
    let [state, page] = [start, first];
    for (let click = 0; click < CLICKS; click++) {
      const shown = shownOf(page);
      timed(name, () => {
        state = after(state, random.oneOf(shown.slice(1)), shown);
        page = pageOf(state);
      });
    }
  };
}

const byLook = await browsingOf(collection);
const browsing = await browsingOf(collection);
const vectors = [...(await sharedVectors()).byId.values()];
const noise = Int8Array.from({ length: 1 << 16 }, () => random.below(9) - 4);
const record = new Uint8Array(vectors[0].length * SLICE);
const memoryBefore = process.memoryUsage().external;
for (let from = 0; from < ids.length; from += SLICE) {
  const records = ids.slice(from, from + SLICE).map((_, at) => {
    const copy = record.subarray(at * vectors[0].length, (at + 1) * vectors[0].length);
    copy.set(vectors[(from + at) % vectors.length]);
    const values = new Int8Array(copy.buffer, copy.byteOffset, VECTOR_LENGTH);
    const offset = random.below(noise.length - VECTOR_LENGTH);
    for (let i = 0; i < VECTOR_LENGTH; i++) if (Math.abs(values[i]) < 120) values[i] += noise[offset + i];
    return copy;
  });
  timed(`taking in ${SLICE} vectors`, () =>
    browsing.catalogue.derive(VECTORS, ids.slice(from, from + SLICE), records),
  );
}
const memoryOfVectors = (process.memoryUsage().external - memoryBefore) / 1e6;

const walks = [
  walker(
    'a pick in the first release',
    topPlace,
    (place) => released.page(place),
    (...move) => placeAfter(released, oldMoves.moreLike(...move)),
  ),
  walker('a pick without vectors', emptyQuery, (query) => byLook.page(query), moreLike),
  walker('a pick', emptyQuery, (query) => browsing.page(query), moreLike),
];
for (let walk = 0; walk < WALKS; walk++) for (const each of walks) each();

// `model.bench.ts` times the model's share, in a browser.
for (const { caption: text, vector } of (await captionSample()).slice(0, WALKS)) {
  const steps = [{ kind: 'sentence', text, vector }];
  timed('a sentence, given its vector', () => browsing.page({ ...emptyQuery, steps }));
}

const traits = [...(await sharedTraits()).values()];
byLook.catalogue.derive(
  TRAITS,
  ids,
  ids.map((_, at) => traits[at % traits.length]),
);
for (let walk = 0; walk < WALKS; walk++) {
  const palette = [1, 2, 3].map(() => ({
    colour: `#${random
      .below(1 << 24)
      .toString(16)
      .padStart(6, '0')}`,
    share: 1 / 3,
  }));
  timed('a palette of three colours', () => byLook.page({ ...emptyQuery, palette }));
}

const rows = Array.from(times, ([name, each]) => {
  const sorted = each.sort((a, b) => a - b);
  return [name, ...[0.5, 0.95, 1].map((share) => sorted[Math.floor(share * (sorted.length - 1))].toFixed(1))];
});
console.log(
  markdownTable([[`among ${ids.length} photos`, 'median ms', '95th percentile', 'longest'], ...rows]),
);
console.log(
  `\nThe vectors add ${memoryOfVectors.toFixed(0)} MB to the core’s memory, beyond the room that it had.`,
);
