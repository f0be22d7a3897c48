import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { Parser } from 'htmlparser2';
import { cropIn, type HistoryEntry } from './crops.ts';
import { mostTrusted, parseDate } from './dates.ts';
import { degreesOf, positionOf } from './position.ts';
import { type Statement, starsOf } from './statement.ts';

/** A file may bind any prefix to these, as old ones do with "xap". */
const USUAL_PREFIXES = new Map([
  ['http://www.w3.org/1999/02/22-rdf-syntax-ns#', 'rdf'],
  ['http://purl.org/dc/elements/1.1', 'dc'],
  ['http://ns.adobe.com/xap/1.0', 'xmp'],
  ['http://ns.adobe.com/xap/1.0/mm', 'xmpMM'],
  ['http://ns.adobe.com/exif/1.0', 'exif'],
  ['http://ns.adobe.com/tiff/1.0', 'tiff'],
  ['http://ns.adobe.com/photoshop/1.0', 'photoshop'],
  ['http://ns.adobe.com/lightroom/1.0', 'lr'],
  ['http://ns.adobe.com/camera-raw-settings/1.0', 'crs'],
  ['http://www.digikam.org/ns/1.0', 'digiKam'],
  ['http://darktable.sf.net', 'darktable'],
  ['http://ns.microsoft.com/photo/1.0', 'MicrosoftPhoto'],
]);
/** The lists of keywords, and what parts the levels of one in each. */
const KEYWORD_LISTS = [
  ['lr:hierarchicalSubject', '|'],
  ['digiKam:TagsList', '/'],
  ['MicrosoftPhoto:LastKeywordXMP', '/'],
  ['dc:subject', '|'],
] as const;
/** Far more than XMP nests. The parser's work grows with the square of the depth. */
const MAX_DEPTH = 64;

/** The texts of each property of the photo itself, whether it is written as an attribute or as an element. */
function propertiesOf(xml: string): { properties: Map<string, string[]>; history: HistoryEntry[] } {
  const history: HistoryEntry[] = [];
  const properties = new Map<string, string[]>();
  const prefixes = new Map<string, string | undefined>();
  const usual = (name: string) => name.replace(/^[^:]*(?=:)/, (prefix) => prefixes.get(prefix) ?? prefix);
  const open: string[] = [];
  /** 1 within a description of the photo, and 2 or more within one of its properties. */
  const depth = () => (open.includes('rdf:RDF') ? open.length - open.indexOf('rdf:RDF') - 1 : 0);
  let values: string[] = [];
  let text = '';
  const parser = new Parser(
    {
      onopentag(name, attributes) {
        for (const [attribute, address] of Object.entries(attributes))
          if (attribute.startsWith('xmlns:'))
            prefixes.set(attribute.slice('xmlns:'.length), USUAL_PREFIXES.get(address.replace(/\/$/, '')));
        if (open.push(usual(name)) > MAX_DEPTH) parser.pause();
        text = '';
        if (depth() === 1)
          for (const [attribute, value] of Object.entries(attributes))
            properties.set(usual(attribute), [value]);
        if (depth() > 2 && open.includes('darktable:history')) {
          const entry = Object.entries(attributes).map(([key, value]) => [key.replace(/^.*:/, ''), value]);
          if (entry.some(([key]) => key === 'operation')) history.push(Object.fromEntries(entry));
        }
        if (depth() !== 2) return;
        values = [];
        properties.set(usual(name), values);
      },
      ontext(part) {
        text += part;
      },
      onclosetag(_, isImplied) {
        // An element that the file's end closes may have lost the end of its text.
        if (depth() >= 2 && !isImplied && text.trim()) values.push(text.trim());
        text = '';
        open.pop();
      },
    },
    { xmlMode: true },
  );
  parser.end(xml);
  return { properties, history };
}

/** XMP's own "37,6.168N" and "37,6,10.08N", or the plain degrees that some programs write. */
function coordinateOf(text = '', hemisphere = ''): number {
  const parts = text.match(/-?\d+(\.\d+)?(\/\d+)?/g) ?? [];
  const numbers = parts
    .map((part) => part.split('/').map(Number))
    .map(([above = 0, below = 1]) => above / below);
  return degreesOf(numbers, /(?<![a-z])[NSEW](?![a-z])/i.exec(text)?.[0] ?? hemisphere);
}

export function readXmp(bytes: Uint8Array): Statement {
  const { properties, history } = propertiesOf(legacyHookDecode(bytes));
  const first = (name: string) => properties.get(name)?.[0];
  const number = (name: string) => Number.parseFloat(first(name) ?? '');
  const date = (...names: string[]) =>
    mostTrusted(names.map((name) => ({ taken: parseDate(first(name)) })))?.taken;
  const coordinate = (name: string) => coordinateOf(first(name), first(`${name}Ref`));
  const lists = KEYWORD_LISTS.filter(([name]) => properties.has(name));
  const keywords = lists.flatMap(
    ([name, mark]) => properties.get(name)?.map((path) => path.split(mark)) ?? [],
  );
  // Windows writes 1, 25, 50, 75 and 99.
  const percent = number('MicrosoftPhoto:Rating');
  const orientation = number('tiff:Orientation');
  return {
    from: 'xmp',
    taken: date('exif:DateTimeOriginal', 'photoshop:DateCreated'),
    digitised: date('exif:DateTimeDigitized', 'xmp:CreateDate'),
    modified: date('xmp:ModifyDate'),
    position: positionOf(coordinate('exif:GPSLatitude'), coordinate('exif:GPSLongitude')),
    rating: starsOf(number('xmp:Rating')) ?? starsOf(percent === 0 ? 0 : 1 + percent / 25),
    keywords: lists.length > 0 ? keywords : undefined,
    orientation:
      Number.isInteger(orientation) && orientation >= 1 && orientation <= 8 ? orientation : undefined,
    crop: cropIn(properties, history),
    isScreenshot: first('exif:UserComment') === 'Screenshot',
    software: first('xmp:CreatorTool'),
    hasEditHistory: [...properties.keys()].some((name) => /^(crs:|xmpMM:(History|DerivedFrom))/.test(name)),
  };
}
