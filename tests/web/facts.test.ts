// What a file and its name say of a photo.
import { describe, expect, test } from 'vitest';
import { FACTS_VERSION } from '../../web/catalogue/photo.ts';
import { parseDate } from '../../web/media/facts/dates.ts';
import { dateInName } from '../../web/media/facts/file-name.ts';
import { bagOf, everyContainer, iptcOf, tiffOf, xmpOf } from '../support/containers.ts';
import { be, box, joined } from '../support/heic.ts';
import { read } from '../support/media.ts';

const containers = await everyContainer();
const others = await everyContainer({ centre: 'yellow' });
const [, jpegWith] = containers.JPEG;
const readJpeg = (blocks, name) => read(jpegWith(blocks), { name });

const lima = {
  1: 'S',
  2: [
    [12, 1],
    [3, 1],
    [1800, 100],
  ],
  3: 'W',
  4: [
    [77, 1],
    [225, 100],
    [0, 0],
  ],
};
const blocks = {
  exif: { 271: 'Acme', 272: 'One', 34665: { 36867: '2001:02:03 04:05:06' }, 34853: lima },
  xmp: xmpOf('xmp:Rating="4" photoshop:DateCreated="2002-03-04T05:06:07+02:00"', bagOf('dc:subject', 'Café')),
  iptc: iptcOf([55, '20030405'], [60, '060708-0500'], [25, 'Zoë']),
};
const stated = {
  exif: { taken: '2001-02-03T04:05:06', camera: 'Acme One', position: [-12.055, -77.0375] },
  xmp: { taken: '2002-03-04T05:06:07', rating: 4, keywords: expect.arrayContaining(['Café']) },
  iptc: { taken: '2003-04-05T06:07:08', keywords: ['Zoë'] },
};
const only = (kinds) => Object.fromEntries(kinds.map((kind) => [kind, blocks[kind]]));

describe.each(Object.entries(containers))('%s', (name, [kinds, make]) => {
  test('is dated by EXIF, then XMP, then IPTC, then its name, and is one picture throughout', async () => {
    const options = { name: 'Trip/IMG_20040506_070809.x' };
    const bare = await read(make({}), options);
    expect(bare).toMatchObject({
      taken: '2004-05-06T07:08:09',
      takenFrom: 'name',
      factsVersion: FACTS_VERSION,
    });
    for (const [index, kind] of kinds.entries()) {
      const photo = await read(make(only(kinds.slice(index))), options);
      expect(photo).toMatchObject({ ...stated[kind], takenFrom: kind, pictureHash: bare.pictureHash });
      expect(photo.id).not.toBe(bare.id);
    }
  });

  test.skipIf(/XL|GIF/.test(name))('keeps its picture hash when its orientation is changed', async () => {
    const [plain, turned] = [await read(make({})), await read(make({ exif: { 274: 6 } }))];
    expect(turned).toMatchObject({
      width: plain.height,
      height: plain.width,
      pictureHash: plain.pictureHash,
    });
  });

  test.skipIf(/XL/.test(name))('has another picture hash with another picture', async () => {
    expect((await read(others[name][1]({}))).pictureHash).not.toBe((await read(make({}))).pictureHash);
  });
});

test("Canon's CR3 has its tags in three boxes and its XMP in a fourth", async () => {
  const { 34665: photo, 34853: _, ...first } = blocks.exif;
  const le = (length, value) => be(length, value).reverse();
  const entry = (tag, type, count, value) => [le(2, tag), le(2, type), le(4, count), le(4, value)];
  const letter = (tag, text) => entry(tag, 2, 2, text.charCodeAt(0));
  const fractions = [...lima[2], ...lima[4]].flat().map((part) => le(4, part));
  const entries = [letter(1, 'S'), entry(2, 5, 3, 62), letter(3, 'W'), entry(4, 5, 3, 86)];
  const gps = joined('II*\0', le(4, 8), le(2, 4), entries, le(4, 0), fractions);
  const file = joined(
    box('ftyp', 'crx ', be(4, 1)),
    box('moov', box('CMT1', tiffOf(first)), box('CMT2', tiffOf(photo)), box('CMT4', gps)),
    box('uuid', Buffer.from('be7acfcb97a942e89c71999491e3afac', 'hex'), blocks.xmp),
    box('mdat', jpegWith({})),
  );
  expect(await read(file)).toMatchObject({ ...stated.xmp, ...stated.exif });
});

test.each([
  ['2024:02:29 23:59:59', '2024-02-29T23:59:59'],
  ['2024-07-31T18:05:09.123-07:00', '2024-07-31T18:05:09'],
  ['2024-07-31T18:05Z', '2024-07-31T18:05:00'],
  ['2024/7/31 6:05:09 PM', '2024-07-31T18:05:09'],
  ['2024: 7: 3  8: 5: 9', '2024-07-03T08:05:09'],
  ['2019:12:31 24:04:20', '2019-12-31T00:04:20'],
  ['2016:12:31 23:59:60', '2016-12-31T23:59:59'],
  ['2024:07:31 25:61:00', '2024-07-31'],
  ['1993:08:15   :  :  ', '1993-08-15'],
  ['1993:08:00 00:00:00', '1993-08'],
  ['1993:08:     :  :  ', '1993-08'],
  ['1993-08', '1993-08'],
  ['19930800', '1993-08'],
  ['2023:02:29 10:00:00', '2023-02'],
  ['1993:00:00 00:00:00', '1993'],
  ['1993:  :     :  :  ', '1993'],
  ['1993', '1993'],
  ['0000:00:00 00:00:00', undefined],
  ['    :  :     :  :  ', undefined],
  ['1970:01:01 00:00:00', undefined],
  ['1436004000000', undefined],
  ['unknown', undefined],
])('the date "%s" is %s', (text, taken) => expect(parseDate(text)).toBe(taken));

test.each([
  ['IMG-20201018-WA0007.jpg', '2020-10-18'],
  ['WhatsApp Image 2020-10-18 at 14.05.09 (1).jpeg', '2020-10-18T14:05:09'],
  ['WhatsApp Bild 2020-10-18 um 14.05.09_a1b2c3d4.jpg', '2020-10-18T14:05:09'],
  ['IMG_20201018_140509_1.jpg', '2020-10-18T14:05:09'],
  ['IMG20201018140509.jpg', '2020-10-18T14:05:09'],
  ['20201018_140509(0).jpg', '2020-10-18T14:05:09'],
  ['PXL_20201018_140509123.PORTRAIT.jpg', '2020-10-18T14:05:09'],
  ['00000IMG_00000_BURST20201018140509123_COVER.jpg', '2020-10-18T14:05:09'],
  ['signal-2020-10-18-140509_002.jpeg', '2020-10-18T14:05:09'],
  ['signal-2020-10-18-14-05-09-123.jpg', '2020-10-18T14:05:09'],
  ['photo_12@18-10-2020_14-05-09.jpg', '2020-10-18T14:05:09'],
  ['photo_2020-10-18_14-05-09.jpg', '2020-10-18T14:05:09'],
  ['Screenshot_20201018-140509_Chrome.png', '2020-10-18T14:05:09'],
  ['Screenshot_2020-10-18-14-05-09-12_0a1b2c3d4e5f60718293a4b5c6d7e8f9.jpg', '2020-10-18T14:05:09'],
  ['Screen Shot 2020-10-18 at 2.05.09 PM.png', '2020-10-18T14:05:09'],
  ['Screenshot 2020-10-18 at 12.05.09\u202fAM.png', '2020-10-18T00:05:09'],
  ['Captura de pantalla 2020-10-18 a la(s) 2.05.09 p. m..png', '2020-10-18T14:05:09'],
  ['スクリーンショット 2020-10-18 午後2.05.09.png', '2020-10-18'],
  ['Screenshot 2020-10-18 140509.png', '2020-10-18T14:05:09'],
  ['2020-10-18 14.05.09.jpg', '2020-10-18T14:05:09'],
  ['2020-10-18 Wedding 012.jpg', '2020-10-18'],
  ['FB_IMG_1603029909123.jpg', '2020-10-18T14:05:09'],
  ['IMG_190824_164207.jpg', '2019-08-24T16:42:07'],
  ['99-12-31_23.05.59.jpg', '1999-12-31T23:05:59'],
  ['61-12-21 23-05-59.jpg', undefined],
  ['scan 19-08-24.jpg', undefined],
  ['19-08-24 25-42-07.jpg', undefined],
  ['1234190824_164207.jpg', undefined],
  ['2020-10-18/IMG_0001.jpg', undefined],
  ['IMG_20201318_140509.jpg', undefined],
  ['IMG_20210229_140509.jpg', undefined],
  ['000020201018.jpg', undefined],
  ['2020101812_ab12cd34ef_o.jpg', undefined],
  ['20201018_10153456789012345_123456789_n.jpg', undefined],
  ['20201018-9f3c-4a1b-8c2d-0123456789ab.jpg', undefined],
  ['DSC_2020.jpg', undefined],
])('a file named %s is of %s', (name, taken) => expect(dateInName(name)?.taken).toBe(taken));

test("a scan's own date counts before that of the scanning, and a mere day takes its time from elsewhere", async () => {
  const exif = { 34665: { 36868: '2020:01:02 03:04:05' } };
  expect(await readJpeg({ exif })).toMatchObject({ taken: '2020-01-02T03:04:05', takenFrom: 'exif' });
  expect((await readJpeg({ exif, xmp: xmpOf('photoshop:DateCreated="1993-08"') })).taken).toBe('1993-08');
  expect((await readJpeg({ exif, xmp: xmpOf('photoshop:DateCreated="2020-01-02"') })).taken).toBe(
    '2020-01-02T03:04:05',
  );
  const padded = xmpOf('photoshop:DateCreated="1993-08-15" xmp:CreateDate="1993-08-15T00:00:00"');
  expect((await readJpeg({ xmp: padded })).taken).toBe('1993-08-15');
  expect((await readJpeg({ exif: { 306: '2020:01:02 03:04:05' } })).taken).toBeUndefined();
});

test.each([
  ['Apple', 'iPhone 6', 'Apple iPhone 6'],
  ['Canon', 'Canon EOS 5D', 'Canon EOS 5D'],
  ['NIKON CORPORATION', 'NIKON D90', 'NIKON D90'],
  ['OLYMPUS IMAGING CORP.  ', 'E-M5   ', 'OLYMPUS E-M5'],
])('a camera by %s is named once with its maker', async (make, model, camera) => {
  expect((await readJpeg({ exif: { 271: make, 272: model } })).camera).toBe(camera);
});

test('a position is read in each of its forms, and (0, 0) or an impossible one is none', async () => {
  const inExif = async (latitude, longitude) =>
    (await readJpeg({ exif: { 34853: { 1: 'N', 2: latitude, 3: 'E', 4: longitude } } })).position;
  expect(await inExif([[3712, 100]], [[180, 1]])).toEqual([37.12, 180]);
  expect(
    await inExif(
      [
        [0, 1],
        [0, 1],
        [0, 1],
      ],
      [
        [30, 1],
        [0, 1],
        [0, 1],
      ],
    ),
  ).toEqual([0, 30]);
  for (const none of [
    [0, 1],
    [0, 0],
    [181, 1],
  ])
    expect(await inExif([none, none, none], [none, none, none])).toBeUndefined();
  for (const [latitude, longitude] of [
    ['12,3.3S', '77,2.25W'],
    ['12,3,18S', '77,2,15W'],
    ['-12.055', '-77.0375'],
  ]) {
    const xmp = xmpOf(`exif:GPSLatitude="${latitude}" exif:GPSLongitude="${longitude}"`);
    expect((await readJpeg({ xmp })).position).toEqual(stated.exif.position);
  }
});

test.each([
  [{ exif: { 18246: 3 } }, 3],
  [{ exif: { 18246: 3 }, xmp: xmpOf('', '<xmp:Rating>5.0</xmp:Rating>') }, 5],
  [{ exif: { 18246: 3 }, xmp: xmpOf('xmp:Rating="0"') }, undefined],
  [{ xmp: xmpOf('xmp:Rating="-1"') }, undefined],
  [{ xmp: xmpOf('MicrosoftPhoto:Rating="75"') }, 4],
  [{ xmp: xmpOf(`xmlns:xap='http://ns.adobe.com/xap/1.0/' xap:Rating = '2'`) }, 2],
  [{ xmp: xmpOf('', '<xmpMM:Pantry><rdf:Description xmp:Rating="1"/></xmpMM:Pantry>') }, undefined],
])('the rating in %j is %s', async (given, rating) => expect((await readJpeg(given)).rating).toBe(rating));

test('keywords are gathered from Lightroom, digiKam, Windows and IPTC, without the notes of darktable', async () => {
  const xmp = xmpOf(
    '',
    [
      bagOf('lr:hierarchicalSubject', 'Animals|Dog', 'darktable|format|jpg'),
      bagOf('digiKam:TagsList', 'People/Zoe\u0308', 'Animals/Dog'),
      bagOf('dc:subject', 'dog', 'AC/DC', 'Salt &amp; &#x50;epper', '<![CDATA[<b>]]>', 'format', 'jpg', ' '),
    ].join(''),
  );
  const exif = { 40094: Buffer.from('日本;Beach\0', 'utf16le') };
  const photo = await readJpeg({
    xmp,
    exif,
    iptc: iptcOf([25, Buffer.from('Fjällräven', 'latin1')], [25, 'Zoë']),
  });
  expect(photo.keywords.toSorted()).toEqual([
    '<b>',
    'AC/DC',
    'Animals',
    'Beach',
    'Dog',
    'Fjällräven',
    'People',
    'Salt & Pepper',
    'Zoë',
    '日本',
  ]);
  expect(photo.keywordPaths).toEqual(['Animals|Dog', 'People|Zoë']);
});

test.each([
  ['Screenshot_20201018-140509.png', {}, true],
  ['Capture d’e\u0301cran 2020-10-18 à 14.05.09.png', {}, true],
  ['Bildschirmfoto vom 2020-10-18.png', {}, true],
  ['IMG_0001.PNG', { exif: { 34665: { 37510: Buffer.from('ASCII\0\0\0Screenshot') } } }, true],
  ['IMG_0001.PNG', { xmp: xmpOf('', bagOf('exif:UserComment', 'Screenshot')) }, true],
  ['Pictures/Screenshots/1.png', {}, true],
  ['Pictures/Screenshots/1.jpg', { exif: blocks.exif }, undefined],
  ['IMG_0001.PNG', {}, undefined],
])('%s with %j is a screenshot: %s', async (name, given, isScreenshot) => {
  expect((await readJpeg(given, name)).isScreenshot).toBe(isScreenshot);
});
