// A worker's whole job on one file. WebP and AVIF need a browser, and are in the browser tests.
import { readFileSync } from 'node:fs';
import { basename, relative } from 'node:path';
import sharp from 'sharp';
import { describe, expect, test, vi } from 'vitest';
import { wasmOptions } from '../../scripts/load-wasm.ts';
import { HeifFile } from '../../web/media/decoders/heif-file.ts';
import { loadImaging } from '../../web/media/imaging.ts';
import { readFile, renderFile } from '../../web/media/read.ts';
import { membershipGap, picture, SIZE, savedEveryWay, TAKEN, video } from '../support/camera-roll.ts';
import { filesUnder, hasShared, shared } from '../support/shared.ts';

await loadImaging(wasmOptions('imaging'));
const files = await savedEveryWay();
const read = async (bytes) => (await readFile(new Blob([bytes]))).photo;
const reference = await read(files['reference.png']);
const gapTo = async (photo, bytes) => membershipGap(photo.description, (await read(bytes)).description);

test.each(Object.keys(files).filter((name) => !/webp|avif/.test(name)))(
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
  const kinds = ['jpeg', 'orientation', 'profiles', 'tiff', 'gif'].map((kind) => `formats/${kind}`);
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
    expect(await gapTo(await read(bytes), await renderFile(new Blob([bytes]), 1000, 95))).toBeLessThan(0.03);
  });
});
