// What the owner cropped away, and what only a HEIC's thumbnail shows, does not go out.
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { frameOf } from '../../web/media/crop.ts';
import { readSidecar } from '../../web/media/sidecars.ts';
import { decodeIndex, INDEX_PATH, picturePath } from '../../web/site/gallery-format.ts';
import { mayHaveBorrowedPreview, mayHaveUnreadCrop } from '../../web/store/upgrades/earlier-facts.ts';
import { croppedPicture, jpegsIn, KEPT, redIn, xmpWith } from '../support/crops.ts';
import { libraryOf, siteOf } from '../support/workshop.ts';

const sidecarsOf = async (...xmp) =>
  JSON.stringify([(await readSidecar('a.xmp', new Blob([xmpWith(...xmp)]))) ?? []].flat());
const away = ({ workshop, chosen }) => ({
  workshop: { ...workshop, original: async () => undefined },
  chosen,
});
const quarters = async (image) =>
  Array.from(
    await sharp(await image.toBuffer())
      .resize(2, 2, { fit: 'fill' })
      .raw()
      .toBuffer(),
    (level) => level > 128,
  );

test.each([1, 2, 3, 4, 5, 6, 7, 8].map((turn) => [turn, [0, 12, -20][turn % 3]]))(
  'in orientation %s and at %s degrees, the picture is what was kept',
  async (orientation, angle) => {
    const { image, crop } = croppedPicture(angle);
    const bytes = await image.withMetadata({ orientation }).toBuffer();
    const library = await libraryOf([{ path: 'a.jpg', bytes, sidecars: await sidecarsOf(crop) }]);
    const kept = sharp(
      await croppedPicture()
        .image.extract({ left: 110, top: 110, ...KEPT })
        .withMetadata({ orientation })
        .toBuffer(),
    );
    const expected = await quarters(kept.autoOrient());
    for (const made of [library, away(library)]) {
      const site = await siteOf(made);
      const picture = sharp(site.get(picturePath(library.chosen.photos[0].siteId)));
      expect(await quarters(picture)).toEqual(expected);
      expect(await Promise.all(jpegsIn(site).map(redIn))).toEqual([0, 0]);
      const { width, height } = await picture.metadata();
      if (made === library) expect(width * height).toBeGreaterThan(0.97 * KEPT.width * KEPT.height);
    }
  },
);

describe('a crop that the file itself notes', async () => {
  const { image, crop } = croppedPicture(5);
  const libraryWith = async (more) =>
    libraryOf([{ path: 'a.jpg', bytes: await image.withXmp(xmpWith(`${crop} ${more}`)).toBuffer() }]);
  const library = await libraryWith('');

  test.each([{ kind: 'file' }, { kind: 'plain', side: 0 }, { side: 2048 }, { side: 100 }])(
    'holds with %o',
    async (options) => {
      for (const made of [library, away(library)])
        expect(new Set(await Promise.all(jpegsIn(await siteOf(made, options)).map(redIn)))).toEqual(
          new Set([0]),
        );
    },
  );

  test('holds for the description and the subjects', async () => {
    const site = await siteOf(library);
    const { descriptions } = await decodeIndex(new Blob([site.get(INDEX_PATH)]));
    const again = await libraryOf([
      { path: 'b.jpg', bytes: site.get(picturePath(library.chosen.photos[0].siteId)) },
    ]);
    expect(descriptions).toEqual(again.chosen.descriptions);
    const subjects = new Map([[library.photos[0].id, {}]]);
    expect(library.arranged({ order: 'time', subjects }).chosen.subjects).toEqual([undefined]);
  });

  test('is not applied twice', async () => {
    expect(frameOf((await libraryWith('crs:AlreadyApplied="True"')).photos[0])).toBeUndefined();
  });
});

describe('a sidecar', () => {
  const { crop } = croppedPicture();
  const half = Buffer.from(Float32Array.of(0, 0, 0.5, 1, 0, 0).buffer).toString('hex');
  const history = (...entries) =>
    `<darktable:history><rdf:Seq>${entries
      .map((entry) => entry.split(' '))
      .map(
        ([name, on, params]) =>
          `<rdf:li darktable:operation="${name}" darktable:enabled="${on}" darktable:params="${params}"/>`,
      )
      .join('')}</rdf:Seq></darktable:history>`;
  const photoWith = (...locations) => ({ width: 900, height: 600, locations });
  const leftHalf = { x: 0.25, y: expect.closeTo(1 / 3), width: 0.5, height: expect.closeTo(2 / 3), angle: 0 };

  test.each([
    ['no crop', [crop.replace('True', 'False')], undefined],
    [
      'the whole picture',
      ['crs:CropTop="0" crs:CropLeft="0" crs:CropBottom="1" crs:CropRight="1"'],
      undefined,
    ],
    ['a crop in a snapshot alone', ['', `<crs:Saved><rdf:Description ${crop}/></crs:Saved>`], undefined],
    ['edges without HasCrop', ['crs:CropRight="0.5"'], leftHalf],
    ['a crop without edges', ['crs:HasCrop="True"'], 'unknown'],
    ['edges that cross', ['crs:CropLeft="0.8" crs:CropRight="0.2"'], 'unknown'],
    ['edges far outside', ['crs:CropRight="1e9"'], 'unknown'],
    ['a crop after a warp', [`${crop} crs:PerspectiveUpright="2"`], 'unknown'],
    ['a crop of another shape', [`${crop} tiff:ImageWidth="800" tiff:ImageLength="600"`], 'unknown'],
    ['another editor’s crop', ['photomechanic:CropLeft="120"'], 'unknown'],
    ['darktable’s crop', ['', history('flip 1 ffffffff', `crop 1 ${half}`)], leftHalf],
    ['one switched off', ['', history(`crop 1 ${half}`, `crop 0 ${half}`)], undefined],
    ['one undone', ['darktable:history_end="1"', history('exposure 1 00', `crop 1 ${half}`)], undefined],
    ['one after a turn', ['', history('flip 1 05000000', `crop 1 ${half}`)], 'unknown'],
    ['darktable’s straightening', ['', history('ashift 1 gz01')], 'unknown'],
  ])('with %s', async (_, xmp, frame) => {
    expect(frameOf(photoWith({ path: 'a.jpg', sidecars: await sidecarsOf(...xmp) }))).toEqual(frame);
  });

  test('of a copy or a RAW file counts too, if it can be placed', async () => {
    const at = async (path, xmp) => ({ path, sidecars: await sidecarsOf(xmp) });
    const [plain, left] = [{ path: 'a.jpg' }, 'crs:CropRight="0.5"'];
    expect(frameOf(photoWith(plain, await at('copy.jpg', left)))).toEqual(leftHalf);
    expect(frameOf(photoWith(plain, await at('a.nef', `${left} tiff:Orientation="1"`)))).toEqual(leftHalf);
    expect(frameOf(photoWith(plain, await at('a.nef', left)))).toBe('unknown');
    expect(frameOf(photoWith(await at('a.jpg', crop), await at('copy.jpg', left)))).toBe('unknown');
  });

  test('that an earlier release read may hide one', () => {
    const photo = photoWith({ path: 'a.nef', sidecars: '[{"kind":"xmp","rating":3}]' });
    expect([2, 3].map((factsVersion) => mayHaveUnreadCrop({ ...photo, factsVersion }))).toEqual([
      true,
      false,
    ]);
  });
});

test('a preview that came from a HEIC’s thumbnail never goes out, whatever the file is called', async () => {
  const bytes = await sharp({ create: { width: 60, height: 40, channels: 3, background: '#00f' } })
    .jpeg()
    .toBuffer();
  const stale = await croppedPicture().image.toBuffer();
  const library = await libraryOf([{ path: 'a.jpg', bytes, hasBorrowedPreview: true }]);
  library.workshop.preview = async () => new Blob([stale]);
  for (const options of [{ side: 0 }, { side: 2048 }, { kind: 'file' }]) {
    expect(new Set(await Promise.all(jpegsIn(await siteOf(library, options)).map(redIn)))).toEqual(
      new Set([0]),
    );
    await expect(siteOf(away(library), options)).rejects.toThrow('a.jpg can go out only from its original');
  }
  expect(mayHaveBorrowedPreview({ factsVersion: 2, locations: [{ path: 'a.HEIC' }] })).toBe(true);
});
