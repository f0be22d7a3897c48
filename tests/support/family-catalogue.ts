// A made-up family's photos, with the folders, towns and names that people have, in a catalogue.
import { createHash } from 'node:crypto';
import { Browsing } from '../../web/catalogue/browsing.ts';
import { BareCatalogue } from './catalogue.ts';
import { seeded } from './random.ts';

const OUTINGS = [
  {
    folder: 'Pictures/Algarve 2019',
    months: ['2019-07', '2019-08'],
    towns: ['Portugal/Faro/Lagos', 'Portugal/Faro/Faro'],
  },
  { folder: 'Pictures/2018/Christmas', months: ['2018-12'], towns: ['Poland/Łódź Voivodeship/Łódź'] },
  {
    folder: 'Pictures/2019/Christmas at Gran’s',
    months: ['2019-12', '2020-01'],
    towns: ['United Kingdom/England/Reading'],
  },
  { folder: 'Pictures/2019', months: ['2019-02', '2019-05'], towns: ['Portugal/Lisbon/Lisbon', undefined] },
  { folder: 'Pictures/Beach', months: ['2021-06'], towns: ['Nigeria/Lagos/Lagos', 'France/Provence/Nice'] },
  { folder: 'Pictures/Girl scouts', months: ['2021-09'], towns: [undefined] },
  { folder: 'Pictures/東京旅行', months: ['2023-04'], towns: ['Japan/Tokyo/Tokyo'] },
  {
    folder: 'Phone/DCIM',
    months: ['2018-06', '2019-07', '2023-11'],
    towns: ['Brazil/São Paulo/São Paulo', undefined],
  },
  { folder: 'Scans/Summer 1975', months: [], towns: [undefined] },
];

export const SUBJECTS = ['animal/dog', 'animal/cat', 'animal/bird/duck', 'people/child'].map(
  (path) => `subject:${path}`,
);

const twoDigits = (number) => String(number).padStart(2, '0');

/** Each zone has two colours, of which one often lies between the thresholds. */
function descriptionOf(random) {
  const description = new Uint8Array(236);
  for (let zone = 0; zone < 5; zone++) {
    const share = 40 + random.below(215);
    description[zone * 32 + random.oneOf([3, 15, 23, 28, 31])] += share;
    description[zone * 32 + random.below(32)] += 255 - share;
  }
  for (const shape of [163, random.oneOf([165, 167]), 169]) description[shape] = 255;
  for (let at = 0; at < 64; at++) description[172 + at] = Math.round(random.normal(60 / (2 + at)));
  return description;
}

/** The same number always gives the same photo. */
export function familyPhoto(number) {
  const random = seeded(number * 7919 + 1);
  const { folder, months, towns } = OUTINGS[number % OUTINGS.length];
  const time = `${twoDigits(1 + random.below(28))}T${twoDigits(random.below(24))}:${twoDigits(random.below(60))}:00`;
  const locations = [
    { root: 'disk', path: `${folder}/IMG_${String(number).padStart(4, '0')}.JPG`, size: 1000, modified: 5 },
  ];
  if (number % 10 === 3) locations.unshift({ ...locations[0], path: `Private/Copies/secret ${number}.jpg` });
  return {
    id: createHash('md5').update(`family ${number}`).digest('hex'),
    width: 4000,
    height: 3000,
    taken:
      months.length > 0
        ? `${random.oneOf(months)}-${time}`
        : random.oneOf([undefined, '1993', '1993-08', '1993-08-14']),
    camera: random.oneOf(['Canon EOS 5D', 'Apple iPhone 12', 'Apple iPhone 15 Pro', undefined]),
    town: random.oneOf(towns),
    rating: random.oneOf([undefined, undefined, 3, 5]),
    keywords: random.oneOf([undefined, undefined, undefined, ['Zoë'], ['Zoë', 'cat'], ['AC/DC']]),
    isScreenshot: number % 17 === 0 || undefined,
    locations,
    description: descriptionOf(random),
    subjects: SUBJECTS.filter(() => random.below(4) === 0),
  };
}

export const familyPhotos = (count) => Array.from({ length: count }, (_, number) => familyPhoto(number));

/** A photo whose `subjects` are undefined has not been read for them. */
export function file(catalogue, photos) {
  const descriptions = new Uint8Array(Buffer.concat(photos.map(({ description }) => description)));
  catalogue.add({
    photos,
    descriptions,
    keys: catalogue.chooseKeys(descriptions, catalogue.defaultKeySettings),
  });
  const read = photos.filter(({ subjects }) => subjects);
  catalogue.setSubjects(
    read.map(({ id }) => id),
    read.map(({ subjects }) => subjects),
  );
}

export async function browsingOver(photos) {
  const catalogue = await BareCatalogue.create();
  file(catalogue, photos);
  return { catalogue, browsing: new Browsing(catalogue) };
}
