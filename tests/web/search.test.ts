// What the search box makes of typed text.

import { describe, expect, test } from 'vitest';
import { withFilter, withName } from '../../web/catalogue/moves.ts';
import { emptyQuery } from '../../web/catalogue/query.ts';
import { browsingOver, familyPhoto, familyPhotos } from '../support/family-catalogue.ts';
import { suggest, understand } from '../support/search.ts';

const NAMES = [
  'Cafe\u0301 de Flore.JPG',
  'café.jpg',
  '(1) 100%.png',
  'ＩＭＧ_7.jpg',
  'Algarve 2019 dog.jpg',
  '1.jpg',
  'my_duck2.jpg',
  'vacation.jpg',
  'DSC01234.ARW',
];

const named = NAMES.map((name, at) => ({
  ...familyPhoto(1000 + at),
  subjects: [],
  keywords: undefined,
  locations: [{ root: 'disk', path: `Odds/${name}`, size: 1, modified: 1 }],
}));
const photos = [...familyPhotos(360), ...named];
const { catalogue, browsing } = await browsingOver(photos);
catalogue.setAlbums([{ id: 'a1', name: 'Wedding of Åsa', photos: photos.slice(0, 9).map(({ id }) => id) }]);
const withoutSubjects = (await browsingOver(photos.map((photo) => ({ ...photo, subjects: undefined }))))
  .browsing;

const typed = (text, from = browsing) => understand(from, emptyQuery, text);
const chipsOf = (text, from = browsing) =>
  from.page(typed(text, from)).chips.map(({ kind, words }) => `${kind}: ${words}`);
const idsWhere = (isWanted) =>
  photos
    .filter(isWanted)
    .map(({ id }) => id)
    .sort();

describe('understanding', () => {
  test.each([
    ['algarve 2019 dog', ['folder: Pictures/Algarve 2019', 'year: 2019', 'sentence: dog']],
    ['Dogs in the ALGARVE, 2019', ['folder: Pictures/Algarve 2019', 'year: 2019', 'sentence: Dogs']],
    ['lodz', ['town: Łódź']],
    ['ŁÓDŹ', ['town: Łódź']],
    ['sao paulo', ['town: São Paulo']],
    ['portugal or poland', ['town: Portugal or Poland']],
    ['lagos portugal', ['named: lagos', 'town: Portugal']],
    ['Christmas', ['named: Christmas']],
    ["christmas at gran's", ['folder: Pictures/2019/Christmas at Gran’s']],
    ['東京', ['folder: Pictures/東京旅行']],
    ['wedding of asa', ['album: Wedding of Åsa']],
    ['canon', ['camera: Canon EOS 5D']],
    ['iphone 12', ['camera: Apple iPhone 12']],
    ['iphone 2018', ['named: iphone', 'year: 2018']],
    ['5 stars', ['rating: 5 stars']],
    ['screenshots', ['kind: screenshots']],
    ['wide', ['orientation: wide']],
    ['tall 2019', ['orientation: tall', 'year: 2019']],
    ['square or portrait format', ['orientation: square or tall']],
    ['wide photos of dogs', ['orientation: wide', 'sentence: dogs']],
    ['tall tree', ['sentence: tall tree']],
    ['evening', ['time: evening']],
    ['undated', ['year: undated']],
    ['2018 or 2019', ['year: 2018 or 2019']],
    ['2018, 2019 and 2021', ['year: 2018, 2019 or 2021']],
    ['summer 2019', ['season: summer 2019']],
    ['Summer 1975', ['folder: Scans/Summer 1975']],
    ['winter 2019', ['season: winter 2019']],
    ['summer', ['season: summer']],
    ['july 2019', ['dates: July 2019']],
    ['june or july 2019', ['dates: June 2019 or July 2019']],
    ['may to august 2019', ['dates: May to August 2019']],
    ['2018-2021', ['dates: 2018 to 2021']],
    ['from 2021 to 2018', ['dates: 2018 to 2021']],
    ['between dec 2018 and feb 2019', ['dates: December 2018 to February 2019']],
    ['before 2019', ['dates: until 2018']],
    ['after december 2019', ['dates: since January 2020']],
    ['1990s', ['dates: 1990 to 1999']],
    ['red', ['colour: red']],
    ['light blue and #FC3D21', ['colour: pale blue', 'colour: #fc3d21 30%']],
    ['blue at the top 2019', ['year: 2019', 'paint: any blue, top']],
    ['zoe dog', ['sentence: zoe', 'sentence: dog']],
    ['img_001 2019', ['year: 2019', 'name: img_001']],
    ['dsc', ['name: dsc']],
    ['a dog on the sand in Lisbon in 2019', ['town: Lisbon', 'year: 2019', 'sentence: a dog on the sand']],
    [
      'algarve a red ball in the water',
      ['folder: Pictures/Algarve 2019', 'sentence: a red ball in the water'],
    ],
  ])('"%s"', (text, chips) => {
    expect(chipsOf(text)).toEqual(chips);
  });

  test.each(['14 August 1993', 'august 14th, 1993', '1993-08-14', '14.8.1993'])(
    'reads the day in "%s"',
    (text) => {
      expect(browsing.ids(typed(text), 'all').sort()).toEqual(
        idsWhere(({ taken }) => taken === '1993-08-14'),
      );
    },
  );

  test.each([
    'a girl in a red coat feeds ducks',
    'A girl at night',
    'two children are reading',
    'a nice day at the beach',
    'people march in the evening sun',
    'girl playing with a christmas toy',
    'red car',
    '2 dogs',
  ])('leaves "%s" whole', (text) => {
    expect(typed(text)).toEqual({ ...emptyQuery, steps: [{ kind: 'sentence', text }] });
  });

  test('takes what is in quotes for a sentence', () => {
    expect(chipsOf('“Christmas 2019”')).toEqual(['sentence: Christmas 2019']);
  });

  test('finds all the folders of a name, and keeps the rest of the query', () => {
    const query = understand(browsing, withFilter(emptyQuery, 'camera:Canon EOS 5D'), 'christmas');
    expect(browsing.ids(query, 'all').sort()).toEqual(
      idsWhere(
        ({ camera, locations }) => camera === 'Canon EOS 5D' && locations.at(-1).path.includes('Christmas'),
      ),
    );
  });

  test.each([
    ['', [], photos.length],
    [' \u00a0', [], photos.length],
    ['???', ['sentence: ???'], 0],
    ['.*', ['sentence: .*'], 0],
    ['constructor', ['sentence: constructor'], 0],
    ['__proto__ top', ['name: __proto__ top'], 0],
    ['\ud800', ['sentence: \ufffd'], 0],
    ['or or', ['sentence: or or'], 0],
    ['x '.repeat(5000), [expect.stringMatching(/^sentence: [x ]{1,400}$/)], 0],
  ])('takes odd text for no more than it says (%#)', (text, chips, close) => {
    expect(chipsOf(text)).toEqual(chips);
    expect(browsing.page(typed(text)).close).toBe(close);
    expect(suggest(browsing, emptyQuery, text)[0]?.kind).toBe(chipsOf(text)[0]?.split(':')[0]);
    expect(suggest(browsing, emptyQuery, text).length).toBeLessThan(12);
  });
});

describe('file names', () => {
  test.each([
    ['CAFÉ', [0, 1]],
    [' flore\u00a0 cafe ', [0]],
    ['(1) 100%', [2]],
    ['img_7', [3]],
    ['.*', []],
  ])('"%s" finds the files whose names hold every word', (name, found) => {
    expect(browsing.ids(withName(emptyQuery, name), 'all').sort()).toEqual(
      found.map((at) => named[at].id).sort(),
    );
  });

  test.each(NAMES.map((name, at) => [name, at]))(
    '%s finds its file first, also as a pasted path',
    (name, at) => {
      for (const text of [name, name.toUpperCase().normalize(), `"C:\\Users\\Me\\Odds\\${name}"`])
        for (const from of [browsing, withoutSubjects])
          expect(from.page(typed(text, from)).photos[0].id).toBe(named[at].id);
    },
  );

  test('a name that no file has says so', () => {
    expect(browsing.page(typed('IMG_9999.jpg'))).toMatchObject({
      count: 0,
      remarks: [{ words: 'No file name holds “IMG_9999.jpg”.' }],
    });
  });
});

describe('typed subjects', () => {
  const shows = (subject) => (photo) => photo.subjects.some((label) => label.includes(subject));

  test.each([
    ['puppies', shows('dog')],
    ['bird', shows('bird')],
    ['dog or child', (photo) => shows('dog')(photo) || shows('child')(photo)],
  ])('"%s" makes close matches of their photos, and leaves none out', (text, isWanted) => {
    expect(browsing.ids(typed(text), 'close').sort()).toEqual(idsWhere(isWanted));
    expect(browsing.count(typed(text))).toBe(photos.length);
  });

  test('a keyword, or a whole word of a file name, comes first', () => {
    const tagged = idsWhere(({ keywords }) => keywords?.includes('cat'));
    const cats = browsing.ids(typed('cat'), 'close');
    expect(cats.slice(0, tagged.length).sort()).toEqual(tagged);
    expect(cats.length).toBeGreaterThan(tagged.length);
    expect(cats).not.toContain(named[NAMES.indexOf('vacation.jpg')].id);
    expect(browsing.page(typed('duck')).photos[0].name).toBe('my_duck2.jpg');
  });

  test('one that no photo shows says so before the guesses', () => {
    expect(browsing.page(typed('giraffe'))).toMatchObject({
      close: 0,
      count: photos.length,
      remarks: [{ kind: 'no-such-subject', words: 'No photo seems to show “giraffe”. These are guesses.' }],
    });
  });

  test('without subjects, words find folders, keywords and files, or say why they cannot', () => {
    expect(['beach', 'zoe', 'flore'].flatMap((text) => chipsOf(text, withoutSubjects))).toEqual([
      'folder: Pictures/Beach',
      'keyword: Zoë',
      'name: flore',
    ]);
    expect(withoutSubjects.page(typed('giraffe', withoutSubjects)).remarks[0].kind).toBe('no-model');
  });
});

describe('suggestions', () => {
  const offered = (text, query = emptyQuery) => suggest(browsing, query, text).slice(1);

  test('complete the last word, and count within the words before it', () => {
    const count = idsWhere(
      ({ town, taken }) => town?.startsWith('Portugal/Faro/Lagos') && taken.startsWith('2019'),
    ).length;
    expect(offered('2019 lag').filter(({ kind }) => kind === 'town')).toMatchObject([
      {
        words: 'Lagos',
        detail: 'Faro, Portugal',
        count,
        query: { filters: [['year:2019'], ['town:Portugal/Faro/Lagos']] },
      },
    ]);
  });

  test.each([
    ['alg', 'folder', 'Algarve 2019'],
    ['wedd', 'album', 'Wedding of Åsa'],
    ['do', 'subject', 'dog'],
    ['zo', 'keyword', 'Zoë'],
    ['202', 'year', '2021'],
    ['dec', 'month', 'December'],
    ['eos', 'camera', 'Canon EOS 5D'],
    ['gre', 'colour', 'green'],
    ['vacat', 'name', 'vacation.jpg'],
  ])('for "%s" hold the %s "%s"', (text, kind, words) => {
    expect(suggest(browsing, emptyQuery, text)).toContainEqual(expect.objectContaining({ kind, words }));
  });

  test('tell nothing of a left-out folder', () => {
    const kinds = () =>
      ['priv', 'secret'].flatMap((text) => suggest(browsing, emptyQuery, text)).map(({ kind }) => kind);
    expect(kinds()).toEqual(expect.arrayContaining(['folder', 'name']));
    catalogue.setLeftOut(['Private']);
    expect(new Set(kinds())).toEqual(new Set(['sentence']));
    catalogue.setLeftOut([]);
  });
});
