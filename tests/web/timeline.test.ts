import { describe, expect, test } from 'vitest';
import { formatDate, isDate, shiftedDate } from '../../web/base/dates.ts';
import { spotsOf } from '../../web/catalogue/whereabouts.ts';
import { BareCatalogue } from '../support/catalogue.ts';
import { seeded } from '../support/random.ts';

const HOUR = 3_600_000;
const photo = (taken, folder = 'DCIM/100APPLE', town = undefined) => ({
  taken,
  town,
  locations: [folder].flat().map((each) => ({ root: 'disk', path: `${each}/a.jpg`, size: 1, modified: 1 })),
});
const at = (start, hours) =>
  new Date(Date.parse(`${start}T10:00Z`) + hours * HOUR).toISOString().slice(0, 19);
/** Ten photos a day, an hour apart. */
const stay = (start, days, folder, town) =>
  Array.from({ length: days * 10 }, (_, index) =>
    photo(
      at(start, 24 * Math.floor(index / 10) + (index % 10)),
      folder,
      Array.isArray(town) ? town[index % town.length] : town,
    ),
  );

const catalogue = await BareCatalogue.create();

/** Returns their indices. */
function file(photos) {
  catalogue.clear();
  catalogue.add({
    photos: photos.map((facts, id) => ({ id: `${id}`, width: 4, height: 3, locations: [], ...facts })),
    descriptions: new Uint8Array(photos.length * catalogue.descriptionBytes),
    keys: new Uint8Array(photos.length * catalogue.keyBytes),
  });
  return catalogue.core.live();
}

const sectionsOf = (photos, stacks = photos.map(() => 1)) =>
  catalogue.module.sectionsOf(catalogue.core, file(photos), new Uint32Array(stacks));
const eventsIn = (photos) => sectionsOf(photos).flatMap(({ event }) => event ?? []);
const named = (photos) => eventsIn(photos).map(({ name, from, to }) => `${name} ${to - from}`);
const inOrder = (photos) => photos.toSorted((a, b) => ((a.taken ?? '~') < (b.taken ?? '~') ? -1 : 1));

describe('events', () => {
  const [lagos, tavira, leeds] = [
    'Portugal/Faro/Lagos',
    'Portugal/Faro/Tavira',
    'United Kingdom/England/Leeds',
  ];

  test("are named by the user's own folder, or else by the town or region that holds most of them", () => {
    const photos = [
      ...stay('2019-07-14', 5, 'Pictures/Algarve', lagos),
      ...stay('2019-08-01', 2, 'DCIM (2)/100APPLE', lagos),
      ...stay('2019-09-01', 2, 'Takeout/Photos from 2019', [lagos, tavira]),
      ...stay('2019-10-01', 1, 'Pictures/2019-10-01'),
      ...stay('2019-11-01', 1, 'Pictures/京都'),
    ];
    expect(named(photos)).toEqual(['Algarve 50', 'Lagos 20', 'Faro 20', '京都 10']);
    expect(named(photos.toReversed())).toEqual(named(photos).toReversed());
  });

  test('end at a border, and do not swallow the year of someone who takes photos daily', () => {
    expect(named([...stay('2019-07-14', 3, 'DCIM', lagos), ...stay('2019-07-17', 2, 'DCIM', leeds)])).toEqual(
      ['Lagos 30', 'Leeds 20'],
    );
    expect(named(stay('2019-01-01', 40, 'DCIM', leeds))).toEqual(Array(40).fill('Leeds 10'));
  });

  test('are one for each trip of ten years, whatever else was saved on those days', () => {
    const random = seeded(5);
    const homes = [
      [leeds, [53.8, -1.55]],
      ['United Kingdom/England/Bristol/Clifton', [51.46, -2.6]],
    ];
    const places = [
      [lagos, [37.1, -8.67]],
      ['United Kingdom/Scotland/Oban', [56.4, -5.47]],
      ['Japan/Kyoto/Kyoto/Gion', [35, 135.8]],
    ];
    const photos = Array.from({ length: 40 }, () =>
      photo(random.oneOf([undefined, '2016', '2017-08']), 'Scans'),
    );
    const trips = [];
    for (let year = 2012; year < 2022; year++) {
      const [home, position] = homes[Number(year > 2016)];
      const starts = [60 + random.below(60), 200 + random.below(60)];
      for (let day = 0; day < 365; day++) {
        const on = (hours) => at(`${year}-01-01`, 24 * day + hours);
        if (!starts.includes(day)) {
          for (let left = random.below(4); left > 0; left--)
            photos.push({ ...photo(on(left), 'DCIM', home), position });
          continue;
        }
        const [[town, there], length] = [random.oneOf(places), 6 + random.below(6)];
        const own = random.below(2) ? `Holiday ${trips.length}` : undefined;
        const folder = own ? `Pictures/${own}` : 'DCIM';
        trips.push([own ?? town.split('/')[2], on(0).slice(0, 10), on(24 * (length - 1)).slice(0, 10)]);
        for (let nth = 0; nth < length; nth++, day++) {
          photos.push(photo(random.oneOf([on(-9), on(13), on(0).slice(0, 10)]), 'Phone/WhatsApp Images'));
          // On one day no photo is taken, and one comes from home.
          if (nth === 2) photos.push({ ...photo(on(3), 'Phone/Telegram', home), position });
          for (let left = nth === 2 ? 0 : 8; left > 0; left--) {
            const folders = random.oneOf([
              [folder],
              [folder],
              ['Old disk/Saved', folder],
              [`Backup/${folder}`, folder],
            ]);
            photos.push({ ...photo(on(left), folders, town), position: there });
          }
        }
        day--;
      }
    }
    for (const listed of [inOrder(photos), inOrder(photos).reverse()]) {
      const found = eventsIn(listed).filter(({ isTrip }) => isTrip);
      const spans = found.map(({ name, earliest, latest }) => [name, earliest, latest]);
      expect(spans.sort(([, a], [, b]) => (a < b ? -1 : 1))).toEqual(trips);
    }
  });

  test('are not made of photos whose day is unknown', () => {
    expect(named(['1993-08', undefined].flatMap((taken) => Array(20).fill(photo(taken, 'Scans'))))).toEqual(
      [],
    );
  });
});

test('every photo is under one heading that is true of it, in any library', () => {
  for (let seed = 1; seed <= 30; seed++) {
    const random = seeded(seed);
    let hours = 0;
    const dated = Array.from({ length: random.below(400) }, () => {
      hours += random.below(12) ? random.below(3) : random.below(600);
      return photo(
        at('2018-11-20', hours).slice(0, random.below(20) ? 19 : [4, 7, 10][random.below(3)]),
        'Trip',
      );
    }).sort((a, b) => (a.taken < b.taken ? 1 : -1));
    const photos = [...dated, ...Array(random.below(3)).fill(photo(undefined))];
    const stacks = photos.map(() => 1 + random.below(3));
    let [next, month] = [0, undefined];
    for (const section of sectionsOf(photos, stacks)) {
      const days = photos.slice(section.from, section.to).map(({ taken = '' }) => taken.slice(0, 10));
      expect(section.month).not.toBe(month);
      month = section.month ?? month;
      expect(section).toMatchObject({ from: next, earliest: days.at(-1), latest: days[0] });
      expect(new Set(days.map((day) => `${day.slice(0, 7)} ${day.length}`))).toEqual(
        new Set([`${month} ${days[0].length}`]),
      );
      expect(section.count).toBe(stacks.slice(section.from, section.to).reduce((a, b) => a + b));
      next = section.to;
    }
    expect(next).toBe(photos.length);
  }
});

test('photos share a spot only if they are close and of one town', () => {
  const near = (latitude, longitude, town) => ({ position: [latitude, longitude], town });
  const indices = file([
    near(37.101, -8.671, 'Lagos'),
    {},
    near(37.102, -8.672, 'Lagos'),
    near(37.102, -8.672, 'Luz'),
    near(37.13, -8.672, 'Lagos'),
    near(37.102, 8.672, 'Lagos'),
    // Neighbours in the order of cells, on either side of the date line.
    near(0, 180),
    near(0.01, -180),
  ]);
  const { spots, spotOf } = spotsOf(catalogue, indices);
  expect([...spotOf]).toEqual([0, -1, 0, 1, 2, 3, 4, 5]);
  expect(spots[0]).toEqual({ position: [37.101, -8.671], town: 'Lagos', count: 2, first: 0 });
});

describe('a date', () => {
  test('is shown no more exactly than it is known', () => {
    expect(['1993', '1993-08', '1993-08-14'].map(formatDate)).toEqual([
      '1993',
      'August 1993',
      '14 August 1993',
    ]);
    expect(formatDate('1993-08-14T18:05:09')).toMatch(/^14 August 1993.* 18:05$/);
  });

  test('must exist', () => {
    expect(['2023-02-29', '2024-13', '93', '2024-02-29T25:00:00', 'soon', ''].filter(isDate)).toEqual([]);
    expect(isDate('2024-02-29')).toBe(true);
  });

  test.each([
    ['2019-12-31T23:30:00', { minutes: 45 }, '2020-01-01T00:15:00'],
    ['2019-03-31T02:30:00', { hours: -1 }, '2019-03-31T01:30:00'],
    ['2020-02-29T12:00:00', { years: 1 }, '2021-02-28T12:00:00'],
    ['1993-08-14', { hours: -1 }, '1993-08-14'],
    ['1993-08-14', { days: -14 }, '1993-07-31'],
    ['1993-08', { days: -1, years: 2 }, '1995-08'],
    ['1993-08', { days: 62 }, '1993-10'],
    ['1993', { hours: -5 }, '1993'],
    ['1993', { years: 9000 }, undefined],
  ])('%s shifted by %o is %s', (taken, shift, shifted) => {
    expect(shiftedDate(taken, { years: 0, days: 0, hours: 0, minutes: 0, ...shift })).toBe(shifted);
  });
});
