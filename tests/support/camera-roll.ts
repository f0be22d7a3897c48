// One picture saved in every way that cameras, phones and editors save it, and the junk that lies beside it.
import { BlobWriter, Uint8ArrayReader, ZipWriter } from '@zip.js/zip.js/lib/zip-core-native.js';
import sharp from 'sharp';
import { be, box, joined, plainHeic, tiledHeic } from './heic.ts';
import { scene } from './scenes.ts';

export const SIZE = { width: 768, height: 512 };
export const TAKEN = '2024-07-31T18:05:09';
const COLOUR_LABELS = 160;

/** Blue over green with red to the right: turning or mirroring it, or ignoring a profile, changes its labels. */
const upright = await scene({ ...SIZE, shift: 30 })
  .removeAlpha()
  .png()
  .toBuffer();
export const picture = () => sharp(upright);
const otherPicture = (size) => scene({ top: 'yellow', bottom: 'black', centre: 'white', ...size });

/** The largest difference between two descriptions' memberships, from 0 to 1. */
export const membershipGap = (a, b, labels = COLOUR_LABELS) =>
  Math.max(...a.slice(0, labels).map((level, at) => Math.abs(level - b[at]))) / 255;

const settled = async (pipeline, options = {}) => sharp(await pipeline.png().toBuffer(), options);

/** The pixels as a camera held that way stores them. */
export async function storedAs(orientation, source = picture()) {
  const inverse = { 6: 8, 8: 6 }[orientation] ?? orientation;
  const tagged = await settled(source.withMetadata({ orientation: inverse }));
  return settled(tagged.autoOrient());
}

const exif = {
  IFD0: { Make: 'Apple', Model: 'iPhone 15' },
  IFD2: { DateTimeOriginal: '2024:07:31 18:05:09' },
};
const turned = async (orientation) =>
  (await storedAs(orientation)).withMetadata({ orientation }).withExifMerge(exif);
const inP3 = () => picture().withIccProfile('p3');
const jpegOf = (pipeline, options = {}) => pipeline.jpeg({ quality: 92, ...options }).toBuffer();

/** Of a kind that is not read. */
export const video = joined('FLV\x01', Buffer.alloc(3000, 0xff));

export const withSegment = (jpeg, marker, ...body) =>
  joined(jpeg.subarray(0, 2), be(2, marker), be(2, joined(body).length + 2), body, jpeg.subarray(2));

/** Big-endian TIFF directories in a chain. A value may be a function of where the bytes after them begin. */
function tiffHead(...pages) {
  const directories = pages.map((tags) => Object.entries(tags));
  const startOf = (index) =>
    8 + directories.slice(0, index).reduce((sum, tags) => sum + 6 + 12 * tags.length, 0);
  const end = startOf(directories.length);
  return joined(
    'MM\0*',
    be(4, 8),
    directories.map((tags, index) => [
      be(2, tags.length),
      tags.map(([tag, value]) => [
        be(2, Number(tag)),
        be(2, 4),
        be(4, 1),
        be(4, value.call?.(null, end) ?? value),
      ]),
      be(4, index + 1 < directories.length ? startOf(index + 1) : 0),
    ]),
  );
}

function withThumbnail(jpeg, thumbnail) {
  const head = tiffHead({ 274: 1 }, { 513: (end) => end, 514: thumbnail.length });
  return withSegment(jpeg, 0xffe1, 'Exif\0\0', head, thumbnail);
}

/** Sensor data by its tags, a letterboxed thumbnail, and the preview. */
export async function rawFile(preview, orientation = 1) {
  const letterboxed = await jpegOf(picture().resize(400, 400, { fit: 'contain' }));
  return joined(tiffHead({ 262: 32803, 274: orientation }), letterboxed, Buffer.alloc(999, 7), preview);
}

/** As Android writes it: the only preview is a small uncompressed first page. */
async function androidDng() {
  const pixels = await picture().resize(255, 170).raw().toBuffer();
  const page = { 254: 1, 256: 255, 257: 170, 258: 8, 259: 1, 262: 2, 273: (end) => end, 277: 3 };
  return joined(tiffHead({ ...page, 279: pixels.length, 40962: SIZE.width, 50706: 1 }), pixels);
}

async function bmp() {
  // Reversed, the bytes are BGR and the rows run upwards, as BMP has them; but each row is mirrored.
  const rows = (await picture().flop().raw().toBuffer()).reverse();
  const words = Uint32Array.of(0, 0, 54, 40, SIZE.width, SIZE.height, 0x180001, 0, 0, 0, 0, 0, 0);
  return joined('BM', Buffer.from(words.buffer), rows);
}

async function heics() {
  const p3 = await settled(await storedAs(6, await settled(inP3(), { ignoreIcc: true })));
  const { icc: profile } = await (await settled(inP3())).metadata();
  const { exif } = await sharp(await jpegOf(await turned(6))).metadata();
  const make = await tiledHeic(p3);
  const small = () => p3.clone().resize(214, 320);
  const phone = await make({ turns: 3, profile, exif, thumbnail: small() });
  return {
    'plain.heic': plainHeic(picture()),
    'iphone.HEIC': phone,
    'motion.heic': joined(phone, box('mpvd', video), 'SEFH trailer SEFT'),
    'p3-by-code.heic': make({ turns: 3, primaries: 12 }),
    'stale.heic': make({ turns: 3, profile, exif, thumbnail: otherPicture({ width: 214, height: 320 }) }),
    'letterboxed.heic': make({
      turns: 3,
      profile,
      exif,
      thumbnail: p3.clone().resize(320, 320, { fit: 'contain' }),
    }),
  };
}

async function resolved(files) {
  return Object.fromEntries(
    await Promise.all(Object.entries(files).map(async ([name, it]) => [name, await it])),
  );
}

/** By name. Each must import as `picture`, at `SIZE`; no two have the same bytes. */
export async function savedEveryWay() {
  const jpeg = await jpegOf(picture());
  const stale = await jpegOf(otherPicture({ width: 384, height: 256 }));
  const orientations = [1, 2, 3, 4, 5, 6, 7, 8].map((way) => [`way-${way}.jpg`, turned(way).then(jpegOf)]);
  const sideways = await turned(6);
  return resolved({
    ...Object.fromEntries(orientations),
    ...(await heics()),
    'reference.png': upright,
    'progressive.jpg': jpegOf(picture(), { progressive: true }),
    'cmyk.jpg': jpegOf(picture().toColourspace('cmyk').withIccProfile('cmyk')),
    'stereo.mpo': joined(withSegment(jpeg, 0xffe2, 'MPF\0', tiffHead({ 45057: 2 })), stale),
    'ultra-hdr.jpg': joined(jpeg, await jpegOf(otherPicture().toColourspace('b-w'))),
    'motion.MP.jpg': joined(jpeg, video),
    'no-end-marker.jpg': jpeg.subarray(0, -2),
    'really-jpeg.HEIC': jpegOf(sideways.clone(), { quality: 93 }),
    'UPPER.JPG': jpegOf(sideways.clone(), { quality: 94 }),
    'no-extension': jpegOf(sideways.clone(), { quality: 95 }),
    'stale-thumbnail.jpg': withThumbnail(jpeg, stale),
    'letterboxed-thumbnail.jpg': withThumbnail(
      jpeg,
      await jpegOf(picture().resize(320, 320, { fit: 'contain' })),
    ),
    'p3.jpg': jpegOf(inP3()),
    'p3.png': inP3().png().toBuffer(),
    'p3.tif': inP3().tiff({ compression: 'lzw' }).toBuffer(),
    'p3.webp': inP3().webp({ lossless: true }).toBuffer(),
    'p3.avif': inP3().avif({ quality: 80, effort: 0 }).toBuffer(),
    'sideways.png': sideways.clone().png().toBuffer(),
    'sideways.tiff': sideways.clone().tiff({ compression: 'deflate', tile: true }).toBuffer(),
    'sideways.webp': sideways.clone().webp({ quality: 90 }).toBuffer(),
    'sideways.avif': sideways.clone().avif({ quality: 80, effort: 0 }).toBuffer(),
    'deep.png': picture().toColourspace('rgb16').png().toBuffer(),
    'deep.tif': picture().toColourspace('rgb16').tiff({ compression: 'lzw' }).toBuffer(),
    'jpeg-inside.tif': picture().tiff({ quality: 92 }).toBuffer(),
    'palette.gif': picture().gif({ effort: 1, dither: 0 }).toBuffer(),
    'windows.bmp': bmp(),
    'camera.NEF': rawFile(await jpegOf(await storedAs(8)), 8),
    'android.dng': androidDng(),
  });
}

/** By name: the bytes, and the cause that is to be shown. */
export async function faultyFiles() {
  const jpeg = await jpegOf(picture());
  const frame = jpeg.indexOf(be(2, 0xffc0));
  const patched = (at, bytes) => joined(jpeg.subarray(0, at), bytes, jpeg.subarray(at + bytes.length));
  const half = (bytes) => [bytes.subarray(0, bytes.length / 2), /cut off or damaged/];
  return {
    'empty.jpg': [Buffer.alloc(0), /is empty/],
    'text.jpg': [Buffer.from('<html>Not found</html>'), /not a picture/],
    'half.jpg': half(jpeg),
    'half.png': half(upright),
    'half.tif': half(await picture().tiff().toBuffer()),
    'half.webp': half(await picture().webp().toBuffer()),
    'half.heic': half(await plainHeic(picture())),
    'half.avif': [half(await picture().avif({ effort: 0 }).toBuffer())[0], /damaged/],
    'vast.jpg': [patched(frame + 5, joined(be(2, 20_000), be(2, 20_000))), /limit of 300 megapixels/],
    'arithmetic.jpg': [patched(frame, be(2, 0xffc9)), /arithmetic-coded JPEG/],
    'layers.psd': [joined('8BPS', Buffer.alloc(99)), /Photoshop/],
  };
}

/** `files` maps paths to bytes or text. */
export async function zipOf(files, options = {}) {
  const zip = new ZipWriter(new BlobWriter(), { useWebWorkers: false, ...options });
  for (const [path, bytes] of Object.entries(files))
    await zip.add(path, new Uint8ArrayReader(new Uint8Array(Buffer.from(bytes))));
  return Buffer.from(await (await zip.close()).arrayBuffer());
}

/** A Takeout sidecar for a time of this machine's zone. */
export const sidecar = (taken) =>
  JSON.stringify(
    { title: 'photo', photoTakenTime: { timestamp: String(Date.parse(taken) / 1000) } },
    null,
    2,
  );
