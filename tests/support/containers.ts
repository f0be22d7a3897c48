// One picture in each container, with whatever EXIF, XMP and IPTC a test gives it, written byte by byte.
import { readFileSync } from 'node:fs';
import { brotliCompressSync, crc32, deflateSync } from 'node:zlib';
import { withSegment } from './camera-roll.ts';
import { be, box, container, itemOf, joined, plainHeic } from './heic.ts';
import { scene } from './scenes.ts';

export const caseFile = (path) => readFileSync(new URL(`../fixtures/cases/${path}`, import.meta.url));

const le = (length, value) => be(length, value).reverse();
const TEXT = 2;
const LONG = 4;
const FRACTION = 5;
const BYTES = 7;

/** A value is a text, bytes, a number, a list of fractions, or an object of further tags. */
function directory(tags, at) {
  const entries = Object.entries(tags).filter(([, value]) => value !== undefined);
  const values = [];
  const fields = entries.map(([tag, value]) => {
    const valueAt = at + 6 + 12 * entries.length + joined(values).length;
    const field = (type, count, bytes) => {
      if (bytes.length > 4) values.push(bytes, Buffer.alloc(bytes.length % 2));
      const inPlace = bytes.length > 4 ? be(4, valueAt) : joined(bytes, be(4, 0)).subarray(0, 4);
      return [be(2, Number(tag)), be(2, type), be(4, count), inPlace];
    };
    if (typeof value === 'string') return field(TEXT, joined(value).length + 1, joined(value, '\0'));
    if (typeof value === 'number') return field(LONG, 1, be(4, value));
    if (Buffer.isBuffer(value)) return field(BYTES, value.length, value);
    if (Array.isArray(value))
      return field(FRACTION, value.length, joined(value.flat().map((part) => be(4, part))));
    values.push(directory(value, valueAt));
    return field(LONG, 1, be(4, valueAt));
  });
  return joined(be(2, entries.length), fields, be(4, 0), values);
}

/** The data lies at offset 8. */
export const tiffOf = (tags, data = Buffer.alloc(0)) =>
  joined('MM\0*', be(4, 8 + data.length), data, directory(tags, 8 + data.length));

export const xmpOf = (attributes, elements = '') =>
  `<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description rdf:about="" ${attributes}>${elements}</rdf:Description></rdf:RDF></x:xmpmeta>`;

export const bagOf = (name, ...items) =>
  `<${name}>\n <rdf:Bag>${items.map((item) => `\n  <rdf:li>${item}</rdf:li>`).join('')}\n </rdf:Bag>\n</${name}>`;

/** Each is the number of a dataset of record 2, and its text. */
export const iptcOf = (...datasets) =>
  joined(datasets.map(([number, text]) => [be(2, 0x1c02), be(1, number), be(2, joined(text).length), text]));

export const pngChunk = (type, ...body) =>
  joined(be(4, joined(body).length), type, body, be(4, crc32(joined(type, body))));

const present = (block, wrap) => (block ? [wrap(joined(block))] : []);
const resources = (iptc) => joined('8BIM', be(2, 0x404), be(2, 0), be(4, iptc.length), iptc);

function jpegWith(jpeg, { exif, xmp, iptc }) {
  return [
    ...present(iptc, (it) => [0xffed, 'Photoshop 3.0\0', resources(it)]),
    ...present(xmp, (it) => [0xffe1, 'http://ns.adobe.com/xap/1.0/\0', it]),
    ...present(exif && tiffOf(exif), (it) => [0xffe1, 'Exif\0\0', it]),
  ].reduce((file, segment) => withSegment(file, ...segment), jpeg);
}

function rawProfile(name, bytes) {
  const text = `\n${name}\n${String(bytes.length).padStart(8)}\n${bytes.toString('hex').replace(/.{72}/g, '$&\n')}\n`;
  return pngChunk('zTXt', `Raw profile type ${name}\0\0`, deflateSync(text));
}

function webpWith(webp, { width, height }, { exif, xmp }) {
  const chunk = (type) => (body) => [type, le(4, body.length), body, Buffer.alloc(body.length % 2)];
  const header = chunk('VP8X')(joined(le(4, 0x0c), le(3, width - 1), le(3, height - 1)));
  const blocks = [present(exif && tiffOf(exif), chunk('EXIF')), present(xmp, chunk('XMP '))];
  const body = joined('WEBP', header, webp.subarray(12), blocks);
  return joined('RIFF', le(4, body.length), body);
}

function heifWith(file, brand, { exif, xmp }) {
  const described = { properties: [], reference: ['cdsc', 1] };
  const blocks = [
    ...present(exif && tiffOf(exif), (it) => ({ type: 'Exif', data: joined(be(4, 0), it), ...described })),
    ...present(xmp, (data) => ({ type: 'mime\0application/rdf+xml', data, ...described })),
  ];
  return container([itemOf(file), ...blocks], brand);
}

function jpegXlWith({ exif, xmp }, wrap) {
  const file = caseFile('jxl-brotli/brotli-exif.jxl');
  const start = file.indexOf('jxlc') - 4;
  const blocks = [present(exif && joined(be(4, 0), tiffOf(exif)), wrap('Exif')), present(xmp, wrap('xml '))];
  return joined(file.subarray(0, 32), blocks, file.subarray(start, start + file.readUInt32BE(start)));
}

/** By name: the kinds of block that the container holds, and a function from such blocks to a file. */
export async function everyContainer(colours = {}) {
  const size = { width: 96, height: 64 };
  const picture = () => scene({ ...size, shift: 4, ...colours }).removeAlpha();
  const [jpeg, png, webp, gif, avif, pixels, heic] = await Promise.all([
    ...['jpeg', 'png', 'webp', 'gif', 'avif'].map((format) =>
      picture().toFormat(format, { effort: 1 }).toBuffer(),
    ),
    picture().raw().toBuffer(),
    plainHeic(picture()),
  ]);
  const pngWith = (...chunks) => joined(png.subarray(0, -12), chunks, png.subarray(-12));
  const tagsOf = ({ exif, xmp, iptc }) => ({ ...exif, 700: xmp && joined(xmp), 33723: iptc });
  const page = { 256: size.width, 257: size.height, 258: 8, 262: 2, 273: 8, 277: 3, 279: pixels.length };
  // Whatever byte the text ends on, a reader that takes it for the length of a block is led to the end.
  const gifTrailer = joined(
    be(1, 1),
    Buffer.from(Array.from({ length: 256 }, (_, at) => 255 - at)),
    be(1, 0),
  );
  const all = ['exif', 'xmp', 'iptc'];
  const two = ['exif', 'xmp'];
  return {
    JPEG: [all, (blocks) => jpegWith(jpeg, blocks)],
    TIFF: [all, (blocks) => tiffOf({ ...page, ...tagsOf(blocks) }, pixels)],
    RAW: [all, (blocks) => joined(tiffOf({ 262: 32803, ...tagsOf(blocks) }), jpeg)],
    'Olympus RAW': [all, (blocks) => joined('MMOR', tiffOf(tagsOf(blocks)).subarray(4), jpeg)],
    'Fuji RAW': [all, (blocks) => joined('FUJIFILMCCD-RAW ', Buffer.alloc(132), jpegWith(jpeg, blocks))],
    PNG: [
      two,
      ({ exif, xmp }) =>
        pngWith(
          present(exif && tiffOf(exif), (it) => pngChunk('eXIf', it)),
          present(xmp, (it) => pngChunk('iTXt', 'XML:com.adobe.xmp\0\x01\0\0\0', deflateSync(it))),
        ),
    ],
    'PNG of ImageMagick': [
      all,
      ({ exif, xmp, iptc }) =>
        pngWith(
          present(exif && joined('Exif\0\0', tiffOf(exif)), (it) => rawProfile('exif', it)),
          present(xmp, (it) => rawProfile('xmp', it)),
          present(iptc, (it) => rawProfile('iptc', resources(it))),
        ),
    ],
    WebP: [two, (blocks) => webpWith(webp, size, blocks)],
    HEIC: [two, (blocks) => heifWith(heic, 'heic', blocks)],
    AVIF: [two, (blocks) => heifWith(avif, 'avif', blocks)],
    'JPEG XL': [two, (blocks) => jpegXlWith(blocks, (type) => (body) => box(type, body))],
    'packed JPEG XL': [
      two,
      (blocks) => jpegXlWith(blocks, (type) => (body) => box('brob', type, brotliCompressSync(body))),
    ],
    GIF: [
      ['xmp'],
      ({ xmp }) =>
        joined(
          gif.subarray(0, -1),
          present(xmp, (it) => [be(3, 0x21ff0b), 'XMP DataXMP', it, gifTrailer]),
          ';',
        ),
    ],
  };
}
