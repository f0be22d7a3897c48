import UTIF, { type IFD } from 'utif2';
import { type Bytes, cutOff, type Pixels } from '../imaging.ts';
import { Refusal } from '../refusal.ts';

const Tag = {
  bits: 258,
  compression: 259,
  photometric: 262,
  stripOffsets: 273,
  samples: 277,
  stripLengths: 279,
  planar: 284,
  predictor: 317,
  tileOffsets: 324,
  tileLengths: 325,
  extraSamples: 338,
};
const Photometric = { whiteIsZero: 0, blackIsZero: 1, rgb: 2, palette: 3, inks: 5 };
const COLOUR_SAMPLES: Record<number, number> = { 0: 1, 1: 1, 2: 3, 5: 4 };
/** None, three kinds of fax, LZW, JPEG, two of Deflate, PackBits. UTIF gives black for one it does not know. */
const COMPRESSIONS = [1, 2, 3, 4, 5, 7, 8, 32946, 32773];
const PREMULTIPLIED = 1;

const values = (page: IFD, tag: number): number[] => (page[`t${tag}`] as number[] | undefined) ?? [];
const value = (page: IFD, tag: number, absent = 1): number => values(page, tag)[0] ?? absent;
const unreadKind = (what: string) => new Refusal(`Huetrail does not read this kind of TIFF (${what}).`);

/** One channel: its most significant bytes lie `step` apart from `first` on. */
interface Channel {
  data: Uint8Array;
  first: number;
  step: number;
}

/** UTIF knows only interleaved samples, so each plane is handed to it as a grey picture of its own. */
function planesOf(page: IFD): IFD[] {
  const count = value(page, Tag.samples);
  if (value(page, Tag.planar) === 1 || count === 1) return [page];
  return Array.from({ length: count }, (_, index) => {
    const plane: IFD = { ...page, [`t${Tag.samples}`]: [1], [`t${Tag.planar}`]: [1] };
    for (const tag of [Tag.stripOffsets, Tag.stripLengths, Tag.tileOffsets, Tag.tileLengths]) {
      const share = values(page, tag).length / count;
      if (share > 0) plane[`t${tag}`] = values(page, tag).slice(index * share, (index + 1) * share);
    }
    return plane;
  });
}

function interleave(page: IFD, channels: Channel[], photometric: number): Bytes {
  const colours = COLOUR_SAMPLES[photometric] as number;
  const alphaKind = value(page, Tag.extraSamples, 0);
  const alpha = alphaKind === 0 ? undefined : channels[colours];
  const pixels = new Uint8Array(page.width * page.height * 4).fill(255);
  const sources = colours === 1 ? [0, 0, 0] : [0, 1, 2, 3].slice(0, colours);
  const invert = photometric === Photometric.whiteIsZero ? 255 : 0;
  const copy = ({ data, first, step }: Channel, place: number, mask: number) => {
    for (let from = first, to = place; to < pixels.length; from += step, to += 4)
      pixels[to] = (data[from] as number) ^ mask;
  };
  for (const [place, source] of sources.entries()) copy(channels[source] as Channel, place, invert);
  if (!alpha || photometric === Photometric.inks) return pixels;
  copy(alpha, 3, 0);
  if (alphaKind === PREMULTIPLIED) {
    const clamped = new Uint8ClampedArray(pixels.buffer);
    for (let at = 0; at < pixels.length; at++)
      if (at % 4 !== 3) clamped[at] = ((pixels[at] as number) * 255) / (pixels[at | 3] as number);
  }
  return pixels;
}

function decodePage(file: ArrayBuffer): Pixels {
  const [page] = UTIF.decode(file);
  if (!page) throw cutOff();
  const compression = value(page, Tag.compression);
  if (!COMPRESSIONS.includes(compression)) throw unreadKind(`compression ${compression}`);
  if (value(page, Tag.predictor) > 2) throw unreadKind('floating-point predictor');
  const tiled = values(page, Tag.tileOffsets).length > 0;
  const lengths = values(page, tiled ? Tag.tileLengths : Tag.stripLengths);
  const offsets = values(page, tiled ? Tag.tileOffsets : Tag.stripOffsets);
  if (offsets.length === 0 || offsets.some((at, index) => at + (lengths[index] ?? 0) > file.byteLength))
    throw cutOff();

  const planes = planesOf(page);
  for (const plane of planes) UTIF.decodeImage(file, plane);
  const first = planes[0] as IFD;
  const size = { width: first.width, height: first.height };
  // Read only now, since decoding JPEG strips turns their YCbCr into RGB.
  const photometric = value(first, Tag.photometric, Photometric.whiteIsZero);
  const bits = value(page, Tag.bits);
  const colours = COLOUR_SAMPLES[photometric];
  if (colours && (bits === 8 || bits === 16)) {
    const length = bits / 8;
    const channels = planes.flatMap((plane) => {
      const count = value(plane, Tag.samples);
      // UTIF leaves 16-bit samples little-endian.
      return Array.from({ length: count }, (_, index) => ({
        data: plane.data,
        first: (index + 1) * length - 1,
        step: count * length,
      }));
    });
    return { bytes: interleave(first, channels, photometric), size, inks: photometric === Photometric.inks };
  }
  const isPlain = bits === 1 ? colours === 1 : bits === 32 && photometric === Photometric.rgb;
  if (planes.length > 1 || !(isPlain || photometric === Photometric.palette))
    throw unreadKind(`${bits} bits, colour model ${photometric}`);
  return { bytes: UTIF.toRGBA8(first) as Bytes, size };
}

/** The first page, as stored. */
export function decodeTiff(file: Bytes): Pixels {
  try {
    return decodePage(file.length === file.buffer.byteLength ? file.buffer : new Uint8Array(file).buffer);
  } catch (error) {
    throw error instanceof Refusal ? error : cutOff(error);
  }
}
