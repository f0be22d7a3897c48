// How many of a palette's first 20 results are among the 60 best by a count of pixels that shares no code
// with the core: sharp decodes each photo, and every pixel of a 32x32 sample is held to the palette in CIELAB.
import sharp from 'sharp';
import { markdownTable } from '../../scripts/markdown-table.ts';
import { TRAITS } from '../../web/catalogue/likeness.ts';
import { emptyQuery } from '../../web/catalogue/query.ts';
import { seeded } from '../support/random.ts';
import { hasShared, shared } from '../support/shared.ts';
import { cached } from '../support/shared-photos.ts';
import { toLab } from './seeker/memories.ts';
import { percent } from './seeker/seek.ts';
import { browsingOf, sharedCollection, sharedTraits } from './seeker/world.ts';

const PALETTES = 100;
const FIRST = 20;
const BEST = 60;
const SIDE = 32;
const PIXELS = SIDE * SIDE;
/** A pixel counts for the nearest colour of the palette, if that is within one of these distances. */
const REACHES = [20, 25, 30];

if (!hasShared) {
  console.log('Skipped: it needs the photos in ../shared.');
  process.exit();
}

const collection = await sharedCollection();
const { photos } = collection;
const samples = await cached('pixel-samples', async () => {
  const all = new Uint8Array(photos.length * PIXELS * 3);
  for (const [at, { locations }] of photos.entries()) {
    const options = { fit: 'fill', kernel: 'nearest', fastShrinkOnLoad: false };
    const picture = sharp(shared(locations[0].path)).resize(SIDE, SIDE, options).toColourspace('srgb');
    all.set(await picture.removeAlpha().raw().toBuffer(), at * PIXELS * 3);
  }
  return all;
});
const rgbAt = (pixel) => [samples[3 * pixel], samples[3 * pixel + 1], samples[3 * pixel + 2]];
const labs = new Int8Array(samples.length);
for (let pixel = 0; pixel < samples.length / 3; pixel++)
  labs.set(toLab(rgbAt(pixel)).map(Math.round), 3 * pixel);

/** For each reach, each photo's area in the palette's colours, none counted beyond its share. */
function matchingAreas(palette) {
  const wanted = Float32Array.from(palette.flatMap(({ rgb }) => toLab(rgb)));
  const areas = REACHES.map(() => new Float32Array(photos.length));
  const squaredReaches = REACHES.map((reach) => reach * reach);
  const counts = new Int32Array(REACHES.length * palette.length);
  for (let photo = 0; photo < photos.length; photo++) {
    counts.fill(0);
    for (let at = photo * PIXELS * 3; at < (photo + 1) * PIXELS * 3; at += 3) {
      let least = 1e9;
      let nearest = 0;
      for (let colour = 0; colour < wanted.length; colour += 3) {
        const l = labs[at] - wanted[colour];
        const a = labs[at + 1] - wanted[colour + 1];
        const b = labs[at + 2] - wanted[colour + 2];
        if (l * l + a * a + b * b < least) {
          least = l * l + a * a + b * b;
          nearest = colour;
        }
      }
      for (let reach = 2; reach >= 0 && least <= squaredReaches[reach]; reach--) counts[nearest + reach]++;
    }
    for (const [reach, area] of areas.entries())
      area[photo] = palette.reduce(
        (sum, { share }, at) => sum + Math.min(share, counts[3 * at + reach] / PIXELS),
        0,
      );
  }
  return areas;
}

const random = seeded(1);
const sources = {
  'anywhere in sRGB': () => [0, 1, 2].map(() => random.below(256)),
  'pixels of the photos': () => rgbAt(random.below(samples.length / 3)),
};

function randomPalette(colourOf) {
  const weights = Array.from({ length: 1 + random.below(5) }, () => 1 + random.below(4));
  const total = weights.reduce((sum, weight) => sum + weight);
  return weights.map((weight) => ({ rgb: colourOf(), share: weight / total }));
}

const rankings = {
  Huetrail: await browsingOf(collection, undefined, [[TRAITS, await sharedTraits()]]),
  'colour terms alone, as in a gallery': await browsingOf(collection),
};
const indexOf = new Map(photos.map(({ id }, index) => [id, index]));

/** For each ranking and reach, the share of its first results that are among the best. */
function agreementOn(palette) {
  const areas = matchingAreas(palette);
  // Photos that tie with the last of the best count too, unless they have nothing of the palette.
  const bars = areas.map((area) => Math.max(Number.MIN_VALUE, area.toSorted().at(-BEST)));
  const colours = palette.map(({ rgb, share }) => ({
    colour: `#${Buffer.from(rgb).toString('hex')}`,
    share,
  }));
  return Object.values(rankings).map((browsing) => {
    const first = browsing.page({ ...emptyQuery, palette: colours }).photos.slice(0, FIRST);
    return areas.map(
      (area, reach) => first.filter(({ id }) => area[indexOf.get(id)] >= bars[reach]).length / FIRST,
    );
  });
}

const rows = [['colours from', 'ranking', ...REACHES.map((reach) => `within ${reach}`)]];
const addRows = (title, results) => {
  for (const [ranking, name] of Object.keys(rankings).entries()) {
    const meanOf = (reach) => results.reduce((sum, each) => sum + each[ranking][reach], 0) / results.length;
    rows.push([title, name, ...REACHES.map((_, reach) => percent(meanOf(reach)))]);
  }
};
for (const [title, colourOf] of Object.entries(sources))
  addRows(
    title,
    Array.from({ length: PALETTES }, () => agreementOn(randomPalette(colourOf))),
  );
addRows('#0b3d91 with #fc3d21', [
  agreementOn([
    { rgb: [0x0b, 0x3d, 0x91], share: 0.5 },
    { rgb: [0xfc, 0x3d, 0x21], share: 0.5 },
  ]),
]);
console.log(`Of the first ${FIRST} results, those among the ${BEST} best of ${photos.length} photos\n`);
console.log(markdownTable(rows));
