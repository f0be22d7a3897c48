import sharp from 'sharp';
import { expect, test } from 'vitest';
import { onThisDevice } from '../../web/media/facts/zones.ts';
import { townParts } from '../../web/media/towns.ts';
import { importCases } from '../support/cases.ts';
import { caseFile } from '../support/containers.ts';

const on = (day) => ({ taken: expect.stringMatching(`^${day}`) });
const JUNE = '2021-06-05T14:30:00';
const SKY = [70, 130, 220];
const TOP = [0.5, 0.1];
const landscape = { width: 600, height: 400 };
const only = (...paths) => paths.map((path) => ({ locations: [{ path: expect.stringContaining(path) }] }));
const portrait = { width: 400, height: 600 };

const rowsOf = (file) =>
  caseFile(file)
    .toString()
    .trim()
    .split('\n')
    .slice(1)
    .map((row) => row.split('\t'));
const at = (taken, offset) => ({ taken, offset });

/** By folder: each photo's facts, and what else holds of the import. */
const EXPECTED = {
  'name-date': { facts: [{ taken: '2020-10-18', takenFrom: 'name' }] },
  'hour-24': { facts: [{ taken: '2019-01-01T00:04:20' }] },
  'partial-date': { facts: [{ taken: '1993-08' }, { taken: '1993-08-15' }, { taken: '1993-08-15' }] },
  'other-date-fields': { facts: ['iptc', 'exif', 'xmp'].map((takenFrom) => ({ taken: JUNE, takenFrom })) },
  'jxl-brotli': { facts: [{ taken: JUNE, camera: 'Acme One' }] },
  'xmp-sidecar-date': { facts: [{ taken: '1985-07-04T12:00:00', takenFrom: 'sidecar' }] },
  'xmp-sidecar-turn': { facts: [portrait], hasSkyAbove: true },
  'takeout-corrected': { facts: [{ ...on('1985-07-04'), takenFrom: 'takeout' }] },
  'takeout-cut-edited': { facts: Array(4).fill(on('2015-07-04')) },
  'takeout-numbered': { facts: [on('2002'), on('2001')] },
  'takeout-hidden': {
    facts: [{ locations: [{ path: expect.stringContaining('Fotos von 2020') }] }],
    counts: { keptOut: { bin: 1, locked: 1 } },
  },
  'heic-exif-turn': { facts: [portrait], hasSkyAbove: true, isRedTopLeft: true },
  'raw-size': { facts: [{ width: 4896, height: 3264 }] },
  crw: { facts: [{ width: 2048, height: 3072, taken: '2004-06-05T14:30:00' }], hasSkyAbove: true },
  mrw: { facts: [{ camera: 'Minolta DiMAGE A2' }] },
  'dng-jxl': { facts: [landscape, landscape], thumbnailWidth: 384 },
  'float-tiff': { facts: [{ width: 150 }, { width: 150 }], hasSkyAbove: true },
  'two-cameras': { facts: [{ camera: 'Acme One' }, { camera: 'Acme Two' }] },
  bins: {
    facts: only('Holiday/IMG_0001', 'Trash pickup day/IMG_0002'),
    counts: { keptOut: { bin: 2, snapshot: 4, hidden: 1 } },
  },
  nomedia: { facts: only('Trip/IMG_0001'), counts: { keptOut: { nomedia: 2 } } },
  'icloud-export': {
    facts: [onThisDevice(Date.parse('2018-03-10T11:40Z')), onThisDevice(Date.parse('2019-09-21T12:05Z'))],
    albums: { Favourites: ['IMG_0101.JPG'] },
    counts: { keptOut: { bin: 2, locked: 1 } },
  },
  // What is listed for deleting, and the order of a site, have tests of their own.
  'keeper-in-bin': { facts: only('Pictures/IMG_0412 harbour', 'Pictures/IMG_0413 pier') },
  'delete-in-package': { facts: [{ locations: [{}, {}] }] },
  'delete-live-photo': {
    facts: [{ locations: [{}, {}] }],
    counts: { skipped: { 'delete-live-photo/Phone/IMG_4410.MOV': 'The video is cut off or damaged.' } },
  },
  'keeper-heic': { facts: [{}, {}] },
  retake: { facts: [{}, {}] },
  screenshots: { facts: Array(2).fill({ isScreenshot: true }) },
  brackets: { facts: Array(3).fill({ isBracketed: true }) },
  'publish-order': { facts: [{ millisecond: 700 }, {}, {}, {}, {}, { millisecond: 200 }, {}, {}, {}] },
  'city-district': { places: rowsOf('city-district/places.tsv').map((row) => ({ town: row[4] })) },
  border: { places: rowsOf('border/places.tsv').map((row) => ({ country: row[4] })) },
  'place-names': { places: [{ town: 'Munich' }, { town: 'Rome' }, { town: 'Köln' }] },
  'written-place': {
    places: [
      { country: 'Iceland', town: undefined },
      { country: 'Portugal', town: 'Porto' },
      { country: 'Norway', town: 'Bergen' },
      { country: 'Argentina', town: 'Córdoba' },
    ],
  },
  'sidecar-utc': {
    facts: [at('2022-08-02T19:45:10', -360), at('2022-12-24T18:30:00', -300), at('2022-05-15T07:20:30', 540)],
  },
  'sidecar-turn-twice': { facts: Array(3).fill(portrait), hasSkyAbove: true, isRedTopLeft: true },
  'takeout-zone': {
    facts: [at('2021-12-26T08:10:20', 660), at('2021-07-04T21:30:15', -420), at('2021-04-03T05:40:00', 540)],
  },
  'zone-order': {
    facts: [
      at('2023-03-10T18:10:00', -600),
      at('2023-03-10T21:00:00', 540),
      at('2023-03-10T09:30:00', -600),
      at('2023-03-10T17:00:00', 540),
    ],
  },
  'name-short-year': {
    facts: [
      { taken: '2019-08-24T16:42:07' },
      { taken: '2021-12-31T23:05:59' },
      expect.not.objectContaining({ takenFrom: 'name' }),
    ],
  },
  captions: {
    texts: [
      [undefined, 'Regatta at dawn'],
      ['Allotment shed', undefined],
      ['Harvest supper', 'Marrows on the trestle'],
      ['Lighthouse keeper', 'Fog over the causeway'],
      [undefined, 'Picnic by the weir'],
      [undefined, undefined],
      [undefined, 'First wobbly bicycle ride'],
    ],
  },
  'iptc-codepage': { facts: Array(3).fill({ keywords: ['Frühstück'], caption: 'Café à côté' }) },
  people: {
    facts: [
      {
        people: ['Ada Example', 'Bo Sample'],
        faces: [
          { name: 'Ada Example', left: 0.4, top: 0.35, right: 0.6, bottom: 0.65 },
          { name: 'Bo Sample', left: 0.1, top: 0.35, right: 0.3, bottom: 0.65 },
        ],
      },
      {
        people: ['Cleo Specimen'],
        faces: [{ name: 'Cleo Specimen', left: 0.4, top: 0.3, right: 0.6, bottom: 0.6 }],
      },
      { people: ['Dov Placeholder'] },
      { people: ['Eira Dummy'] },
      { people: ['Ada Example', 'Finn Madeup'] },
    ],
  },
  'takeout-favourite': {
    facts: [{}, {}, {}],
    albums: { Favourites: ['IMG_0001.jpg'], 'Lakes: day 1/2': ['IMG_0001.jpg', 'IMG_0002.jpg'] },
  },
  'tiff-tag-count': {
    facts: [],
    counts: { skipped: { 'tiff-tag-count/huge-count.tif': expect.stringContaining('damaged') } },
  },
};

async function colourAt(thumbnail, [across, down]) {
  const { data, info } = await sharp(thumbnail).raw().toBuffer({ resolveWithObject: true });
  const at = (Math.floor(down * info.height) * info.width + Math.floor(across * info.width)) * info.channels;
  return [...data.subarray(at, at + 3)];
}

test.each(rowsOf('expected.tsv'))('%s. %s: %s', async (folder) => {
  const expected = EXPECTED[folder];
  const { counts, photos, thumbnails, albums } = await importCases(folder);
  if (expected.places) expect(photos.map(({ town }) => townParts(town))).toMatchObject(expected.places);
  else if (expected.texts)
    expect(photos.map(({ title, caption }) => [title, caption])).toEqual(expected.texts);
  else expect(photos).toMatchObject(expected.facts);
  expect(albums).toEqual(expected.albums ?? {});
  expect(counts).toMatchObject(expected.counts ?? {});
  for (const thumbnail of thumbnails) {
    if (expected.thumbnailWidth)
      expect((await sharp(thumbnail).metadata()).width).toBe(expected.thumbnailWidth);
    if (expected.hasSkyAbove)
      for (const [channel, level] of (await colourAt(thumbnail, TOP)).entries())
        expect(Math.abs(level - SKY[channel])).toBeLessThan(4);
    if (expected.isRedTopLeft) {
      const [red, green, blue] = await colourAt(thumbnail, [0.1, 0.1]);
      expect(red).toBeGreaterThan(green + blue);
    }
  }
});
