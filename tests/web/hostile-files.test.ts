// Files that lie about themselves. Memory shows in the decoders' heaps, which never shrink.
import { deflateSync } from 'node:zlib';
import { randomInt, randomLcg } from 'd3-random';
import sharp from 'sharp';
import { afterEach, expect, test } from 'vitest';
import { heapSize } from '../../web/media/picture.ts';
import { isRefusal } from '../../web/media/refusal.ts';
import { bagOf, caseFile, everyContainer, iptcOf, pngChunk, tiffOf, xmpOf } from '../support/containers.ts';
import { be, joined, tiledHeic } from '../support/heic.ts';
import { read } from '../support/media.ts';
import { scene } from '../support/scenes.ts';

afterEach(() => expect(heapSize()).toBeLessThan(300e6));

const containers = await everyContainer();
const make = await tiledHeic(scene({ width: 300, height: 200 }));
const tiled = await make({ turns: 1, thumbnail: scene({ width: 90, height: 60 }) });

/** A zlib stream of so many MiB of zeros. */
function zeros(mebibytes) {
  const block = deflateSync(Buffer.alloc(2 ** 20), { finishFlush: 3, level: 9 }).subarray(2);
  return joined(be(2, 0x78da), Array(mebibytes).fill(block), be(2, 0x0300), be(4, 0));
}

const pngOf = (side, ...chunks) =>
  joined(
    be(1, 0x89),
    'PNG\r\n\x1a\n',
    pngChunk('IHDR', be(4, side), be(4, side), be(5, 0x0802000000)),
    chunks,
    pngChunk('IEND'),
  );
const tiffWith = (side, tags, data) =>
  tiffOf({ 256: side, 257: side, 258: 8, 262: 1, 273: 8, 279: data.length, ...tags }, data);
const patched = (file, at, ...bytes) =>
  joined(file.subarray(0, at), bytes, file.subarray(at + joined(bytes).length));

const gridAt = tiled.indexOf('mdat') + 4;
const firstTileAt = gridAt + 8;
const vastGrid = patched(
  patched(tiled, gridAt + 4, be(2, 17_000), be(2, 17_000)),
  tiled.indexOf('ispe') + 8,
  be(4, 17_000),
  be(4, 17_000),
);

test.each([
  ['a TIFF tag of two billion values', caseFile('tiff-tag-count/huge-count.tif')],
  ['a TIFF that states a vast size', tiffWith(17_000, {}, Buffer.alloc(77_000))],
  ['a packed TIFF that states a vast size', tiffWith(17_000, { 259: 8 }, zeros(70))],
  ['a TIFF of vast tiles', tiffWith(16, { 259: 8, 322: 17_000, 323: 17_000, 324: 8, 325: 999 }, zeros(1))],
  ['a TIFF strip that inflates to 4 GB', tiffWith(100, { 259: 8 }, zeros(4000))],
  ['a small PNG that inflates to 4 GB', pngOf(100, pngChunk('IDAT', zeros(4000)))],
  ['a PNG that states a vast size', pngOf(10_000, pngChunk('IDAT', zeros(1)))],
  ['a GIF that states a vast size', patched(containers.GIF[1]({}), 6, be(4, 0x68426842))],
  ['a HEIC that states a vast size', vastGrid],
  ['a tiled HEIC that is cut off', tiled.subarray(0, firstTileAt + 200)],
  ['a tiled HEIC whose end is zeros', Buffer.from(tiled).fill(0, firstTileAt + 200)],
  ['a tiled HEIC with one tile overwritten', Buffer.from(tiled).fill(0x55, firstTileAt, firstTileAt + 40)],
])('%s is refused as damaged', (_, file) => expect(read(file)).rejects.toThrow('cut off or damaged'));

test.each([
  [
    'texts that inflate to 4 GB',
    pngOf(
      10,
      Array(20).fill(pngChunk('zTXt', 'Raw profile type exif\0\0', zeros(200))),
      pngChunk('IDAT', deflateSync(Buffer.alloc(310))),
    ),
  ],
  [
    'a maker note of Olympus',
    tiffWith(
      10,
      { 34665: { 37500: joined('OLYMPUS\0II\x03\0', Buffer.alloc(60, 0xff)) } },
      Buffer.alloc(100),
    ),
  ],
  [
    'a directory that follows itself',
    joined(tiffWith(10, {}, Buffer.alloc(100)).subarray(0, -4), be(4, 108)),
  ],
])('a picture with %s is read', async (_, file) =>
  expect(await read(file)).toMatchObject({ width: 10, height: 10 }),
);

const blocks = {
  exif: {
    271: 'Acme',
    34665: { 36867: '2001:02:03 04:05:06' },
    34853: {
      1: 'N',
      2: [
        [1, 2],
        [3, 4],
      ],
      4: [[5, 6]],
    },
    40094: joined('a\0'),
  },
  xmp: xmpOf('xmp:Rating="4" exif:GPSLatitude="1,2N" exif:GPSLongitude="3,4E"', bagOf('dc:subject', 'Dog')),
  iptc: iptcOf([55, '20030405'], [25, 'Dog']),
};
const smallTiff = (options) =>
  scene({ width: 24, height: 16 })
    .tiff({ tileWidth: 16, tileHeight: 16, ...options })
    .toBuffer();

test.each([
  ['a tiled HEIC', tiled, gridAt + 100, 60],
  ['a HEIC', containers.HEIC[1](blocks)],
  ['an AVIF', containers.AVIF[1](blocks)],
  ['a RAW file', containers.RAW[1](blocks), 700],
  ['a TIFF in LZW', await smallTiff({ compression: 'lzw' })],
  ['a TIFF in deflated tiles', await smallTiff({ compression: 'deflate', tile: true })],
  ['a TIFF in JPEG', await smallTiff({})],
])(
  'random damage to %s gives a sound photo or a refusal',
  async (_, original, reach = original.length, rounds = 150) => {
    const below = randomInt.source(randomLcg(1));
    let photos = 0;
    for (let round = 0; round < rounds; round++) {
      const file = Buffer.from(original);
      for (let count = 0; count <= round % 3; count++)
        file[below(reach)()] = [0, 255, below(256)()][below(3)()];
      const photo = await read(file).catch((error) => void expect(isRefusal(error), error.stack).toBe(true));
      if (!photo) continue;
      photos++;
      expect((await sharp(photo.thumbnail).metadata()).width).toBeGreaterThan(0);
      expect(JSON.stringify({ ...photo, description: 0, thumbnail: 0 })).not.toMatch(/null/);
      expect(photo.taken ?? '2000').toMatch(/^\d{4}(-\d\d(-\d\d(T\d\d:\d\d:\d\d)?)?)?$/);
    }
    expect(photos).toBeGreaterThan(rounds / 20);
  },
);
