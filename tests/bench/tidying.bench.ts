// How many spoilt photos the labels for junk find, how many sound ones they take, and what they cost.
import { readdirSync } from 'node:fs';
import sharp from 'sharp';
import { wasmOptions } from '../../scripts/load-wasm.ts';
import { markdownTable } from '../../scripts/markdown-table.ts';
import { blockOf } from '../../web/catalogue/blocks.ts';
import { SEGMENT_SIZE } from '../../web/catalogue/entries.ts';
import { TRAITS } from '../../web/catalogue/likeness.ts';
import { inOrder, withFilter } from '../../web/catalogue/moves.ts';
import { emptyQuery, TIDYING_LABELS } from '../../web/catalogue/query.ts';
import { loadTraits } from '../../web/media/traits.ts';
import { browsingOver } from '../support/family-catalogue.ts';
import { read } from '../support/media.ts';
import { hasShared, shared } from '../support/shared.ts';
import { withFacts } from './page/large-library.ts';

const SIZES = [1000, 100_000];
const SMEAR = 9;

if (!hasShared) {
  console.log('Skipped: it needs the photos in ../shared.');
  process.exit();
}

const smeared = (isOnLine) => (picture) =>
  picture.convolve({
    width: SMEAR,
    height: SMEAR,
    kernel: Array.from({ length: SMEAR ** 2 }, (_, at) =>
      Number(isOnLine(at % SMEAR, Math.floor(at / SMEAR))),
    ),
  });
const SPOILT = {
  'As they are': (picture) => picture,
  'Blurred by 1 px': (picture) => picture.blur(1),
  'Blurred by 2 px': (picture) => picture.blur(2),
  'Shaken by 9 px, level': smeared((_, y) => y === 4),
  'Shaken by 9 px, slanting': smeared((x, y) => x === y),
  'At a sixth of their brightness': (picture) => picture.linear(1 / 6, 0),
};

const { traitsOf } = await loadTraits(wasmOptions('traits'));
const files = readdirSync(shared('photos/coco')).filter((name) => name.endsWith('.jpg'));

async function libraryOf(photos) {
  const { catalogue, browsing } = await browsingOver(photos.map(({ traits: _, ...photo }) => photo));
  return { catalogue, browsing, ids: photos.map(({ id }) => id) };
}

const rates = [['photos', 'blurred', 'dark']];
let sound = [];
for (const [name, spoil] of Object.entries(SPOILT)) {
  const photos = [];
  for (const file of files) {
    const { thumbnail, ...photo } = await read(
      await spoil(sharp(shared(`photos/coco/${file}`)))
        .jpeg({ quality: 90 })
        .toBuffer(),
    );
    photos.push({ ...photo, locations: [], traits: traitsOf(thumbnail) });
  }
  const { catalogue, browsing, ids } = await libraryOf(photos);
  catalogue.derive(
    TRAITS,
    ids,
    photos.map(({ traits }) => traits),
  );
  const share = (label) =>
    `${((100 * browsing.count(withFilter(emptyQuery, label))) / ids.length).toFixed(1)}%`;
  rates.push([name, share('tidy:blurred'), share('tidy:dark')]);
  if (sound.length === 0) sound = photos;
}
console.log(`${files.length} photos\n\n${markdownTable(rates)}\n`);

const WORK = {
  'The counts of all four labels': (browsing) =>
    TIDYING_LABELS.map((label) => browsing.count(withFilter(emptyQuery, label))),
  'The best 20 of all': (browsing) => browsing.highlights(emptyQuery, 20),
  'A year’s cover': (browsing) => browsing.highlights(withFilter(emptyQuery, 'year:2019'), 3),
  'The cover of this day': (browsing) => browsing.highlights(withFilter(emptyQuery, 'day:07-14'), 3),
  'A page, recently added': (browsing) => browsing.page(inOrder(emptyQuery, 'added')),
  'A page by file name': (browsing) => browsing.page(inOrder(emptyQuery, 'name')),
  'All tiles by file name': (browsing) => browsing.listing(inOrder(emptyQuery, 'name')),
};
const times = Object.keys(WORK).map((name) => [name]);
for (const size of SIZES) {
  const copies = Array.from({ length: size }, (_, at) => ({
    ...sound[at % sound.length],
    id: at.toString(16).padStart(32, '0'),
  }));
  const { catalogue, browsing } = await libraryOf(
    withFacts(copies).map((photo, at) => ({
      ...photo,
      description: copies[at].description,
      added: 1e12 + (at >> 8),
    })),
  );
  // Only the digest, or the copies would all be stacked.
  for (let from = 0; from < size; from += SEGMENT_SIZE) {
    const block = blockOf(copies.slice(from, from + SEGMENT_SIZE).map(({ traits }) => traits));
    TRAITS.digest.absorb(catalogue, from / SEGMENT_SIZE, TRAITS.digest.make(catalogue, block));
  }
  for (const [row, work] of Object.values(WORK).entries()) {
    const runs = Array.from({ length: 5 }, () => {
      const start = performance.now();
      work(browsing);
      return performance.now() - start;
    });
    times[row].push(runs.sort((a, b) => a - b)[2].toFixed(1));
  }
}
console.log(markdownTable([['median ms', ...SIZES.map((size) => size.toLocaleString('en'))], ...times]));
