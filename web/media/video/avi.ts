// AVI, which mediabunny does not open. Cameras filled it with Motion JPEG.
import { parseDate } from '../facts/dates.ts';
import type { Statement } from '../facts/statement.ts';
import type { Bytes } from '../imaging.ts';
import { latin1 } from './container.ts';
import { jpegDecoder, programDecoder } from './decoders.ts';
import type { Footage } from './footage.ts';
import { damaged, type Ranges, viewOf } from './ranges.ts';

const MAX_CHUNKS = 256;
const MAX_DEPTH = 3;
const MAX_HEADER_BYTES = 4096;
/** A second of sound may lie before the next picture. */
const SEARCHED_BYTES = [1 << 16, 1 << 21];
const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const CODECS: Record<string, string> = {
  mjpg: 'mjpeg',
  h264: 'avc',
  xvid: 'mpeg4',
  divx: 'mpeg4',
  dx50: 'mpeg4',
  fmp4: 'mpeg4',
};

interface Chunk {
  /** For a list, its kind. */
  name: string;
  start: number;
  length: number;
}

/** Those within lists too, but for the pictures and the sound. */
async function chunksIn(ranges: Ranges, from: number, end: number, depth = 0, found: Chunk[] = []) {
  for (let at = from; at + 8 <= end && found.length < MAX_CHUNKS; ) {
    const head = await ranges.read(at, 12);
    const length = viewOf(head).getUint32(4, true);
    const isList = latin1(head).startsWith('LIST');
    const name = latin1(isList ? head.subarray(8) : head.subarray(0, 4));
    found.push({ name, start: at + 8, length });
    if (isList && name !== 'movi' && depth < MAX_DEPTH)
      await chunksIn(ranges, at + 12, Math.min(end, at + 8 + length), depth + 1, found);
    at += 8 + length + (length % 2);
  }
  return found;
}

/** Mostly as in "Mon Mar  3 09:44:56 2008". */
function dateIn(text: string): string | undefined {
  const [, month = '', day = '', time, year] = /(\w{3}) +(\d\d?) +([\d:]{8}) +(\d{4})/.exec(text) ?? [];
  const number = MONTHS.indexOf(month.toLowerCase()) + 1;
  return parseDate(year ? `${year}-${number}-${day} ${time}` : text.replace(/\/ ?(?=\d\d?:)/, ' '));
}

/** The first JPEG from this byte on. Frames differ little in size, so no index is needed to find a time. */
async function jpegFrom(ranges: Ranges, from: number): Promise<Bytes | undefined> {
  for (const length of SEARCHED_BYTES) {
    const bytes = await ranges.read(from, length);
    const at = latin1(bytes).search(/\d\dd[bc]....\xff\xd8\xff/s);
    if (at >= 0) return ranges.read(from + at + 8, viewOf(bytes).getUint32(at + 4, true));
  }
  return undefined;
}

export async function openAvi(ranges: Ranges): Promise<Footage> {
  const stated = 8 + viewOf(await ranges.read(0, 8)).getUint32(4, true);
  const chunks = await chunksIn(ranges, 12, Math.min(stated, ranges.size));
  const content = (chunk?: Chunk) =>
    ranges.read(chunk?.start ?? 0, Math.min(chunk?.length ?? 0, MAX_HEADER_BYTES));
  const named = (wanted: string) => chunks.filter(({ name }) => name === wanted);
  const text = async (name: string) => latin1(await content(named(name)[0])).split('\0')[0] ?? '';

  const streams = await Promise.all(named('strh').map(content));
  const kinds = streams.map((stream) => latin1(stream.subarray(0, 4)));
  const [stream, [data]] = [streams[kinds.indexOf('vids')], named('movi')];
  if (!stream || !data || data.start + data.length > ranges.size) throw damaged();
  const format = await content(named('strf')[kinds.indexOf('vids')]);
  const size = {
    width: viewOf(format).getUint32(4, true),
    height: Math.abs(viewOf(format).getInt32(8, true)),
  };
  const [scale, rate, count] = [20, 24, 32].map((at) => viewOf(stream).getUint32(at, true)) as [
    number,
    number,
    number,
  ];
  const seconds = (count * scale) / rate;
  const tag = latin1(format.subarray(16, 20)).toLowerCase().replace(/\W/g, '');
  const codec = Object.hasOwn(CODECS, tag) ? (CODECS[tag] as string) : tag;
  const statement: Statement = {
    from: 'exif',
    taken: dateIn(await text('IDIT')) ?? dateIn(await text('ICRD')),
  };
  // Over a gigabyte, the pictures go on in further parts.
  const length = ranges.size > stated + MAX_HEADER_BYTES ? ranges.size - data.start : data.length;
  const jpegAt = async (time: number) =>
    (await jpegFrom(ranges, data.start + Math.floor((length * time) / seconds || 0))) ??
    jpegFrom(ranges, data.start);
  return {
    video: { seconds, codec, ...(kinds.includes('auds') && { hasSound: true }) },
    notes: { statements: [statement] },
    size,
    turn: 1,
    data,
    keyAt: async (at) => ({ at, weight: 0 }),
    decoder: async () => (codec === 'mjpeg' ? jpegDecoder(jpegAt) : programDecoder(ranges.file, size, {})),
    close() {},
  };
}
