// EXIF and IPTC, which the core hands over as TIFF files whatever container they were in.
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import ExifReader from 'exifreader';
import { parseDate, parseZoned } from './dates.ts';
import { liveIdIn } from './maker-note.ts';
import { degreesOf, positionOf } from './position.ts';
import { type Statement, starsOf } from './statement.ts';
import { MAX_CAPTION_LENGTH, writtenComment, writtenPlace, writtenText } from './texts.ts';
import { hasTime, offsetIn } from './zones.ts';

const WANTED = {
  exif: [
    ...[
      'DateTimeOriginal',
      'DateTimeDigitized',
      'DateTime',
      'Make',
      'Model',
      'Software',
      'Rating',
      'XPKeywords',
    ],
    ...['UserComment', 'ImageDescription', 'PixelXDimension', 'PixelYDimension'],
    ...['XPTitle', 'XPSubject', 'XPComment', 'OffsetTimeOriginal', 'OffsetTimeDigitized', 'OffsetTime'],
    ...['SubSecTimeOriginal', 'ExposureMode'],
    ...['GPSLatitude', 'GPSLatitudeRef', 'GPSLongitude', 'GPSLongitudeRef'],
  ],
  iptc: [
    'Coded Character Set',
    'Date Created',
    'Time Created',
    'Digital Creation Date',
    'Digital Creation Time',
    'Keywords',
    ...['Object Name', 'Headline', 'Caption/Abstract', 'City', 'Province/State'],
    ...['Country/Primary Location Name', 'Country/Primary Location Code'],
  ],
};
const MAX_TEXT_LENGTH = 64;
/** The first bytes of a comment name its encoding. */
const COMMENT_TEXT_AT = 8;
/** Of EXIF's exposure modes. */
const AUTO_BRACKET = 2;

interface Tag {
  value: unknown;
  description: unknown;
}
type Tags = Record<string, Tag | undefined>;

const valuesOf = (tag?: Tag): unknown[] => (tag ? [tag.value].flat() : []);

/** A text, or bytes that spell one. */
function textOf(tag?: Tag, from = 0): string {
  const values = valuesOf(tag).slice(from, from + MAX_TEXT_LENGTH);
  const text =
    typeof values[0] === 'number' ? String.fromCharCode(...(values as number[])) : `${values[0] ?? ''}`;
  return text
    .slice(0, MAX_TEXT_LENGTH)
    .replace(/\p{Cc}/gu, '')
    .trim();
}

/** A character takes four bytes at most. */
const bytesOf = (tag?: Tag): Uint8Array =>
  Uint8Array.from(valuesOf(tag).slice(0, 4 * MAX_CAPTION_LENGTH) as number[]);

/** Up to the zero that ends it. */
const decoded = (bytes: Uint8Array, encoding: string): string =>
  legacyHookDecode(bytes, encoding).split('\0')[0] ?? '';

/** UTF-8 if it is that, whatever the file claims, and otherwise the code page of Windows in the West. */
function spelt(bytes: Uint8Array): string {
  const text = decoded(bytes, 'utf-8');
  // A field that was cut to its limit may end amid a character.
  const isUtf8 = /^[^\ufffd]*$|^[^\ufffd]*[^\0-\x7f\ufffd][^\ufffd]*\ufffd$/.test(
    text.slice(0, MAX_CAPTION_LENGTH),
  );
  return isUtf8 ? text.replace(/\ufffd$/, '') : decoded(bytes, 'windows-1252');
}

/** ExifReader has made text of an ASCII field already, and left what is no UTF-8 as Latin-1. */
function descriptionOf(tag?: Tag): string {
  const [text] = valuesOf(tag);
  if (typeof text !== 'string') return spelt(bytesOf(tag));
  return text.replace(/[\x80-\x9f]/g, (letter) =>
    decoded(Uint8Array.of(letter.charCodeAt(0)), 'windows-1252'),
  );
}

/** Its UTF-16 is in either byte order, whatever the file's is. */
function commentOf(tag?: Tag): string {
  const [first] = valuesOf(tag);
  if (typeof first === 'string') return first;
  const bytes = bytesOf(tag);
  const text = bytes.subarray(COMMENT_TEXT_AT);
  const encoding = decoded(bytes.subarray(0, COMMENT_TEXT_AT), 'utf-8').trim();
  if (encoding !== 'UNICODE') return /^(ASCII)?$/.test(encoding) ? spelt(text) : '';
  // The high bytes of one script's letters are much alike.
  const kinds = (parity: number) => new Set(text.filter((_, at) => at % 2 === parity)).size;
  return decoded(text, kinds(0) < kinds(1) ? 'utf-16be' : 'utf-16le');
}

/** "NIKON CORPORATION" and "NIKON D90" give "NIKON D90"; "Apple" and "iPhone 6" give "Apple iPhone 6". */
export function cameraName(make: string, model: string): string {
  const words = (text: string) => text.toLowerCase().split(' ');
  if (!make || !model || words(make).includes(words(model)[0] ?? '')) return model || make;
  return `${make.startsWith('EASTMAN') ? 'KODAK' : make.split(' ')[0]} ${model}`;
}

/** From three fractions, or from one. Minutes and seconds that are not used may be 0/0. */
function coordinateOf(tags: Tags, name: string): number {
  const values = valuesOf(tags[name]).slice(0, 3);
  const fractions = (Array.isArray(values[0]) ? values : [values]) as number[][];
  const numbers = fractions.map(([above = Number.NaN, below = 1], at) =>
    at > 0 && !above ? 0 : above / below,
  );
  return degreesOf(numbers, textOf(tags[`${name}Ref`]));
}

function exifStatement(tags: Tags): Statement {
  const number = (name: string) => Number(valuesOf(tags[name])[0]);
  const size = { width: number('PixelXDimension'), height: number('PixelYDimension') };
  const ofWindows = (name: string) => (tags[name] ? decoded(bytesOf(tags[name]), 'utf-16le') : '');
  const [make, model] = [textOf(tags.Make), textOf(tags.Model)];
  const camera = cameraName(make, model) || undefined;
  const unlessCamera = (text?: string) =>
    [make, model, camera].some((name) => name?.toLowerCase() === text?.toLowerCase()) ? undefined : text;
  const taken = parseDate(textOf(tags.DateTimeOriginal));
  const digitised = parseDate(textOf(tags.DateTimeDigitized));
  const modified = parseDate(textOf(tags.DateTime));
  const offsetOf = (date: string | undefined, name: string) =>
    hasTime(date)
      ? offsetIn(textOf(tags[name] ?? (date === modified ? tags.OffsetTime : undefined)))
      : undefined;
  const fraction = /^\d{1,3}/.exec(textOf(tags.SubSecTimeOriginal))?.[0];
  return {
    from: 'exif',
    taken,
    offset: offsetOf(taken, 'OffsetTimeOriginal'),
    digitised,
    digitisedOffset: offsetOf(digitised, 'OffsetTimeDigitized'),
    modified,
    millisecond: fraction ? Number(fraction.padEnd(3, '0')) : undefined,
    isBracketed: number('ExposureMode') === AUTO_BRACKET,
    camera,
    position: positionOf(coordinateOf(tags, 'GPSLatitude'), coordinateOf(tags, 'GPSLongitude')),
    rating: starsOf(number('Rating')),
    keywords: ofWindows('XPKeywords')
      .split(';')
      .map((keyword) => [keyword]),
    title: writtenText(ofWindows('XPTitle')),
    headline: writtenText(ofWindows('XPSubject')),
    caption: tags.ImageDescription && unlessCamera(writtenText(descriptionOf(tags.ImageDescription))),
    comment:
      writtenComment(ofWindows('XPComment')) ??
      (tags.UserComment && unlessCamera(writtenComment(commentOf(tags.UserComment)))),
    isScreenshot: [
      textOf(tags.UserComment, COMMENT_TEXT_AT),
      textOf(tags.UserComment),
      textOf(tags.ImageDescription),
    ].includes('Screenshot'),
    size: size.width > 0 && size.height > 0 ? size : undefined,
    software: textOf(tags.Software),
  };
}

function iptcStatement(tags: Tags): Statement {
  const date = (day: string, time: string) => parseZoned(`${textOf(tags[day])} ${textOf(tags[time])}`);
  const [created, digitised] = [
    date('Date Created', 'Time Created'),
    date('Digital Creation Date', 'Digital Creation Time'),
  ];
  // ExifReader knows the other character sets that a file may name.
  const namesOtherSet = /^(ISO-8859|Windows)/i.test(String(tags['Coded Character Set']?.description));
  const texts = (name: string) =>
    [tags[name] ?? []].flat().map((tag) => (namesOtherSet ? String(tag.description) : spelt(bytesOf(tag))));
  const [city, region] = [texts('City')[0], texts('Province/State')[0]];
  const country = texts('Country/Primary Location Name')[0] || texts('Country/Primary Location Code')[0];
  return {
    from: 'iptc',
    ...created,
    digitised: digitised.taken,
    digitisedOffset: digitised.offset,
    keywords: texts('Keywords').map((keyword) => keyword.split('|')),
    title: writtenText(texts('Object Name')[0]),
    headline: writtenText(texts('Headline')[0]),
    caption: writtenText(texts('Caption/Abstract')[0]),
    place: writtenPlace({ city, region, country }),
  };
}

export function readTags(tiff: Uint8Array): Statement[] {
  try {
    const view = new DataView(tiff.buffer, tiff.byteOffset, tiff.length);
    const { exif = {}, iptc } = ExifReader.loadView(view, { expanded: true, includeTags: WANTED });
    const ofExif = { ...exifStatement(exif as Tags), liveId: liveIdIn(tiff) };
    return [ofExif, ...(iptc ? [iptcStatement(iptc as Tags)] : [])];
  } catch {
    // Tags that make no sense cost the photo its facts, not its place in the library.
    return [];
  }
}
