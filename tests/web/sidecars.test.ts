import { randomLcg } from 'd3-random';
import { expect, test } from 'vitest';
import { onThisDevice } from '../../web/media/facts/zones.ts';
import { orientationIn, readSidecar, SidecarIndex, withSidecars } from '../../web/media/sidecars.ts';
import { xmpSidecar } from '../../web/media/xmp-export.ts';
import { bagOf, xmpOf } from '../support/containers.ts';

const sidecar = (path, content) => readSidecar(path, new Blob([content]));
const photoOf = (facts, path = 'a.jpg') => ({
  id: '1',
  width: 3,
  height: 2,
  locations: [{ path }],
  ...facts,
});
const long = 'Summer_party_in_the_garden_with_the_neighbours_';

test.each([
  ['a.jpg', 'a.jpg.xmp', 'a.xmp'],
  ['a.JPG', 'a.XMP'],
  ['a.CR2', 'a.xmp', 'b.xmp'],
  ['v1.2.jpg', 'v1.2.xmp', 'v1.xmp'],
  ['caf\u00e9.jpg', 'cafe\u0301.jpg.json'],
  ['a.jpg', 'a.jpg.supplemental-metadata.json', 'a.png.supplemental-metadata.json'],
  ['a.jpg', 'a.json', 'metadata.json'],
  ['a(1).jpg', 'a.jpg(1).json', 'a.jpg.json'],
  ['a(1).jpg', 'a.jpg.supplemental-metadata(1).json', 'a.jpg.supplemental-metadata.json'],
  ['a (1).jpg', 'a (1).jpg.json', 'a .jpg(1).json'],
  ['a-edited.jpg', 'a.jpg.json'],
  ['a-bearbeitet(2).jpg', 'a.jpg(2).json', 'a.jpg.json'],
  ['a(2)-edited.jpg', 'a.jpg(2).json', 'a.jpg.json'],
  ['a-modifié.jpg', 'a.HEIC.supplemental-metadata.json'],
  ['PXL_20201018_140509123.PORTRAIT.jpg', 'PXL_20201018_140509123.PORTRAIT.jpg.supplement.json'],
  [`${long}.jpg`, `${long.slice(0, 46)}.json`, `${long.slice(0, 46)}(3).json`],
  [`${long}(3).jpg`, `${long.slice(0, 46)}(3).json`, `${long.slice(0, 46)}.json`],
  [`${long.slice(0, 43)}-edi.jpg`, `${long.slice(0, 43)}.jp.json`],
  [`${long.slice(0, 42)}-bea.jpeg`, `${long.slice(0, 42)}.jpe.json`],
])('%s has the sidecar %s', (photo, ...names) => {
  const paths = names.map((name) => `Trip/${name}`);
  expect(new SidecarIndex(paths.toReversed()).sidecarsOf(`Trip/${photo}`)).toEqual([paths[0]]);
});

test.each([
  ['Trip/a(1).jpg', 'Trip/a.jpg.json'],
  [`Trip/${long}(3).jpg`, `Trip/${long.slice(0, 46)}.json`],
  ['Trip/a-e.jpg', 'Trip/a.jpg.json'],
  ['Trip/a.jpg', 'Other/a.jpg.xmp', 'Other/a.jpg.json', 'Trip/._a.jpg.xmp'],
  ['Trip/a.jpg', 'Trip/a.xmp', 'Trip/a.NEF'],
])('%s does not take %s', (photo, ...paths) => expect(new SidecarIndex(paths).sidecarsOf(photo)).toEqual([]));

test("a Takeout sidecar is found in another part of the export, unless the photo's own folder has one", () => {
  const inPart = (part, name) => `${part}/Google Fotos/Fotos von 2020/${name}`;
  const parts = ['takeout-1-002.zip/Takeout', 'Takeout (2)', 'Downloads/Takeout 3'];
  for (const part of parts) {
    const path = inPart(part, 'a.jpg.json');
    expect(new SidecarIndex([path]).sidecarsOf(inPart('takeout-1-001.zip/Takeout', 'a.jpg'))).toEqual([path]);
  }
  const index = new SidecarIndex(parts.map((part) => inPart(part, 'a.jpg.json')));
  for (const part of parts)
    expect(index.sidecarsOf(inPart(part, 'a.jpg'))).toEqual([inPart(part, 'a.jpg.json')]);
  expect(index.sidecarsOf('Takeout/Google Fotos/Fotos von 2021/a.jpg')).toEqual([]);
});

test('a Takeout sidecar gives its instant and position, and whether the photo is binned or locked', async () => {
  const takeout = (json) => sidecar('a.json', JSON.stringify(json));
  const nowhere = { latitude: 0, longitude: 0 };
  const sydney = { latitude: -33.87, longitude: 151.21 };
  expect(
    await takeout({ photoTakenTime: { timestamp: '-86400' }, geoData: nowhere, geoDataExif: sydney }),
  ).toEqual({
    kind: 'takeout',
    instant: -86_400_000,
    position: [-33.87, 151.21],
  });
  for (const [flag, keptOut] of Object.entries({ trashed: 'bin', inLockedFolder: 'locked' }))
    expect(await takeout({ [flag]: true })).toEqual({ kind: 'takeout', hidden: true, keptOut });
  for (const other of [
    null,
    [],
    5,
    { trashed: false, geoData: nowhere },
    { photoTakenTime: { timestamp: '0' } },
  ])
    expect(await takeout(other)).toBeUndefined();
  expect(await takeout({ geoData: { latitude: null, longitude: 5 } })).toBeUndefined();
  expect(await sidecar('a.json', '// Settings\n{}')).toBeUndefined();
  expect(await sidecar('a.json', '{"photoTakenTime": {')).toMatchObject({ keptOut: 'unreadable' });
});

test('a binned photo’s sidecar says only that, and says it even when cut off', async () => {
  const whole = JSON.stringify({ geoData: { latitude: 37.1, longitude: -8.7 }, trashed: true, url: 'x' });
  for (const text of [whole, whole.slice(0, -5)])
    expect(await sidecar('a.json', text)).toEqual({ kind: 'takeout', hidden: true, keptOut: 'bin' });
});

const ENCODINGS = {
  'with a BOM': (text) => `\uFEFF${text}`,
  'with CRLF': (text) => text.replaceAll('\n', '\r\n'),
  'in UTF-16LE': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  'in UTF-16BE': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
};

test.each(Object.entries(ENCODINGS))('sidecars saved %s say the same', async (_, save) => {
  const elements = `<exif:DateTimeOriginal>\n 1985-07\n</exif:DateTimeOriginal><!-- <xmp:Rating>1</xmp:Rating> -->${bagOf('dc:subject', 'Zoë')}`;
  const xmp = `<?xpacket begin="\uFEFF"?>\n${xmpOf('tiff:Orientation="8"', elements)}\n<?xpacket end="w"?>`;
  expect(await sidecar('a.xmp', save(xmp))).toEqual({
    kind: 'xmp',
    taken: '1985-07',
    orientation: 8,
    keywords: ['Zoë'],
  });
  expect(await sidecar('a.json', save('{\n"trashed": true}'))).toEqual({
    kind: 'takeout',
    hidden: true,
    keptOut: 'bin',
  });
});

test('a sidecar that is cut off or is no XMP says nothing wrong', async () => {
  const xmp = xmpOf('', '<exif:DateTimeOriginal>1985-12-24</exif:DateTimeOriginal>');
  for (const text of [xmp.slice(0, xmp.indexOf('2-24')), '', 'hello', '<a>'.repeat(500_000)])
    expect(await sidecar('a.xmp', text)).toBeUndefined();
});

const own = { taken: '2021-06-05T14:30:00', takenFrom: 'exif' };
const takeoutAt = (hours) => ({ kind: 'takeout', instant: Date.parse(`${own.taken}Z`) + hours * 3_600_000 });
const fromTakeout = (hours) => ({ ...onThisDevice(takeoutAt(hours).instant), takenFrom: 'takeout' });
const xmpAt = (taken) => ({ kind: 'xmp', taken });

test.each([
  ['XMP corrects the file', own, [takeoutAt(99), xmpAt('1985')], { taken: '1985', takenFrom: 'sidecar' }],
  ['XMP may make a date less exact', own, [xmpAt('2021-06')], { taken: '2021-06', takenFrom: 'sidecar' }],
  ['XMP that repeats the date changes nothing', own, [xmpAt(own.taken)], own],
  ['XMP that repeats the day changes nothing', own, [xmpAt('2021-06-05')], own],
  ['Takeout is a time zone ahead', own, [takeoutAt(12)], own],
  ['Takeout is a time zone behind', own, [takeoutAt(-14)], own],
  ['Takeout differs by more', own, [takeoutAt(15)], fromTakeout(15)],
  [
    'Takeout lies within the month',
    { ...own, taken: '2021-06' },
    [takeoutAt(200)],
    { ...own, taken: '2021-06' },
  ],
  ['Takeout dates what has no date', {}, [takeoutAt(0)], fromTakeout(0)],
  ["Takeout times a name's day", { taken: '2021-06-05', takenFrom: 'name' }, [takeoutAt(0)], fromTakeout(0)],
])('%s', (_, facts, sidecars, expected) =>
  expect(withSidecars(photoOf(facts), sidecars)).toMatchObject(expected),
);

test('an undated photo takes the date in the name of any of its files', () => {
  expect(withSidecars(photoOf({}, 'IMG-20201018-WA0007.jpg'), [])).toMatchObject({
    taken: '2020-10-18',
    takenFrom: 'name',
  });
});

test('whatever sidecars came and went, a photo is what its file and its present sidecars say', () => {
  const random = randomLcg(1);
  const some = (items) => items.filter(() => random() < 0.4);
  const sidecars = [
    { ...takeoutAt(99), position: [1, 2] },
    { kind: 'xmp', taken: '1985', rating: 0, orientation: 6 },
    { kind: 'xmp', keywords: [], position: [3, 4] },
    { kind: 'xmp', rating: 2, keywords: ['A', 'B'], keywordPaths: ['A|B'] },
  ];
  for (const facts of [
    {},
    { ...own, camera: 'Acme', rating: 5, position: [5, 6], keywords: ['C', 'D'], keywordPaths: ['C|D'] },
  ]) {
    let photo = photoOf(facts);
    for (let step = 0; step < 100; step++) {
      const present = some(sidecars);
      photo = JSON.parse(JSON.stringify(withSidecars(photo, present)));
      expect(photo).toEqual(withSidecars(photoOf(facts), present));
      expect(withSidecars(photo, [])).toStrictEqual(photoOf(facts));
    }
    const { own: _, ...overridden } = withSidecars(photo, sidecars.slice(0, 3));
    expect(overridden).toEqual(
      photoOf({ camera: facts.camera, taken: '1985', takenFrom: 'sidecar', position: [3, 4] }),
    );
  }
  expect(orientationIn(sidecars)).toBe(6);
});

test.each(['1993', '1993-08', '1993-08-14', '2024-07-31T18:05:09'])(
  'an exported sidecar of %s reads back',
  async (taken) => {
    const facts = { taken, position: [-12.055001, -179.999999], rating: 3 };
    const keywords = { keywords: ['Animals', 'Dog', 'AC/DC'], keywordPaths: ['Animals|Dog'] };
    const text = xmpSidecar({
      ...facts,
      ...keywords,
      isFavourite: true,
      albums: ['<Tom> & "Jo" 🌄\0', 'a|b'],
    });
    const read = await sidecar('a.xmp', text);
    expect(read).toMatchObject({
      ...facts,
      keywordPaths: ['Animals|Dog', 'Albums|<Tom> & "Jo" 🌄', 'Albums|a¦b'],
    });
    expect(read.keywords).toEqual(expect.arrayContaining([...keywords.keywords, 'Favourite']));
  },
);

test('a heart is a keyword and no rating, and nothing is stated that is not known', async () => {
  expect(await sidecar('a.xmp', xmpSidecar({ isFavourite: true, albums: [] }))).toEqual({
    kind: 'xmp',
    keywords: ['Favourite'],
  });
  expect(await sidecar('a.xmp', xmpSidecar({ albums: [] }))).toBeUndefined();
});
