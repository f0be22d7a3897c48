// Titles, captions, people and places, as programs write them.
import { describe, expect, test } from 'vitest';
import { readSidecar, withSidecars } from '../../web/media/sidecars.ts';
import { bagOf, everyContainer, iptcOf, xmpOf } from '../support/containers.ts';
import { be, joined } from '../support/heic.ts';
import { read } from '../support/media.ts';

const containers = await everyContainer();
const [, jpegWith] = containers.JPEG;
const readJpeg = (blocks, options) => read(jpegWith(blocks), options);
const sidecar = (path, text) => readSidecar(path, new Blob([text]));
const alternatives = (name, texts) =>
  `<${name}><rdf:Alt>${Object.entries(texts)
    .map(([language, text]) => `<rdf:li xml:lang="${language}">${text}</rdf:li>`)
    .join('')}</rdf:Alt></${name}>`;
const described = (text) => xmpOf('', alternatives('dc:description', { 'x-default': text }));
const utf16 = (text) => Buffer.from(`${text}\0`, 'utf16le');
const comment = (...bytes) => ({ exif: { 34665: { 37510: joined(...bytes) } } });
const latin1 = (text) => Buffer.from(text, 'latin1');

describe('captions', () => {
  test.each(Object.entries(containers).filter(([, [kinds]]) => kinds.includes('xmp')))(
    'are read from %s',
    async (_, [, fileWith]) =>
      expect(await read(await fileWith({ xmp: described('Fog &amp; &lt;b&gt;sun') }))).toMatchObject({
        caption: 'Fog & <b>sun',
      }),
  );

  test.each([
    ['EXIF in UTF-8', { exif: { 270: 'Łódź 東京' } }, 'Łódź 東京'],
    ['EXIF in a code page', { exif: { 270: latin1('Gran\x92s café\0') } }, 'Gran’s café'],
    ['a comment of Windows', { exif: { 40092: utf16('Привет, мир') } }, 'Привет, мир'],
    ['a comment in ASCII', comment('ASCII\0\0\0', 'By the lake  '), 'By the lake'],
    ['a comment in UTF-16', comment('UNICODE\0', utf16('Am Fluß')), 'Am Fluß'],
    ['the same the other way round', comment('UNICODE\0', utf16('Am Fluß').swap16()), 'Am Fluß'],
    ['IPTC in UTF-8 without its marker', { iptc: iptcOf([120, 'Crème brûlée']) }, 'Crème brûlée'],
    ['IPTC that ends in an accent', { iptc: iptcOf([120, latin1('Un café')]) }, 'Un café'],
    ['IPTC cut amid a letter', { iptc: iptcOf([120, joined('Été à Sè').subarray(0, -1)]) }, 'Été à S'],
    ['two lines', { iptc: iptcOf([120, 'One\r\nTwo']) }, 'One\nTwo'],
    [
      'the default language',
      { xmp: xmpOf('', alternatives('dc:description', { de: 'Nebel', 'x-default': 'Fog' })) },
      'Fog',
    ],
    [
      'XMP before IPTC and EXIF',
      { xmp: described('New'), iptc: iptcOf([120, 'Old']), exif: { 270: 'Older' } },
      'New',
    ],
    [
      "a person's words before a camera's",
      { xmp: described('SONY DSC'), iptc: iptcOf([120, 'Mine']) },
      'Mine',
    ],
    ['words about a camera', { exif: { 270: 'My first digital camera' } }, 'My first digital camera'],
    ['a year', { exif: { 270: '1987' } }, '1987'],
  ])('%s', async (_, blocks, caption) => expect((await readJpeg(blocks)).caption).toBe(caption));

  test.each([
    'OLYMPUS DIGITAL CAMERA         ',
    'KODAK Digital Still Camera',
    '<Samsung D60 / Kenox D60>',
    'DCIM\\100MEDIA\\DJI_0001.JPG',
    'IMG_1234',
    'scan01.tif',
    'Processed with VSCO with c1 preset',
    'Created with GIMP',
    'oznorCO',
    'default',
    'Acme One',
    '          ',
  ])('"%s" is none', async (text) =>
    expect(await readJpeg({ exif: { 270: text, 271: 'Acme', 272: 'One' } })).not.toHaveProperty('caption'),
  );

  test.each([
    joined('ASCII\0\0\0', 'filter: 0; fileterIntensity: 0.0; filterMask: 0; module: photo;'),
    joined('ASCII\0\0\0', '{"data":{"os":"android"}}'),
    joined('ASCII\0\0\0', 'Screenshot'),
    joined(Buffer.alloc(8), Buffer.of(1, 2, 200, 65, 66, 3)),
    Buffer.alloc(264),
  ])("a phone's comment is none: %#", async (bytes) =>
    expect(await readJpeg(comment(bytes))).not.toHaveProperty('caption'),
  );

  test('megabytes of text are cut', async () => {
    const many = '<rdf:li xml:lang="x-default">b</rdf:li>'.repeat(100_000);
    const xmp = xmpOf(
      `exif:UserComment="${'a'.repeat(2e6)}" dc:description="${'a '.repeat(1e6)}"`,
      `<dc:title>${many}</dc:title>`,
    );
    expect(await sidecar('a.xmp', xmp)).toMatchObject({ title: 'b', caption: 'a '.repeat(1000).trim() });
  });

  test('the title that Windows repeats as the description is said once', async () => {
    const photo = await readJpeg({
      exif: { 270: 'Shed', 40091: utf16('Shed'), 40092: utf16('With a new roof') },
    });
    expect(photo).toMatchObject({ title: 'Shed', caption: 'With a new roof' });
  });
});

describe('extended XMP', () => {
  const [DIGEST, STALE] = ['A', 'B'].map((digit) => digit.repeat(32));
  const partsOf = (digest, xmp) => {
    const bytes = joined(xmp);
    return Array.from({ length: Math.ceil(bytes.length / 60_000) }, (_, nth) => {
      const part = bytes.subarray(nth * 60_000, (nth + 1) * 60_000);
      const body = joined(
        'http://ns.adobe.com/xmp/extension/\0',
        digest,
        be(4, bytes.length),
        be(4, nth * 60_000),
        part,
      );
      return joined(be(2, 0xffe1), be(2, body.length + 2), body);
    });
  };
  const fileWith = (parts) => {
    const jpeg = jpegWith({ xmp: xmpOf(`xmp:Rating="3" xmpNote:HasExtendedXMP="${DIGEST}"`) });
    return joined(jpeg.subarray(0, 2), parts, jpeg.subarray(2));
  };
  const long = (text) =>
    xmpOf(
      `GImage:Data="${'x'.repeat(400_000)}"`,
      alternatives('dc:title', { 'x-default': text }) + bagOf('Iptc4xmpExt:PersonInImage', 'Ada'),
    );

  test('is joined in the order of its offsets, without the parts that an editor left behind', async () => {
    const parts = [...partsOf(STALE, long('Old')), ...partsOf(DIGEST, long('New')).reverse()];
    expect(await read(fileWith(parts))).toMatchObject({ rating: 3, title: 'New', people: ['Ada'] });
  });

  test('costs the photo nothing else where a part is missing', async () =>
    expect(await read(fileWith(partsOf(DIGEST, long('New')).slice(1)))).toMatchObject({ rating: 3 }));
});

describe('people', () => {
  const region = (attributes) =>
    `<rdf:li><rdf:Description ${attributes}><r:Area stArea:x="0.5" stArea:y="0.5" stArea:w="0.2" stArea:h="0.4"/></rdf:Description></rdf:li>`;
  const regions = (...items) =>
    xmpOf(
      'xmlns:r="http://www.metadataworkinggroup.com/schemas/regions/"',
      `<r:Regions rdf:parseType="Resource"><r:AppliedToDimensions stDim:w="96" stDim:h="64" stDim:unit="pixel"/><r:RegionList><rdf:Bag>${items.map(region).join('')}</rdf:Bag></r:RegionList></r:Regions>`,
    );
  const box = { left: 0.4, top: 0.3, right: 0.6, bottom: 0.7 };

  test('are the named faces, and no pet or focus', async () => {
    const xmp = regions(
      'r:Name="Zoë" r:Type="Face"',
      'r:Type="Face"',
      'r:Name="Rex" r:Type="Pet"',
      'r:Type="Focus"',
    );
    const { people, faces } = await readJpeg({ xmp });
    expect([people, faces]).toEqual([['Zoë'], [{ ...box, name: 'Zoë' }, box]]);
  });

  test("an editor's sidecar replaces the file's names, Takeout adds to them, and both can go again", async () => {
    const photo = { ...(await readJpeg({ xmp: regions('r:Name="Zoe"') })), locations: [] };
    const ofEditor = await sidecar('a.xmp', regions('r:Name="Zoë"'));
    const ofGoogle = await sidecar(
      'a.jpg.json',
      '{"people":[{"name":"Bo"},{"name":"zoë"},7,{}],"description":null}',
    );
    const both = withSidecars(photo, [ofGoogle, ofEditor]);
    expect(both).toMatchObject({ people: ['Zoë', 'Bo'], faces: [{ name: 'Zoë' }] });
    expect(withSidecars(both, [])).toEqual(photo);
  });
});

test.each([
  [
    { iptc: iptcOf([90, 'Portland'], [95, 'Maine'], [100, 'USA']) },
    { city: 'Portland', region: 'Maine', country: 'USA' },
  ],
  [{ xmp: xmpOf('photoshop:City="Wien" Iptc4xmpCore:CountryCode="AT"') }, { city: 'Wien', country: 'AT' }],
  [
    { xmp: xmpOf('', bagOf('Iptc4xmpExt:LocationShown', '<rdf:Description Iptc4xmpExt:City="Oslo"/>')) },
    { city: 'Oslo' },
  ],
  [{ xmp: xmpOf('photoshop:City=" "') }, undefined],
])('a written place: %#', async (blocks, place) => expect((await readJpeg(blocks)).place).toEqual(place));

describe("a sidecar's orientation", () => {
  const by = (toolkit, more = '') =>
    xmpOf(`tiff:Orientation="6" ${more}`).replace('<x:xmpmeta', `<x:xmpmeta x:xmptk="${toolkit}"`);

  test.each([
    ['XMP Core 4.4.0-Exiv2', 'tiff:Make="Acme"', 6],
    ['Image::ExifTool 12.57', '', 6],
    ['Image::ExifTool 12.57', 'tiff:Make="Acme"', undefined],
  ])('by %s with %s is %s', async (toolkit, more, orientation) =>
    expect((await sidecar('a.xmp', by(toolkit, more)))?.orientation).toBe(orientation),
  );

  test('does not turn a picture that was turned since its EXIF was written', async () => {
    const sized = (width, height) =>
      readJpeg({ exif: { 34665: { 40962: width, 40963: height } } }, { orientation: 6 });
    expect([(await sized(96, 64)).width, (await sized(64, 96)).width]).toEqual([64, 96]);
  });
});
