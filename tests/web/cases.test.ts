import sharp from 'sharp';
import { expect, test } from 'vitest';
import { localTime } from '../../web/media/facts/dates.ts';
import { importCases } from '../support/cases.ts';
import { caseFile } from '../support/containers.ts';

const on = (day) => ({ taken: expect.stringMatching(`^${day}`) });
const JUNE = '2021-06-05T14:30:00';
const SKY = [70, 130, 220];
const TOP = [0.5, 0.1];
const landscape = { width: 600, height: 400 };
const only = (...paths) => paths.map((path) => ({ locations: [{ path: expect.stringContaining(path) }] }));
const portrait = { width: 400, height: 600 };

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
    facts: [
      { taken: localTime(Date.parse('2018-03-10T11:40Z')) },
      { taken: localTime(Date.parse('2019-09-21T12:05Z')) },
    ],
    counts: { keptOut: { bin: 2, locked: 1 } },
  },
  // What is listed for deleting, and the order of a site, have tests of their own.
  'keeper-in-bin': { facts: only('Pictures/IMG_0412 harbour', 'Pictures/IMG_0413 pier') },
  'delete-in-package': { facts: [{ locations: [{}, {}] }] },
  'delete-live-photo': { facts: [{ locations: [{}, {}] }], counts: { videos: 1 } },
  'keeper-heic': { facts: [{}, {}] },
  retake: { facts: [{}, {}] },
  screenshots: { facts: Array(2).fill({ isScreenshot: true }) },
  brackets: { facts: Array(3).fill({ isBracketed: true }) },
  'publish-order': { facts: [{ millisecond: 700 }, {}, {}, {}, {}, { millisecond: 200 }, {}, {}, {}] },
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

const rows = caseFile('expected.tsv')
  .toString()
  .trim()
  .split('\n')
  .slice(1)
  .map((row) => row.split('\t'));

test.each(rows)('%s. %s: %s', async (folder) => {
  const expected = EXPECTED[folder];
  const { counts, photos, thumbnails } = await importCases(folder);
  expect(photos).toMatchObject(expected.facts);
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
