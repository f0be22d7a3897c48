import type { Facts } from '../catalogue/photo.ts';

export interface SidecarContent
  extends Pick<Facts, 'taken' | 'position' | 'rating' | 'keywords' | 'keywordPaths'> {
  isFavourite?: boolean;
  /** Their names. */
  albums: string[];
  orientation?: number;
}

const NAMESPACES = {
  dc: 'http://purl.org/dc/elements/1.1/',
  exif: 'http://ns.adobe.com/exif/1.0/',
  lr: 'http://ns.adobe.com/lightroom/1.0/',
  photoshop: 'http://ns.adobe.com/photoshop/1.0/',
  tiff: 'http://ns.adobe.com/tiff/1.0/',
  xmp: 'http://ns.adobe.com/xap/1.0/',
};
const FAVOURITE_KEYWORD = 'Favourite';
const FAVOURITE_RATING = 5;
const ALBUMS_KEYWORD = 'Albums';

/** XML cannot hold control characters or half a surrogate pair, even escaped. */
const escaped = (text: string): string =>
  text.replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, ' ').replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);

const property = (name: string, value?: string | number): string[] =>
  value === undefined ? [] : [`<${name}>${value}</${name}>`];

function bag(name: string, items: string[]): string[] {
  const lines = [...new Set(items)].map((item) => `  <rdf:li>${escaped(item)}</rdf:li>`);
  return lines.length > 0 ? [`<${name}>`, ' <rdf:Bag>', ...lines, ' </rdf:Bag>', `</${name}>`] : [];
}

/** "37,6.168000N". */
function coordinate(degrees: number, [positive, negative]: string): string {
  const whole = Math.floor(Math.abs(degrees));
  return `${whole},${((Math.abs(degrees) - whole) * 60).toFixed(6)}${degrees < 0 ? negative : positive}`;
}

/**
 * A sidecar for Lightroom, digiKam or darktable. They let it replace what they know, so it repeats the photo's
 * own facts. A heart is a keyword, and five stars where there is no rating; an album is a nested keyword.
 */
export function xmpSidecar(content: SidecarContent): string {
  const { taken, position, isFavourite, keywords = [], keywordPaths = [] } = content;
  const albums = content.albums.map((name) => name.replaceAll('|', '¦'));
  const words = [...keywords, ...(isFavourite ? [FAVOURITE_KEYWORD] : [])];
  const nested = [...keywordPaths, ...albums.map((name) => `${ALBUMS_KEYWORD}|${name}`)];
  const levels = new Set(keywordPaths.flatMap((path) => path.split('|')));
  const paths = [...nested, ...words.filter((word) => !levels.has(word))];
  const properties = [
    ...property('exif:DateTimeOriginal', taken),
    ...property('photoshop:DateCreated', taken),
    ...property('exif:GPSLatitude', position && coordinate(position[0], 'NS')),
    ...property('exif:GPSLongitude', position && coordinate(position[1], 'EW')),
    ...property('tiff:Orientation', content.orientation),
    ...property('xmp:Rating', content.rating ?? (isFavourite ? FAVOURITE_RATING : undefined)),
    ...bag('dc:subject', [...words, ...albums]),
    ...bag('lr:hierarchicalSubject', paths),
  ];
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<x:xmpmeta xmlns:x="adobe:ns:meta/" x:xmptk="Huetrail">',
    ' <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">',
    '  <rdf:Description rdf:about=""',
    ...Object.entries(NAMESPACES).map(([prefix, address]) => `    xmlns:${prefix}="${address}"`),
    '  >',
    ...properties.map((line) => `   ${line}`),
    '  </rdf:Description>',
    ' </rdf:RDF>',
    '</x:xmpmeta>',
    '',
  ].join('\n');
}
