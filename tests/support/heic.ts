// HEIC files as phones write them, which heif-enc alone cannot make: a grid of tiles, with a thumbnail.
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import sharp from 'sharp';
import { locate } from '../../scripts/toolchain/system-packages.ts';
import { scratch } from './scenes.ts';

const TILE = 256;

/** A big-endian number of so many bytes. */
export function be(length, value) {
  const bytes = Buffer.alloc(length);
  bytes.writeUIntBE(value, 0, length);
  return bytes;
}

export const joined = (...parts) => Buffer.concat(parts.flat(Infinity).map((part) => Buffer.from(part)));
export const box = (type, ...parts) => joined(be(4, joined(parts).length + 8), type, parts);
const fullBox = (type, version, ...parts) => box(type, be(1, version), be(3, 0), parts);
const sizeBox = ({ width, height }) => fullBox('ispe', 0, be(4, width), be(4, height));

/** A sharp pipeline as a HEIC in one piece, with no thumbnail. */
export async function plainHeic(picture) {
  const { path, remove } = scratch();
  await picture.clone().png().toFile(join(path, 'in.png'));
  const options = ['-q', '70', '-p', 'preset=ultrafast', '-o', 'out.heic', 'in.png'];
  await promisify(execFile)(locate('heif'), options, { cwd: path });
  const file = readFileSync(join(path, 'out.heic'));
  remove();
  return file;
}

/** The only item of a HEIC or AVIF in one piece. */
export function itemOf(file) {
  const find = (type) => {
    const start = file.indexOf(type) - 4;
    return file.subarray(start, start + file.readUInt32BE(start));
  };
  const [type, configuration] = file.includes('av1C') ? ['av01', 'av1C'] : ['hvc1', 'hvcC'];
  return {
    type,
    data: find('mdat').subarray(8),
    properties: [configuration, 'ispe', ...(type === 'av01' ? ['pixi'] : [])].map(find),
  };
}

const codedItem = async (picture) => itemOf(await plainHeic(picture.removeAlpha()));

/** Item number 1 is the main image. Each reference is `[type, ...item numbers]`. */
export function container(items, brand = 'heic') {
  const each = (make) => items.map((item, index) => make(item, be(2, index + 1), index));
  const properties = items.flatMap((item) => item.properties);
  const count = (length) => be(length, items.length);
  const head = (dataAt) =>
    joined(
      box('ftyp', brand, be(4, 0), 'mif1', brand),
      fullBox('meta', 0, [
        fullBox('hdlr', 0, be(4, 0), 'pict', Buffer.alloc(13)),
        fullBox('pitm', 0, be(2, 1)),
        fullBox(
          'iinf',
          0,
          count(2),
          each(({ type }, id) => fullBox('infe', 2, id, be(2, 0), type, '\0')),
        ),
        fullBox(
          'iloc',
          0,
          be(2, 0x4400),
          count(2),
          each(({ data }, id, index) => {
            const at = dataAt + joined(items.slice(0, index).map((item) => item.data)).length;
            return [id, be(2, 0), be(2, 1), be(4, at), be(4, data.length)];
          }),
        ),
        fullBox(
          'iref',
          0,
          each(({ reference: [type, ...to] = [] }, id) =>
            type
              ? box(
                  type,
                  id,
                  be(2, to.length),
                  to.map((other) => be(2, other)),
                )
              : [],
          ),
        ),
        box(
          'iprp',
          box('ipco', properties),
          fullBox(
            'ipma',
            0,
            count(4),
            each((item, id) => [
              id,
              be(1, item.properties.length),
              item.properties.map((property) => be(1, 0x80 | (properties.indexOf(property) + 1))),
            ]),
          ),
        ),
      ]),
    );
  return joined(
    head(head(0).length + 8),
    box(
      'mdat',
      items.map(({ data }) => data),
    ),
  );
}

/** Codes the tiles of a sharp pipeline once, and returns a function that makes files of them. */
export async function tiledHeic(picture) {
  const { data, info } = await picture.clone().removeAlpha().raw().toBuffer({ resolveWithObject: true });
  const [columns, rows] = [info.width, info.height].map((side) => Math.ceil(side / TILE));
  const padded = await sharp(data, { raw: info })
    .extend({ right: columns * TILE - info.width, bottom: rows * TILE - info.height })
    .png()
    .toBuffer();
  const tiles = await Promise.all(
    Array.from({ length: columns * rows }, (_, index) => {
      const [left, top] = [(index % columns) * TILE, Math.floor(index / columns) * TILE];
      return codedItem(sharp(padded).extract({ left, top, width: TILE, height: TILE }));
    }),
  );
  /** `turns` are quarter turns anticlockwise; `primaries` is a code of ITU-T H.273. */
  return async ({
    thumbnail = undefined,
    turns = 0,
    primaries = 1,
    profile = undefined,
    exif = undefined,
    xmp = undefined,
  } = {}) => {
    const shared = [
      box('colr', 'nclx', be(2, primaries), be(2, 13), be(2, 6), be(1, 0x80)),
      ...(profile ? [box('colr', 'prof', profile)] : []),
      box('irot', be(1, turns)),
    ];
    const grid = {
      type: 'grid',
      data: joined(be(2, 0), be(1, rows - 1), be(1, columns - 1), be(2, info.width), be(2, info.height)),
      properties: [sizeBox(info), ...shared],
      reference: ['dimg', ...tiles.map((_, index) => index + 2)],
    };
    const items = [grid, ...tiles];
    if (thumbnail) {
      const item = await codedItem(thumbnail);
      items.push({ ...item, properties: [...item.properties, ...shared], reference: ['thmb', 1] });
    }
    if (exif)
      items.push({ type: 'Exif', data: joined(be(4, 6), exif), properties: [], reference: ['cdsc', 1] });
    if (xmp)
      items.push({
        type: 'mime\0application/rdf+xml',
        data: joined(xmp),
        properties: [],
        reference: ['cdsc', 1],
      });
    return container(items);
  };
}
