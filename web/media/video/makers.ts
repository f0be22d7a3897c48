// The ways in which phones and camcorders note the time, the place and themselves.
import type { MetadataTags } from 'mediabunny';
import type { Position } from '../../catalogue/photo.ts';
import { parseZoned } from '../facts/dates.ts';
import { degreesOf, positionOf } from '../facts/position.ts';
import type { Statement } from '../facts/statement.ts';
import { cameraName } from '../facts/tags.ts';
import { oneLine, writtenText } from '../facts/texts.ts';
import { hasTime, instantOf, offsetIn, offsetText } from '../facts/zones.ts';
import { latin1 } from './container.ts';
import type { Notes } from './footage.ts';
import { viewOf } from './ranges.ts';

const APPLE = 'com.apple.quicktime.';
const MAX_NAME_LENGTH = 64;

const cameraOf = (...names: (string | undefined)[]): string | undefined => {
  const [make = '', model = ''] = names.map((name) => oneLine(name?.slice(0, MAX_NAME_LENGTH)));
  return cameraName(make, model) || undefined;
};

/** ISO 6709: "+52.4597+013.3220+051.178/". Longer whole parts go on with minutes and seconds. */
function positionIn(text = ''): Position | undefined {
  const [, ...parts] = /^([-+])(\d+)(\.\d*)?([-+])(\d+)(\.\d*)?/.exec(text.trim()) ?? [];
  const degrees = ([sign, whole = '', fraction = '']: (string | undefined)[], digits: number) => {
    const fields = [whole.slice(0, digits), ...(whole.slice(digits).match(/\d\d?/g) ?? [])];
    fields.push(fields.pop() + fraction);
    return degreesOf(fields.map(Number), sign === '-' ? 'S' : 'N');
  };
  return parts.length > 0 ? positionOf(degrees(parts, 2), degrees(parts.slice(3), 3)) : undefined;
}

/** 3GPP's box: a language, a name, a role, and then the longitude and the latitude. */
function positionInLoci(box: unknown): Position | undefined {
  if (!(box instanceof Uint8Array)) return undefined;
  const isWide = box[6] === 0xfe;
  const name = (isWide ? /^(..)*?\0\0/s : /^.*?\0/s).exec(latin1(box.subarray(6)))?.[0];
  const at = 6 + (name?.length ?? box.length) + 1;
  if (at + 8 > box.length) return undefined;
  return positionOf(viewOf(box).getInt32(at + 4) / 0x10000, viewOf(box).getInt32(at) / 0x10000);
}

/** Of the keys and the user data of MP4 and MOV, and the tags of Matroska. */
export function notesIn({ raw = {} }: MetadataTags): Notes {
  const byName = new Map(Object.entries(raw).map(([name, value]) => [name.toLowerCase(), value]));
  const texts = (...names: string[]) =>
    names.flatMap((name) => {
      const value = byName.get(name);
      // Bytes may begin with a version, a length or a language.
      const text = value instanceof Uint8Array ? latin1(value).replace(/^(\0{4}..|\0...)/s, '') : value;
      return (typeof text === 'string' && text.split('\0')[0]) || [];
    });
  const dates = texts(`${APPLE}creationdate`, 'date', '©day', 'creation_time').map((text) => ({
    ...parseZoned(text),
    isUtc: /z$/i.test(text),
  }));
  const local = dates.find(({ taken, isUtc }) => hasTime(taken) && !isUtc);
  const inUtc = dates.find(({ taken, isUtc }) => hasTime(taken) && isUtc);
  const statement: Statement = {
    from: 'exif',
    taken: local?.taken,
    offset: local?.offset,
    camera: cameraOf(
      texts(`${APPLE}make`, 'com.android.manufacturer', '©mak', 'manu', 'make')[0],
      texts(`${APPLE}model`, 'com.android.model', '©mod', 'modl', 'model')[0],
    ),
    position:
      texts(`${APPLE}location.iso6709`, '©xyz', 'location').map(positionIn).find(Boolean) ??
      positionInLoci(raw.loci),
    title: writtenText(texts(`${APPLE}title`, '©nam', 'title')[0]),
    caption: writtenText(texts(`${APPLE}description`, '©des', 'desc', 'description')[0]),
    keywords: texts(`${APPLE}keywords`).flatMap((text) => text.split(',').map((keyword) => [keyword])),
  };
  return {
    statements: [statement],
    instant: inUtc && instantOf(inUtc),
    offset: texts('com.samsung.android.utc_offset').map(offsetIn)[0],
    liveId: oneLine(texts(`${APPLE}content.identifier`)[0]?.slice(0, MAX_NAME_LENGTH)),
  };
}

/** Of the XML that Sony's cameras put into an MP4. */
export function sonyStatement(xml: string): Statement {
  const device = /<Device manufacturer="([^"]*)" modelName="([^"]*)"/.exec(xml) ?? [];
  const date = parseZoned(/<CreationDate value="([^"]*)"/.exec(xml)?.[1]);
  return { from: 'exif', ...date, camera: cameraOf(device[1], device[2]) };
}

const AVCHD_MAKES: Record<number, string> = { 259: 'Panasonic', 264: 'Sony', 4113: 'Canon', 4356: 'JVC' };
const AVCHD_TAGS = {
  date: [0x18, 0x19],
  make: 0xe0,
  model: [0xe4, 0xe5, 0xe6],
  latitude: 0xb1,
  longitude: 0xb5,
};

/** An AVCHD camcorder writes tags of four bytes each into a frame, after "MDPM" and their count. */
export function avchdStatement(frame: Uint8Array): Statement {
  const start = latin1(frame).indexOf('MDPM');
  // H.264 puts a 3 after any two zeros.
  const bytes = frame
    .subarray(start < 0 ? frame.length : start + 4)
    .filter((byte, at, all) => byte !== 3 || all[at - 1] !== 0 || all[at - 2] !== 0);
  const tags = new Map<number | undefined, number[]>();
  for (let at = 1; at + 5 <= bytes.length && at < 5 * (bytes[0] ?? 0); at += 5)
    tags.set(bytes[at], [...bytes.subarray(at + 1, at + 5)]);
  const joined = (names: number[]) => names.flatMap((name) => tags.get(name) ?? []);
  const halves = (name: number) => {
    const [a = 0, b = 0, c = 0, d = 0] = joined([name]);
    return [a * 256 + b, c * 256 + d] as const;
  };
  const coordinate = (name: number) =>
    degreesOf(
      [1, 2, 3].map((step) => halves(name + step)).map(([above, below]) => above && above / below),
      String.fromCharCode(joined([name])[0] ?? 0),
    );

  // The zone's bits are a sign, hours and a half hour. The date's digits take half a byte each.
  const [zone = 0, ...digits] = joined(AVCHD_TAGS.date);
  const date = digits.map((byte) => byte.toString(16).padStart(2, '0')).join('');
  const offset = zone & 0x80 ? '' : offsetText((zone & 0x20 ? -30 : 30) * (zone & 0x1f));
  return {
    from: 'exif',
    ...parseZoned(`${date.slice(0, 8)}T${date.slice(8)}${offset}`),
    camera: cameraOf(
      AVCHD_MAKES[halves(AVCHD_TAGS.make)[0]],
      String.fromCharCode(...joined(AVCHD_TAGS.model)).split('\0')[0],
    ),
    position: positionOf(coordinate(AVCHD_TAGS.latitude), coordinate(AVCHD_TAGS.longitude)),
  };
}
