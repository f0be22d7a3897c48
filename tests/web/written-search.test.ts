// Searching by what the files say: captions, people and seasons.

import { expect, test } from 'vitest';
import { emptyQuery } from '../../web/catalogue/query.ts';
import { browsingOver, familyPhoto } from '../support/family-catalogue.ts';
import { suggest, understand } from '../support/search.ts';

const [SYDNEY, LAGOS] = [
  { position: [-33.86, 151.2], town: 'Australia/New South Wales/Sydney' },
  { position: [37.1, -8.67], town: 'Portugal/Faro/Lagos' },
];
const FACTS = {
  supper: { title: 'Harvest supper', caption: 'Marrows on the trestle, café à côté' },
  shed: { caption: 'Blue shed in Lagos' },
  finished: {},
  dusk: { caption: 'Evening' },
  ada: { people: ['Ada Example', 'Bo Sample'], subjects: ['subject:animal/dog'] },
  bo: { people: ['Bo Sample'] },
  tagged: { keywords: ['Ada Example'] },
  sydneyJanuary: { ...SYDNEY, taken: '2019-01-10T12:00:00' },
  sydneyJuly: { ...SYDNEY, taken: '2019-07-10T12:00:00' },
  chileDecember: { town: 'Chile/Maule/Talca', taken: '2020-12' },
  lagosJanuary: { ...LAGOS, taken: '2019-01-10T12:00:00' },
  lagosJuly: { ...LAGOS, taken: '2019-07-10' },
  nowhereOctober: { taken: '2019-10-01' },
  sometime: { taken: '2019' },
};
const photos = Object.entries(FACTS).map(([name, facts], at) => {
  const { id, description, width, height } = familyPhoto(at);
  const locations = [
    { root: 'disk', path: `All/${name === 'finished' ? name : `${at}x`}.jpg`, size: 1, modified: 1 },
  ];
  return { id, description, width, height, locations, name, subjects: [], ...facts };
});
const libraries = {
  'with subjects': (await browsingOver(photos)).browsing,
  'without subjects': (await browsingOver(photos.map((photo) => ({ ...photo, subjects: undefined }))))
    .browsing,
};

const CASES = [
  ['harvest', 'supper'],
  ['Marrows on the trestle', 'supper'],
  ['the trestle with a marrow', 'supper'],
  ['cafe', 'supper'],
  ['shed', 'shed'],
  ['Blue shed in Lagos', 'shed'],
  ['evening', 'dusk'],
  ['bo sample', 'ada bo'],
  ['Bo', 'ada bo'],
  ['Ada Example', 'ada tagged'],
  ['ada and bo', 'ada'],
  ['summer', 'chileDecember lagosJuly sydneyJanuary'],
  ['winter', 'lagosJanuary sydneyJuly'],
  ['summer 2019', 'lagosJuly sydneyJanuary'],
  ['summer 2018', 'sydneyJanuary'],
  ['summer of 2021', 'chileDecember'],
  ['fall or winter 2019', 'lagosJanuary nowhereOctober sydneyJuly'],
  ['summer in australia', 'sydneyJanuary'],
];

test.each(Object.keys(libraries).flatMap((library) => CASES.map((each) => [library, ...each])))(
  '%s, "%s" finds %s',
  (library, text, names) => {
    const browsing = libraries[library];
    const found = browsing.ids(understand(browsing, emptyQuery, text), 'close');
    expect(
      found
        .map((id) => photos.find((it) => it.id === id).name)
        .sort()
        .join(' '),
    ).toBe(names);
  },
);

test('people are offered while their names are typed, and counted', () => {
  const browsing = libraries['with subjects'];
  expect(suggest(browsing, emptyQuery, 'sam')).toContainEqual(
    expect.objectContaining({ kind: 'person', words: 'Bo Sample', count: 2 }),
  );
});
