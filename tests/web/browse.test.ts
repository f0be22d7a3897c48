// Addresses, and what pages make of albums, dates, folders and subjects.

import { describe, expect, test } from 'vitest';
import { addressOf, fieldsOf, queryAt } from '../../web/catalogue/address.ts';
import { labelName } from '../../web/catalogue/label-names.ts';
import {
  inOrder,
  moreLike,
  noneOf,
  toggleFilter,
  toNeighbour,
  toSample,
  withFilter,
  without,
  withSentence,
} from '../../web/catalogue/moves.ts';
import { emptyQuery, zones } from '../../web/catalogue/query.ts';
import { browsingOver, familyPhoto, familyPhotos, file } from '../support/family-catalogue.ts';
import { understand } from '../support/search.ts';

const AWKWARD = [
  'a&b=c',
  '100% #1?',
  '%28 + %3A',
  '"><img onerror=x>',
  'שלום 🌅',
  'cafe\u0301',
  'C:\\x',
  'a|b,c',
];

const idsOf = (photos) => photos.map(({ id }) => id);
const queryOf = (address) =>
  queryAt(new URLSearchParams(new URL(address, 'https://example.org').hash.slice(1)));
const at = (...labels) => labels.reduce((query, label) => withFilter(query, label), emptyQuery);
const wordsOf = (all) => all.map(({ words }) => words);

describe('the address', () => {
  test.each(AWKWARD)('keeps %s as a folder, a file name and a sentence', (text) => {
    const query = {
      filters: [['top:black'], [`folder:${text}`, 'folder:B']],
      name: text,
      withoutScreenshots: true,
      steps: [{ kind: 'sentence', text }],
      painting: { top: 'any-blue' },
      palette: [
        { colour: '#0b3d91', share: 0.35, zone: 'left' },
        { colour: '#fc3d21', share: 0 },
      ],
      order: 'oldest',
    };
    expect(queryOf(addressOf(fieldsOf(query)))).toEqual(query);
  });

  test('of the first release leads where it did', () => {
    expect(queryOf('#label=top:black&label=folder:Trip%2FDay+1&order=newest&name=img')).toEqual({
      ...at('top:black', 'folder:Trip/Day 1'),
      order: 'newest',
      name: 'img',
    });
  });

  test('leads to the top when it is malformed', () => {
    expect(queryOf('#%E0%A4%A&order=sideways&=&or=x&colour=red&paint=sky:blue&words=+')).toEqual(emptyQuery);
  });
});

describe('a page', async () => {
  const photos = familyPhotos(450);
  const { catalogue, browsing } = await browsingOver(photos);
  const firstScreen = (query) => idsOf(browsing.page(query).photos.slice(0, 30));

  test('gives each colour label plain words of its own', () => {
    const labels = zones.flatMap((zone) => browsing.paints().map(({ name }) => `${zone}:${name}`));
    expect(new Set(labels.map(labelName)).size).toBe(200);
    expect(['top:vivid-bright-blue', 'month:07', 'folder:a:b-c'].map(labelName)).toEqual([
      'bright blue, top',
      'July',
      'a:b-c',
    ]);
  });

  test('with a label that the library does not have says so, and offers the way out', () => {
    expect(browsing.page(at('year:2019', 'folder:gone'))).toMatchObject({
      count: 0,
      remarks: [{ kind: 'no-match', words: 'No photo matches “gone”.' }],
      broader: [{ words: 'without gone', filters: [['year:2019']] }],
    });
  });

  test('at the top offers subjects by name, with years, towns and colours', () => {
    const { narrower } = browsing.page(emptyQuery);
    expect(wordsOf(narrower)).toEqual(
      expect.arrayContaining(['dog', 'cat', 'duck', 'child', '2019', 'Portugal']),
    );
    expect(narrower.some(({ change }) => zones.includes(change[0].split(':')[0]))).toBe(true);
  });

  test('goes up and down nested labels one at a time', () => {
    expect(browsing.page(at('subject:animal/dog')).broader).toMatchObject([
      { words: 'animal', filters: [['subject:animal']] },
    ]);
    const dogs = browsing.page(at('subject:animal')).narrower.find(({ words }) => words === 'dog');
    expect(dogs.filters).toEqual([['subject:animal/dog']]);
    expect(wordsOf(browsing.page(at('town:Portugal/Faro/Lagos', 'month:07')).broader).sort()).toEqual([
      'Faro',
      'without July',
    ]);
  });

  test('keeps a neighbour that was entered through later picks', () => {
    const [child] = browsing.page(emptyQuery).narrower;
    const bySample = toSample(emptyQuery, child, child.samples[0].id, []);
    for (const query of [bySample, moreLike(toNeighbour(emptyQuery, child), photos[9].id, [])])
      expect(browsing.page(query).count).toBe(child.count);
    expect(browsing.page(bySample).photos[0].id).toBe(child.samples[0].id);
  });

  test('has fewer close matches with each pick, and no fewer photos', () => {
    let query = emptyQuery;
    const pages = [0, 1, 2, 3].map(() => {
      const page = browsing.page(query);
      query = moreLike(query, firstScreen(query)[1], firstScreen(query));
      return page;
    });
    expect(pages.map(({ count }) => count)).toEqual([450, 450, 450, 450]);
    expect(pages[1].close).toBeLessThan(450 / 2);
    for (const step of [2, 3])
      expect(pages[step].close).toBeLessThanOrEqual(Math.max(12, pages[step - 1].close - 1));
  });

  test('counts a double click as one pick, and the same pick from the next screen as another', () => {
    const once = moreLike(emptyQuery, photos[0].id, [photos[1].id]);
    expect(moreLike(once, photos[0].id, [photos[1].id])).toBe(once);
    expect(moreLike(once, photos[0].id, [photos[2].id]).steps).toHaveLength(2);
  });

  test('shows no refused photo again before all the others, and says when nothing is left', () => {
    let query = at('town:Japan');
    const seen = new Set();
    while (seen.size < 50) {
      const shown = firstScreen(query).slice(0, 10);
      expect(shown.filter((id) => seen.has(id))).toEqual([]);
      for (const id of shown) seen.add(id);
      query = noneOf(query, shown);
    }
    expect(browsing.page(query)).toMatchObject({ count: 50, close: 0, remarks: [{ kind: 'nothing-left' }] });
  });

  test('of an album is in its order, until something ranks', () => {
    const order = idsOf([7, 300, 2, 41, 99].map((number) => photos[number]));
    catalogue.setAlbums([{ id: 'a', name: 'Best', photos: order }]);
    expect(browsing.ids(at('album:a'), 'all')).toEqual(order);
    const picked = moreLike(at('album:a'), order[3], []);
    expect(browsing.ids(picked, 'all')[0]).toBe(order[3]);
    const close = browsing.ids(inOrder(picked, 'album'), 'close');
    expect(close).toEqual(order.filter((id) => close.includes(id)));
    catalogue.setAlbums([{ id: 'a', name: 'Renamed', photos: order.toReversed() }]);
    expect(browsing.page(at('album:a'))).toMatchObject({
      chips: [{ words: 'Renamed' }],
      photos: order.toReversed().map((id) => ({ id })),
    });
  });

  test('names a photo by the copy that is looked at, and never by a left-out one', () => {
    const { id } = photos[3];
    const nameIn = (query) => browsing.tiles([id], query)[0].name;
    expect([emptyQuery, at('folder:Pictures')].map(nameIn)).toEqual(['secret 3.jpg', 'IMG_0003.JPG']);
    catalogue.setLeftOut(['Private']);
    expect(
      JSON.stringify([browsing.details(id), browsing.photos([id]), browsing.page(emptyQuery)]),
    ).not.toMatch(/secret|Private/);
    catalogue.setLeftOut([]);
  });

  test('treats the pick of a removed photo as never made', () => {
    const shown = idsOf(photos.slice(10, 40));
    const query = moreLike(moreLike(emptyQuery, shown[0], shown), shown[1], shown);
    catalogue.remove([shown[0]]);
    expect(browsing.ids(query, 'all')).toEqual(
      browsing.ids(without(query, { kind: 'step', index: 0 }), 'all'),
    );
    expect(browsing.page(query).chips.map(({ tile }) => tile?.id)).toEqual([undefined, shown[1]]);
  });
});

test('photos not yet read for subjects lead the guesses, and are counted apart', async () => {
  const unread = [300, 301, 302].map((number) => ({ ...familyPhoto(number), subjects: undefined }));
  const { browsing } = await browsingOver([...familyPhotos(100), ...unread]);
  const remarks = [{ kind: 'unread', words: '3 photos not yet read for subjects may match too.' }];
  expect(browsing.page(at('subject:animal/dog')).remarks).toEqual(remarks);
  const typed = browsing.page(withSentence(emptyQuery, 'dog'));
  expect(typed.remarks).toEqual(remarks);
  expect(idsOf(typed.photos.slice(typed.close, typed.close + 3)).sort()).toEqual(idsOf(unread).sort());
});

test('the user’s work holds for photos that are added after it, and after clearing', async () => {
  const { catalogue, browsing } = await browsingOver([]);
  const photo = { ...familyPhoto(1), subjects: ['subject:animal/dog', 'subject:animal/cat'] };
  catalogue.setAlbums([{ id: 'a', name: 'A', photos: [photo.id] }]);
  catalogue.setCorrectedDates(new Map([[photo.id, '1961-04']]));
  catalogue.setTakenOff(new Map([[photo.id, ['subject:animal/cat']]]));
  for (const empty of [() => catalogue.remove([photo.id]), () => catalogue.clear(), () => {}]) {
    file(catalogue, [photo]);
    const details = browsing.details(photo.id);
    expect(details.photo).toMatchObject({ taken: '1961-04', takenFrom: 'user' });
    const own = details.labels.filter(({ family }) =>
      ['album', 'year', 'month', 'time', 'subject'].includes(family),
    );
    expect(wordsOf(own).sort()).toEqual(['1961', 'A', 'April', 'dog']);
    expect(browsing.count(understand(browsing, emptyQuery, 'lodz'))).toBe(1);
    empty();
  }
});

describe('facets', async () => {
  const deep = Array.from({ length: 300 }, (_, number) => ({
    ...familyPhoto(500 + number),
    locations: [{ root: 'disk', path: `Archive/Roll ${number}/1.jpg`, size: 1, modified: 1 }],
  }));
  const { catalogue, browsing } = await browsingOver([...familyPhotos(90), ...deep]);

  test('list folders one level at a time, and say how many the limit cut off', () => {
    const top = browsing.facets(emptyQuery, 'folder').values;
    expect(wordsOf(top)).toEqual(['Archive', 'Phone', 'Pictures', 'Private', 'Scans']);
    expect(top[0]).toMatchObject({ count: 300, hasChildren: true });
    const rolls = browsing.facets(emptyQuery, 'folder', { under: 'folder:Archive', limit: 11 });
    expect([rolls.total, rolls.values.length, rolls.values[10].words]).toEqual([300, 11, 'Roll 10']);
  });

  test('find a folder at any depth', () => {
    expect(wordsOf(browsing.facets(emptyQuery, 'folder', { search: 'CHRIST' }).values)).toEqual([
      'Pictures/2018/Christmas',
      'Pictures/2019/Christmas at Gran’s',
    ]);
  });

  test('take several values of a kind, and let a folder give way to one inside it', () => {
    const press = (query, family, options, words) =>
      toggleFilter(
        query,
        browsing.facets(query, family, options).values.find((value) => value.words === words),
      );
    let query = press(press(emptyQuery, 'folder', {}, 'Pictures'), 'folder', {}, 'Phone');
    query = press(query, 'folder', { under: 'folder:Pictures' }, 'Beach');
    expect(query.filters).toEqual([['folder:Phone', 'folder:Pictures/Beach']]);
    expect(browsing.count(query)).toBe(20);
  });

  test('show left-out folders only when asked', () => {
    catalogue.setLeftOut(['Archive']);
    expect(wordsOf(browsing.facets(emptyQuery, 'folder').values)).not.toContain('Archive');
    expect(browsing.facets(emptyQuery, 'folder', { withLeftOut: true }).values[0]).toMatchObject({
      own: 300,
      isLeftOut: true,
    });
  });
});
