// How many planted copies and bursts are stacked, how many other photos are, and how long stacking takes.
import { readFileSync } from 'node:fs';
import { wasmOptions } from '../../scripts/load-wasm.ts';
import { markdownTable } from '../../scripts/markdown-table.ts';
import { TRAITS } from '../../web/catalogue/likeness.ts';
import { loadTraits } from '../../web/media/traits.ts';
import { read } from '../support/media.ts';
import { seeded } from '../support/random.ts';
import { hasShared, shared } from '../support/shared.ts';
import { cached } from '../support/shared-photos.ts';
import {
  bracketOf,
  burstOf,
  copyOf,
  darkFrame,
  pageOfText,
  retakeOf,
  roughCopyOf,
  screenWith,
} from './duplicates/planted.ts';
import { percent } from './seeker/seek.ts';
import { browsingOf, sharedCollection, sharedTraits } from './seeker/world.ts';

const PLANTED = {
  copies: 1000,
  bursts: 100,
  frames: 5,
  pages: 100,
  pageCopies: 30,
  darkFrames: 100,
  roughCopies: 300,
  retakes: 100,
  brackets: 100,
  screens: 100,
};
const SIZES = [25_000, 50_000, 100_000];
/** Where the fingerprint's details lie in a record of traits. */
const DETAILS = { from: 288, to: 544 };

if (!hasShared) {
  console.log('Skipped: it needs the photos in ../shared.');
  process.exit();
}

const collection = await sharedCollection();
const size = collection.descriptions.length / collection.photos.length;

/** Each as the app reads it, with its `kind` and the `origin` that it rightly stacks with. */
const planted = await cached(`planted-${Object.values(PLANTED).join('-')}`, async () => {
  const random = seeded(1);
  const all = [];
  const plant = async (kind, origin, file, extension = 'jpg') => {
    const photo = await read(file);
    all.push({
      ...photo,
      kind,
      origin: origin ?? photo.id,
      locations: [{ path: `${photo.id}.${extension}`, size: file.length }],
    });
    return photo;
  };
  for (const [at, photo] of collection.photos.slice(0, PLANTED.copies + PLANTED.bursts).entries()) {
    const file = readFileSync(shared(photo.locations[0].path));
    if (at < PLANTED.copies) await plant('copy', photo.id, await copyOf(file, photo, random));
    else
      for (const frame of await burstOf(file, photo, PLANTED.frames, random))
        await plant('frame', photo.id, frame);
  }
  for (let page = 0; page < PLANTED.pages; page++) {
    const file = await pageOfText(random);
    const photo = await plant('page', undefined, file);
    if (page < PLANTED.pageCopies) await plant('page copy', photo.id, await copyOf(file, photo, random));
  }
  for (let frame = 0; frame < PLANTED.darkFrames; frame++)
    await plant('dark frame', undefined, await darkFrame(random));
  const unused = collection.photos.slice(PLANTED.copies + PLANTED.bursts);
  const next = (count) =>
    unused.splice(0, count).map((photo) => [photo, readFileSync(shared(photo.locations[0].path))]);
  for (const [photo, file] of next(PLANTED.roughCopies))
    await plant('rough copy', photo.id, await roughCopyOf(file, photo, random));
  for (const [photo, file] of next(PLANTED.retakes))
    await plant('retake', photo.id, await retakeOf(file, photo, random));
  for (const [photo, file] of next(PLANTED.brackets))
    for (const frame of await bracketOf(file, random)) await plant('bracket', photo.id, frame);
  for (let screen = 0; screen < PLANTED.screens; screen++)
    await plant('screen', undefined, await screenWith(100 + screen), 'png');
  return [...new Map(all.map((photo) => [photo.id, photo])).values()];
});

const { traitsOf } = await loadTraits(wasmOptions('traits'));
const traits = await sharedTraits();
const started = performance.now();
for (const { id, thumbnail } of planted) traits.set(id, traitsOf(thumbnail));
const msForTraits = (performance.now() - started) / planted.length;

// The hardest case for bursts: one camera took everything, a second apart.
// Copies, retakes and screens have no date, so only their pixels tell.
const takenAt = (second) => new Date(Date.UTC(2020, 0, 1) + 1000 * second).toISOString().slice(0, 19);
const photos = [
  ...collection.photos.map((photo, at) => ({
    ...photo,
    kind: 'photo',
    origin: photo.id,
    description: collection.descriptions.subarray(at * size, (at + 1) * size),
  })),
  ...planted,
].map((photo, at) => ({
  ...photo,
  camera: undefined,
  taken: /copy|retake|screen/.test(photo.kind) ? undefined : takenAt(at),
}));

async function stacked(all, records) {
  const { catalogue } = await browsingOf({
    photos: all,
    descriptions: new Uint8Array(Buffer.concat(all.map(({ description }) => description))),
  });
  const start = performance.now();
  catalogue.derive(
    TRAITS,
    all.map(({ id }) => id),
    records,
  );
  const stacks = catalogue.core.stacks(false);
  return {
    ms: performance.now() - start,
    stacks: stacks.map(({ members }) => Array.from(members, (index) => all[index])),
  };
}

const { stacks } = await stacked(
  photos,
  photos.map(({ id }) => traits.get(id)),
);
const stackOf = new Map(stacks.flatMap((stack) => stack.map(({ id }) => [id, stack])));
const ofKind = (kind) => photos.filter((photo) => photo.kind === kind);
const withKin = ({ id, origin, kind }) =>
  kind === 'frame'
    ? stackOf.get(id)?.filter((other) => other.kind === kind && other.origin === origin).length ===
      PLANTED.frames
    : stackOf.get(id)?.some((other) => other.id === origin);
const withStrangers = ({ id, origin }) => stackOf.get(id)?.some((other) => other.origin !== origin);
const withItsKind = ({ id, kind }) =>
  stackOf.get(id)?.some((other) => other.id !== id && other.kind === kind);
const rowOf = (title, kind, isSo) => {
  const count = ofKind(kind).filter(isSo).length;
  return [title, `${count} of ${ofKind(kind).length}`, percent(count / ofKind(kind).length)];
};
console.log(
  markdownTable([
    ['', 'count', 'share'],
    rowOf('copies of photos found', 'copy', withKin),
    rowOf('rough copies found', 'rough copy', withKin),
    rowOf('copies of pages found', 'page copy', withKin),
    rowOf('frames in one stack with their whole burst', 'frame', withKin),
    rowOf('photos stacked with another', 'photo', withStrangers),
    rowOf('pages stacked with another', 'page', withStrangers),
    rowOf('dark frames stacked with another', 'dark frame', withStrangers),
    rowOf('retakes stacked with the first take', 'retake', withKin),
    rowOf('frames of brackets stacked with another', 'bracket', withItsKind),
    rowOf('screens stacked with another', 'screen', withItsKind),
  ]),
);
console.log('\nThe shared photos that are stacked with one another, which may be true copies:\n');
for (const stack of stacks) {
  const paths = stack.filter(({ kind }) => kind === 'photo').map(({ locations }) => locations[0].path);
  if (paths.length > 1) console.log(paths.join(' '));
}

// Each further round of the same photos has the signs of its details flipped in a way of its own, which
// keeps its copies alike and makes it unlike the other rounds.
const flips = Array.from({ length: 10 }, (_, round) => {
  const random = seeded(round + 1);
  return Array.from({ length: DETAILS.to }, () => (round > 0 && random.below(2) ? -1 : 1));
});
const rows = [['photos', 'stacks', 'seconds', 'µs a photo']];
for (const count of SIZES) {
  const all = Array.from({ length: count }, (_, at) => {
    const photo = photos[at % photos.length];
    const record = traits.get(photo.id).slice();
    for (let byte = DETAILS.from; byte < DETAILS.to; byte++)
      record[byte] *= flips[Math.floor(at / photos.length)][byte];
    return { ...photo, id: at.toString(16).padStart(32, '0'), taken: photo.taken && takenAt(at), record };
  });
  const { ms, stacks } = await stacked(
    all,
    all.map(({ record }) => record),
  );
  rows.push([count, stacks.length, (ms / 1000).toFixed(2), ((1000 * ms) / count).toFixed(1)].map(String));
}
console.log(`\nTraits take ${msForTraits.toFixed(2)} ms a thumbnail. Stacking from stored traits:\n`);
console.log(markdownTable(rows));
