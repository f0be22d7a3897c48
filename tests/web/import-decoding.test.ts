// A worker's whole job on one file, with the decoders that the command has.
import { readFileSync } from 'node:fs';
import { basename, relative } from 'node:path';
import sharp from 'sharp';
import { describe, expect, test, vi } from 'vitest';
import { HeifFile } from '../../web/media/decoders/heif-file.ts';
import { readFile, renderChecked, renderFile } from '../../web/media/read.ts';
import {
  faultyFiles,
  membershipGap,
  picture,
  SIZE,
  savedEveryWay,
  storedAs,
  TAKEN,
  video,
} from '../support/camera-roll.ts';
import { bagOf, tiffOf, xmpOf } from '../support/containers.ts';
import { joined, tiledHeic } from '../support/heic.ts';
import { read } from '../support/media.ts';
import { filesUnder, hasShared, shared } from '../support/shared.ts';

const files = await savedEveryWay();
const reference = await read(files['reference.png']);
const gapTo = async (photo, bytes) => membershipGap(photo.description, (await read(bytes)).description);

test.each(Object.keys(files))(
  '%s and its thumbnail show the picture upright and in true colour',
  async (name) => {
    const photo = await read(files[name]);
    expect(photo).toMatchObject(SIZE);
    // A press cannot print these colours, so the file holds duller ones.
    const expected = name === 'cmyk.jpg' ? await read(await sharp(files[name]).png().toBuffer()) : reference;
    expect(membershipGap(photo.description, expected.description)).toBeLessThan(0.03);
    expect(await gapTo(expected, photo.thumbnail)).toBeLessThan(0.05);
  },
);

test('the picture would show a wrong turn or an ignored profile', async () => {
  for (const wrong of [picture().flop(), picture().flip(), sharp(files['p3.png'], { ignoreIcc: true })])
    expect(await gapTo(reference, await wrong.png().toBuffer())).toBeGreaterThan(0.1);
});

test.each(['way-6.jpg', 'iphone.HEIC', 'sideways.png'])('%s gives its date and camera', async (name) => {
  expect(await read(files[name])).toMatchObject({ taken: TAKEN, camera: 'Apple iPhone 15' });
});

test('a HEIC is decoded in full only when its thumbnail is not to be trusted', async () => {
  const decode = vi.spyOn(HeifFile.prototype, 'decode');
  const decodedWidths = async (name) => {
    decode.mockClear();
    await read(files[name]);
    return decode.mock.results.map(({ value }) => value.size.width);
  };
  expect(await decodedWidths('iphone.HEIC')).toEqual([320]);
  expect(await decodedWidths('stale.heic')).toEqual([320, SIZE.width]);
  expect(await decodedWidths('letterboxed.heic')).toEqual([SIZE.width]);
});

describe('a HEIC whose corner was painted over after its thumbnail was made', async () => {
  const patch = { create: { width: 200, height: 200, channels: 3, background: 'yellow' } };
  const edited = await picture()
    .composite([{ input: patch, left: 0, top: 0 }])
    .png()
    .toBuffer();
  const make = await tiledHeic(sharp(edited));
  const thumbnail = () => picture().resize(321, 214);
  const camera = {
    271: 'Apple',
    305: '17.1',
    306: '2024:07:31 18:05:09',
    34665: { 36867: '2024:07:31 18:05:09' },
  };
  const heic = (tags, xmp) =>
    make({ thumbnail: thumbnail(), exif: joined('Exif\0\0', tiffOf({ ...camera, ...tags })), xmp });
  const truth = await read(edited);

  test.each([
    ['an editor', { 305: 'Pixelmator Pro 3.5' }],
    ['a later change', { 306: '2024:08:01 09:00:00' }],
    ['another size', { 34665: { ...camera[34665], 40962: 4032, 40963: 2688 } }],
    ['no camera', { 271: undefined }],
    ['a history', {}, xmpOf('', bagOf('xmpMM:History', 'saved'))],
    ['settings of Camera Raw', {}, xmpOf('crs:Version="16.0"')],
  ])('is read in full if it names %s', async (_, tags, xmp) => {
    expect(await gapTo(truth, await heic(tags, xmp))).toBeLessThan(0.03);
  });

  test('and that shows no sign of it is corrected as soon as it is rendered', async () => {
    const file = await heic({});
    expect(await gapTo(truth, file)).toBeGreaterThan(0.1);
    const { jpeg, correction } = await renderChecked(new Blob([file]), 300);
    expect(correction).toMatchObject(SIZE);
    expect(membershipGap(correction.description, truth.description)).toBeLessThan(0.03);
    for (const shown of [jpeg, correction.thumbnail]) expect(await gapTo(truth, shown)).toBeLessThan(0.05);
    expect(await renderChecked(new Blob([files['iphone.HEIC']]), 300)).not.toHaveProperty('correction');
  });
});

test.each(['way-6.jpg', 'iphone.HEIC', 'sideways.avif', 'sideways.webp', 'sideways.tiff'])(
  "a sidecar's orientation takes the place of that of %s",
  async (name) => {
    const stored = await (await storedAs(6)).png().toBuffer();
    for (const orientation of name === 'iphone.HEIC' ? [1, 2, 3, 4, 5, 6, 7, 8] : [1, 6, 7]) {
      const tagged = await sharp(stored)
        .withMetadata({ orientation })
        .png({ compressionLevel: 0 })
        .toBuffer();
      const { width, height, description } = await read(tagged);
      const photo = await read(files[name], { orientation });
      expect(photo).toMatchObject({ width, height, orientation });
      expect(membershipGap(photo.description, description), `${orientation}`).toBeLessThan(0.04);
    }
  },
);

test.each([
  ['PackBits', { compression: 'packbits' }],
  ['LZW without a predictor, in tiles', { compression: 'lzw', predictor: 'none', tile: true, tileWidth: 80 }],
  ['JPEG in tiles', { tile: true, quality: 85 }],
  ['floats', { compression: 'deflate', predictor: 'float' }, 'scrgb'],
  ['grey of 16 bits', { compression: 'lzw' }, 'grey16'],
  ['grey of 4 bits', { compression: 'none', bitdepth: 4 }, 'b-w'],
  ['fax', { compression: 'ccittfax4', bitdepth: 1, miniswhite: true }, 'b-w'],
])('a TIFF of %s shows what libvips reads in it', async (_, options, space = 'srgb') => {
  const tiff = await picture().toColourspace(space).tiff(options).toBuffer();
  const expected = await (space === 'scrgb' ? picture() : sharp(tiff)).png().toBuffer();
  expect(await gapTo(await read(tiff), expected)).toBeLessThan(0.03);
});

test('an animated WebP gives its first frame', async () => {
  const frames = [await picture().png().toBuffer(), await picture().flip().png().toBuffer()];
  const webp = await sharp(frames, { join: { animated: true } })
    .webp({ quality: 90, effort: 0 })
    .toBuffer();
  expect(await gapTo(reference, webp)).toBeLessThan(0.03);
});

test('a faulty picture is refused with its cause', async () => {
  const { 'empty.jpg': _, 'text.jpg': __, ...pictures } = await faultyFiles();
  for (const [name, [bytes, cause]] of Object.entries(pictures))
    await expect(read(bytes), name).rejects.toThrow(cause);
});

test('transparent pixels count for no colour, and stay transparent in the thumbnail', async () => {
  const halves = Buffer.alloc(64 * 64 * 4, Buffer.of(255, 0, 0, 0)).fill(Buffer.of(0, 0, 255, 255), 0, 8192);
  const png = await sharp(halves, { raw: { width: 64, height: 64, channels: 4 } })
    .png()
    .toBuffer();
  const { description, thumbnail } = await read(png);
  const [top, bottom, left] = [0, 1, 2].map((zone) => [...description.subarray(32 * zone, 32 * zone + 32)]);
  expect(top.filter(Boolean)).toEqual([255]);
  expect(left).toEqual(top);
  expect(bottom.filter(Boolean)).toEqual([]);
  expect((await sharp(thumbnail).stats()).isOpaque).toBe(false);
  const rendered = await sharp(await renderFile(new Blob([png]), 64))
    .raw()
    .toBuffer();
  expect([...rendered.subarray(-3)]).toEqual([255, 255, 255]);
});

test('a rendered picture is upright, never enlarged, and without metadata', async () => {
  for (const [side, width] of [
    [300, 300],
    [5000, SIZE.width],
  ]) {
    const jpeg = await renderFile(new Blob([files['way-6.jpg']]), side);
    const { exif, icc, ...metadata } = await sharp(jpeg).metadata();
    expect([metadata.width, exif, icc]).toEqual([width, undefined, undefined]);
    expect(await gapTo(reference, jpeg)).toBeLessThan(0.03);
  }
});

test('a large video and a file over the limit are judged by their first bytes', async () => {
  const pretending = (head, size) => ({ size, slice: () => new Blob([head]) });
  expect(await readFile(pretending(video, 2 ** 32))).toEqual({ kind: 'video' });
  await expect(readFile(pretending(files['p3.jpg'], 2 ** 29 + 1))).rejects.toThrow('limit of 512 MiB');
});

describe.skipIf(!hasShared)('real files', () => {
  const under = (...folders) => (hasShared ? folders.flatMap((folder) => filesUnder(shared(folder))) : []);
  const named = (paths) => paths.map((path) => [relative(shared(), path), path]);
  const kinds = ['jpeg', 'orientation', 'profiles', 'tiff', 'gif', 'webp'].map((kind) => `formats/${kind}`);
  // One is arithmetic-coded and one cut off. For inks without a profile, libvips assumes a press of its own.
  const others = /LICENSE|testimgari|ultrahdr\.jpg|c[my]+k/i;
  const readable = under('camera', ...kinds).filter((path) => !others.test(path));

  /** What libvips makes of the file, reduced by the core as any PNG is. */
  const byLibvips = (path) =>
    sharp(path)
      .autoOrient()
      .resize(1024, 1024, { fit: 'inside', withoutEnlargement: true })
      .png({ compressionLevel: 0 })
      .toBuffer();

  test.each(named(readable))('%s has the memberships of its pixels by libvips', async (_, path) => {
    expect(await gapTo(await read(readFileSync(path)), await byLibvips(path))).toBeLessThan(0.03);
  });

  test('every file of PngSuite is read at its size', async () => {
    for (const path of under('formats/pngsuite').filter((path) => path.endsWith('.png'))) {
      const { autoOrient } = await sharp(path).metadata();
      expect(await read(readFileSync(path)), basename(path)).toMatchObject(autoOrient);
    }
  });

  test.each(named(under('formats/heic')))('%s is the same by thumbnail and in full', async (_, path) => {
    const bytes = readFileSync(path);
    const { jpeg, correction } = await renderChecked(new Blob([bytes]), 1000, 95);
    expect(await gapTo(await read(bytes), jpeg)).toBeLessThan(0.03);
    expect(correction).toBeUndefined();
    await expect(read(bytes.subarray(0, bytes.length * 0.6))).rejects.toThrow('cut off');
  });
});
