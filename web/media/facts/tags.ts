// EXIF and IPTC, which the core hands over as TIFF files whatever container they were in.
import ExifReader from 'exifreader';
import { parseDate } from './dates.ts';
import { degreesOf, positionOf } from './position.ts';
import { type Statement, starsOf } from './statement.ts';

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

/** "NIKON CORPORATION" and "NIKON D90" give "NIKON D90"; "Apple" and "iPhone 6" give "Apple iPhone 6". */
function cameraName(make: string, model: string): string {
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
  const windowsKeywords = new TextDecoder('utf-16le').decode(
    Uint8Array.from(valuesOf(tags.XPKeywords) as number[]),
  );
  const fraction = /^\d{1,3}/.exec(textOf(tags.SubSecTimeOriginal))?.[0];
  return {
    from: 'exif',
    taken: parseDate(textOf(tags.DateTimeOriginal)),
    digitised: parseDate(textOf(tags.DateTimeDigitized)),
    modified: parseDate(textOf(tags.DateTime)),
    millisecond: fraction ? Number(fraction.padEnd(3, '0')) : undefined,
    isBracketed: number('ExposureMode') === AUTO_BRACKET,
    camera: cameraName(textOf(tags.Make), textOf(tags.Model)) || undefined,
    position: positionOf(coordinateOf(tags, 'GPSLatitude'), coordinateOf(tags, 'GPSLongitude')),
    rating: starsOf(number('Rating')),
    keywords: windowsKeywords.split(';').map((keyword) => [keyword]),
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
  const date = (day: string, time: string) => parseDate(`${textOf(tags[day])} ${textOf(tags[time])}`);
  return {
    from: 'iptc',
    taken: date('Date Created', 'Time Created'),
    digitised: date('Digital Creation Date', 'Digital Creation Time'),
    keywords: [tags.Keywords ?? []].flat().map(({ description }) => String(description).split('|')),
  };
}

export function readTags(tiff: Uint8Array): Statement[] {
  try {
    const view = new DataView(tiff.buffer, tiff.byteOffset, tiff.length);
    const { exif = {}, iptc = {} } = ExifReader.loadView(view, { expanded: true, includeTags: WANTED });
    return [exifStatement(exif as Tags), iptcStatement(iptc as Tags)];
  } catch {
    // Tags that make no sense cost the photo its facts, not its place in the library.
    return [];
  }
}
