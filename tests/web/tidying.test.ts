// The labels for junk, the orders by name and by import, and the choice of highlights.

import sharp from 'sharp';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { wasmOptions } from '../../scripts/load-wasm.ts';
import { today } from '../../web/base/clock.ts';
import { labelName } from '../../web/catalogue/label-names.ts';
import { TRAITS } from '../../web/catalogue/likeness.ts';
import { inOrder, withFilter } from '../../web/catalogue/moves.ts';
import { addedLabel, emptyQuery, FAVOURITES, onThisDay } from '../../web/catalogue/query.ts';
import { memoriesOf } from '../../web/features/timeline/memories.ts';
import { loadTraits } from '../../web/media/traits.ts';
import { browsingOver, familyPhoto } from '../support/family-catalogue.ts';
import { read } from '../support/media.ts';
import { seeded } from '../support/random.ts';
import { noise } from '../support/scenes.ts';
import { understand } from '../support/search.ts';

const { traitsOf } = await loadTraits(wasmOptions('traits'));
const random = seeded(11);
const YEAR = Number(today().slice(0, 4));

let made = 0;
const at = (path, more = {}, size = 1000) => ({
  ...familyPhoto(made++),
  taken: undefined,
  town: undefined,
  rating: undefined,
  isScreenshot: undefined,
  locations: [path].flat().map((each) => ({ root: 'disk', path: each, size, modified: 5 })),
  ...more,
});
const pathsOf = (browsing, ids, query = emptyQuery) =>
  browsing.photos(ids, query).map(({ locations }) => locations[0].path);
const found = (browsing, query) => pathsOf(browsing, browsing.ids(query, 'all'), query);
const labelled = (browsing, label) => found(browsing, withFilter(emptyQuery, label));

/** Blotches under a fine grain, as a sharp photo has. */
async function grainy() {
  const pixels = await noise(random).raw().toBuffer();
  const grain = Array.from({ length: pixels.length / 3 }, () => random.below(41) - 20);
  const data = Uint8ClampedArray.from(pixels, (value, index) => value + grain[Math.floor(index / 3)]);
  return sharp(data, { raw: { width: 240, height: 180, channels: 3 } });
}

async function overPictures(pictures) {
  const photos = [];
  for (const [name, picture, more] of pictures) {
    const photo = await read(await picture.jpeg({ quality: 92 }).toBuffer());
    photos.push(at(name, { description: photo.description, thumbnail: photo.thumbnail, ...more }));
  }
  const { catalogue, browsing } = await browsingOver(photos.map(({ thumbnail: _, ...photo }) => photo));
  catalogue.derive(
    TRAITS,
    photos.map(({ id }) => id),
    photos.map(({ thumbnail }) => traitsOf(thumbnail)),
  );
  return {
    catalogue,
    browsing,
    idOf: (name) => photos.find(({ locations }) => locations[0].path === name).id,
  };
}

/** `isOnLine` tells the places of a 9 by 9 square over which the camera moved. */
const shaken = (picture, isOnLine) =>
  picture.convolve({
    width: 9,
    height: 9,
    kernel: Array.from({ length: 81 }, (_, place) => Number(isOnLine(place))),
  });

describe('labels for junk', () => {
  test('find the blurred, the shaken and the nearly black, but no dim photo, night scene or screen', async () => {
    const lamp = { input: { create: { width: 50, height: 50, channels: 3, background: 'white' } } };
    const { browsing } = await overPictures([
      ['sharp', await grainy()],
      ['blurred', (await grainy()).blur(3)],
      ['shaken across', shaken(await grainy(), (place) => Math.floor(place / 9) === 4)],
      ['shaken down', shaken(await grainy(), (place) => place % 9 === 4)],
      ['dim', (await grainy()).linear(0.4, 0)],
      ['black', (await grainy()).linear(0.12, 0)],
      ['night', sharp(await (await grainy()).linear(0.12, 0).png().toBuffer()).composite([lamp])],
      ['dark screen', (await grainy()).blur(3).linear(0.12, 0), { isScreenshot: true }],
    ]);
    expect(
      labelled(browsing, 'tidy:blurred')
        .filter((name) => name !== 'night')
        .sort(),
    ).toEqual(['blurred', 'shaken across', 'shaken down']);
    expect(labelled(browsing, 'tidy:dark')).toEqual(['black']);
  });

  test('a screenshot is old after a year, by its file if it has no date', async () => {
    const fresh = at('fresh file', { isScreenshot: true });
    fresh.locations[0].modified = Date.now();
    const { browsing } = await browsingOver([
      at('old', { isScreenshot: true, taken: `${YEAR - 2}-12-30` }),
      at('new', { isScreenshot: true, taken: today() }),
      at('old file', { isScreenshot: true }),
      at('old photo', { taken: '2001' }),
      fresh,
    ]);
    expect(labelled(browsing, 'tidy:old-screenshots').sort()).toEqual(['old', 'old file']);
  });

  test('the largest are a tenth of what is shown, at most 100, the largest first', async () => {
    const photos = Array.from({ length: 1100 }, (_, size) =>
      at(`${size < 25 ? 'Few' : 'Many'}/${size}`, {}, size),
    );
    const { catalogue, browsing } = await browsingOver(photos);
    expect(labelled(browsing, 'tidy:largest')).toEqual(
      Array.from({ length: 100 }, (_, nth) => `Many/${1099 - nth}`),
    );
    catalogue.setLeftOut(['Many']);
    expect(labelled(browsing, 'tidy:largest')).toEqual(['Few/24', 'Few/23', 'Few/22']);
  });

  test.each([
    ['blurry', 'tidy:blurred'],
    ['out of focus', 'tidy:blurred'],
    ['too dark', 'tidy:dark'],
    ['Old screenshots', 'tidy:old-screenshots'],
    ['biggest files', 'tidy:largest'],
    ['on this day', onThisDay()],
  ])('“%s” is understood', async (text, label) => {
    const { browsing } = await browsingOver([at('a', { isScreenshot: true })]);
    expect(understand(browsing, emptyQuery, text)).toEqual(withFilter(emptyQuery, label));
  });

  test.each(['day:', 'day:13-45', 'day:07', 'added:soon', 'added:1e99', 'tidy:'])(
    '%s from an address lets in nothing',
    async (label) => {
      const { browsing } = await browsingOver([at('a', { taken: '2001-07-01' })]);
      expect(browsing.page(withFilter(emptyQuery, label)).count).toBe(0);
      expect(labelName(label)).not.toMatch(/Invalid|NaN/);
    },
  );
});

describe('the order', () => {
  test('by file name keeps each folder together, and counts numbers by their value', async () => {
    const paths = [
      ...['Roll 2/a.jpg', 'Roll 2/a (2).jpg', 'Roll 2/École.jpg', 'Roll 2/scan 1.jpg', 'Roll 2/Scan 002.jpg'],
      ...['Roll 2/scan 10.jpg', `Roll 2/scan ${'9'.repeat(30)}.jpg`, 'Roll 2/Extra/1.jpg', 'Roll 2 b/1.jpg'],
      ...['roll 10/1.jpg', 'roll 10/2.jpg'],
    ];
    const shuffled = paths
      .map((path) => [random.fraction(), path])
      .sort()
      .map(([, path]) => at(path));
    const { browsing } = await browsingOver([...shuffled, at(['Zoo/0.jpg', 'roll 10/1b.jpg'])]);
    const byName = inOrder(emptyQuery, 'name');
    expect(found(browsing, byName)).toEqual([...paths, 'Zoo/0.jpg']);
    expect(found(browsing, withFilter(byName, 'folder:roll 10'))).toEqual([
      'roll 10/1.jpg',
      'roll 10/1b.jpg',
      'roll 10/2.jpg',
    ]);
  });

  test('recently added goes import by import, and then by filing for photos of earlier releases', async () => {
    const added = { old: undefined, 'less old': undefined, back: 3e12, a: 2e12, b: 2e12, first: 9e11 };
    const { browsing } = await browsingOver(
      Object.entries(added).map(([name, time]) => at(name, { added: time })),
    );
    expect(found(browsing, inOrder(emptyQuery, 'added'))).toEqual([
      'back',
      'a',
      'b',
      'first',
      'less old',
      'old',
    ]);
    expect(labelled(browsing, addedLabel(2e12)).sort()).toEqual(['a', 'b']);
  });
});

describe('highlights', () => {
  test('have hearts first, one of each stack, and the flawed last', async () => {
    const twice = await (await grainy()).png().toBuffer();
    const { catalogue, browsing, idOf } = await overPictures([
      ['blurred', (await grainy()).blur(3)],
      ['screen', await grainy(), { isScreenshot: true }],
      ['full', sharp(twice)],
      ['hearted copy', sharp(twice), { width: 2000, height: 1500 }],
      ['plain', await grainy()],
      ['starred', await grainy(), { rating: 5 }],
      ['hearted blur', (await grainy()).blur(3)],
    ]);
    const best = (count) => pathsOf(browsing, browsing.highlights(emptyQuery, count).ids);
    expect(best(3).sort()).toEqual(['full', 'plain', 'starred']);
    catalogue.setAlbums([{ id: FAVOURITES, name: '', photos: ['hearted blur', 'hearted copy'].map(idOf) }]);
    expect(best(4)).toEqual(['hearted copy', 'hearted blur', 'starred', 'plain']);
    expect(best(20).slice(4).sort()).toEqual(['blurred', 'screen']);
  });

  test('come from every day of a trip, although one day has most of the photos', async () => {
    const days = [...Array(60).fill(1), ...[2, 3, 4].flatMap((day) => Array(4).fill(day))];
    const photos = days.map((day, nth) =>
      at(`${day}`, { taken: `2019-07-0${day}T12:${String(nth % 60).padStart(2, '0')}:00` }),
    );
    const { browsing } = await browsingOver(photos);
    expect(pathsOf(browsing, browsing.highlights(emptyQuery, 4).ids).sort()).toEqual(['1', '2', '3', '4']);
  });
});

test('the timeline offers this day of earlier years, the trips and the years', async () => {
  vi.setSystemTime(new Date(2024, 1, 29, 23, 30));
  onTestFinished(() => vi.useRealTimers());
  const trip = Array.from({ length: 12 }, (_, nth) =>
    at(`Algarve/${nth}`, { taken: `2001-07-1${nth % 3}T12:00:${10 + nth}` }),
  );
  const photos = [...trip, at('now', { taken: '2024-02-29' }), at('vague', { taken: '2004-02' })];
  const memoriesAmong = async (some) => {
    const { browsing } = await browsingOver(some);
    const memories = await memoriesOf(browsing, emptyQuery, browsing.timeline(emptyQuery).sections);
    return memories.map(({ title, query }) => `${title}: ${browsing.count(query)}`);
  };
  expect(await memoriesAmong(photos)).toEqual(['Algarve: 12', '2024: 1', '2004: 1', '2001: 12']);
  expect((await memoriesAmong([...photos, at('then', { taken: '2004-02-29T09:00:00' })]))[0]).toBe(
    'On this day: 2',
  );
});
