// Offsets, instants and the zones of places.
import { afterEach, expect, test, vi } from 'vitest';
import { readSidecar, withSidecars } from '../../web/media/sidecars.ts';
import { withTown } from '../../web/media/towns.ts';
import { momentsOf } from '../../web/site/time-order.ts';
import { everyContainer, iptcOf, xmpOf } from '../support/containers.ts';
import { read } from '../support/media.ts';
import { seeded } from '../support/random.ts';

afterEach(() => vi.unstubAllEnvs());

const [, jpegWith] = (await everyContainer()).JPEG;
const [KATHMANDU, LONDON, KILPISJARVI] = [
  [27.71, 85.32],
  [51.5, -0.12],
  [69.047, 20.8],
];
const NOON = '2021-06-05T12:00:00';
const exif = (more = {}) => ({ taken: NOON, takenFrom: 'exif', ...more });
const xmp = (date) => readSidecar('a.xmp', new Blob([xmpOf(`exif:DateTimeOriginal="${date}"`)]));
const takeout = (time) => ({ kind: 'takeout', instant: Date.parse(`${time}Z`) });
const photoOf = (facts, path = 'a.jpg') => ({ id: 'a', locations: [{ path }], ...facts });
const timeOf = ({ taken, offset, offsetFrom }) => [taken, offset, offsetFrom];

test.each([
  [{ exif: { 34665: { 36867: '2021:06:05 12:00:00', 36881: '-03:30' } } }, -210],
  [{ exif: { 34665: { 36867: '2021:06:05 12:00:00', 36881: '+00:00' } } }, 0],
  [{ exif: { 34665: { 36867: '2021:06:05 12:00:00', 36881: '   :  ' } } }, undefined],
  [{ exif: { 306: '2021:06:05 12:00:00', 34665: { 36867: '2021:06:05 12:00:00', 36880: '+02:00' } } }, 120],
  [
    { exif: { 306: '2024:01:01 09:00:00', 34665: { 36867: '2021:06:05 12:00:00', 36880: '+02:00' } } },
    undefined,
  ],
  [{ exif: { 34665: { 36867: '2021:06:05 12:00:00' } }, xmp: xmpOf(`xmp:CreateDate="${NOON}Z"`) }, undefined],
  [{ xmp: xmpOf(`photoshop:DateCreated="${NOON}.25+05:45"`) }, 345],
  [{ iptc: iptcOf([55, '20210605'], [60, '120000-0500']) }, -300],
])("a file's offset: %#", async (blocks, offset) =>
  expect(timeOf(await read(jpegWith(blocks)))).toEqual([NOON, offset, undefined]),
);

const CASES = [
  [
    'an instant in a zone of quarter hours',
    { position: KATHMANDU },
    takeout(NOON),
    ['2021-06-05T17:45:00', 345, 'position'],
  ],
  ['an instant in summer time', { position: LONDON }, takeout(NOON), ['2021-06-05T13:00:00', 60, 'position']],
  [
    'an instant in winter',
    { position: LONDON },
    takeout('2021-01-05T12:00:00'),
    ['2021-01-05T12:00:00', 0, 'position'],
  ],
  [
    'an instant near a border',
    { position: KILPISJARVI },
    takeout(NOON),
    ['2021-06-05T15:00:00', 180, 'position'],
  ],
  ['an instant at sea', { position: [30, -45] }, takeout(NOON), ['2021-06-05T09:00:00', -180, 'position']],
  [
    'an instant in a written city',
    { place: { city: 'Kyoto' } },
    takeout(NOON),
    ['2021-06-05T21:00:00', 540, 'position'],
  ],
  ['an instant beside the local time', exif(), takeout('2021-06-05T02:30:00'), [NOON, 570, undefined]],
  [
    'a corrected instant beside an offset',
    exif({ offset: 120 }),
    takeout('2021-06-09T10:00:00'),
    ['2021-06-09T12:00:00', 120, undefined],
  ],
  ['a local time at a position', exif({ position: LONDON }), undefined, [NOON, 60, 'presumed']],
  [
    'an offset that the position belies',
    exif({ offset: 120, position: LONDON }),
    undefined,
    [NOON, 120, undefined],
  ],
  [
    'a day at a position',
    { taken: '2021-06-05', takenFrom: 'exif', position: LONDON },
    undefined,
    ['2021-06-05', undefined, undefined],
  ],
  ['a local time marked as UTC', exif({ offset: 120 }), await xmp(`${NOON}Z`), [NOON, 120, undefined]],
  [
    'a correction in UTC',
    exif({ offset: 120 }),
    await xmp('2021-06-05T10:07:00Z'),
    ['2021-06-05T12:07:00', 120, undefined],
  ],
  [
    'a correction with an offset',
    exif({ offset: 120 }),
    await xmp('2021-06-05T19:00:00+09:00'),
    ['2021-06-05T19:00:00', 540, undefined],
  ],
  ['UTC and nothing else', {}, await xmp(`${NOON}Z`), [NOON, 0, 'utc']],
];

test.each(CASES)('%s, on any device', async (_, facts, sidecar, expected) => {
  for (const zone of ['America/Los_Angeles', 'Asia/Kolkata']) {
    vi.stubEnv('TZ', zone);
    expect(timeOf(await withTown(withSidecars(photoOf(facts), sidecar ? [sidecar] : [])))).toEqual(expected);
  }
});

test("the device's zone stands in where nothing else is known, and is kept when the device travels", async () => {
  vi.stubEnv('TZ', 'Asia/Kolkata');
  const photo = await withTown(withSidecars(photoOf({}, 'PXL_20210605_120000123.jpg'), []));
  expect(timeOf(photo)).toEqual(['2021-06-05T17:30:00', 330, 'device']);
  vi.stubEnv('TZ', 'America/Los_Angeles');
  expect(withSidecars(photo, [])).toEqual(photo);
});

test('whatever sidecars came and went, the time is what the file and its present sidecars say', async () => {
  vi.stubEnv('TZ', 'Asia/Kolkata');
  const random = seeded(4);
  const sidecars = [
    takeout('2021-06-05T02:30:00'),
    { ...takeout('2020-01-01T00:00:00'), position: KATHMANDU },
    await xmp('2021-06-05T10:07:00Z'),
    { kind: 'xmp', position: KILPISJARVI },
    { kind: 'xmp', place: { city: 'Sydney' } },
  ];
  const files = [
    photoOf({}),
    photoOf({}, 'PXL_20210605_120000123.jpg'),
    photoOf(exif({ position: LONDON })),
    photoOf(exif({ offset: 120 })),
    photoOf({ taken: NOON, takenFrom: 'xmp', offset: 0, offsetFrom: 'utc' }),
  ];
  for (const file of files) {
    let photo = file;
    for (let step = 0; step < 100; step++) {
      const present = sidecars.filter(() => random.below(10) < 3);
      photo = JSON.parse(JSON.stringify(await withTown(withSidecars(photo, present))));
      expect(photo).toEqual(await withTown(withSidecars(file, present)));
      // Some changes of a photo's files are not followed by a look at its place.
      expect(withSidecars(photo, present)).toEqual(photo);
    }
  }
});

test('a site goes by the instant, and a camera without offsets keeps step with the phone beside it', () => {
  const at = (time, offset) => ({ taken: `2023-03-10T${time}:00`, offset });
  const photos = [at('17:00', 540), at('17:05'), at('21:00', 540), at('09:30', -600), at('09:40'), {}];
  const moments = [...momentsOf(photos).values()];
  expect(moments).toEqual(moments.toSorted());
});
