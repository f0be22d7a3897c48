// The user's work in a sidecar. A heart is a keyword, and an album a nested one.
import type { Facts } from '../catalogue/photo.ts';
import { Refusal } from './refusal.ts';
import { townParts } from './towns.ts';
import { type Property, writable, XmpDocument } from './xmp-document.ts';
import { type SaidPeople, setPeople } from './xmp-people.ts';

export interface SidecarContent
  extends Pick<
    Facts,
    'taken' | 'takenFrom' | 'position' | 'rating' | 'keywords' | 'keywordPaths' | 'title' | 'caption'
  > {
  isFavourite?: boolean;
  /** Their names. */
  albums: string[];
  said?: Said;
}

/** The user's corrections. A rating of 0 and an empty text mean none. */
export interface Said {
  rating?: number;
  caption?: string;
  town?: string;
  /** Each with whether the photo is to have it. */
  keywords?: [string, boolean][];
  /** Their labels. */
  addedSubjects?: string[];
  orientation?: number;
  people?: SaidPeople;
}

const FAVOURITE_KEYWORD = 'Favourite';
const ALBUMS_KEYWORD = 'Albums';
const DATES: Property[] = ['exif:DateTimeOriginal', 'photoshop:DateCreated'];
const PLAIN = 'dc:subject';
const NESTED = 'lr:hierarchicalSubject';
/** Their programs read these before the two above, so they get the keywords too where they exist. */
const SLASHED: Property[] = ['digiKam:TagsList', 'MicrosoftPhoto:LastKeywordXMP'];
const ZONE = /T.*(Z|[+-]\d\d:\d\d)$/;

/** "37,6.168000N". */
function coordinate(degrees: number, [positive, negative]: string): string {
  const whole = Math.floor(Math.abs(degrees));
  return `${whole},${((Math.abs(degrees) - whole) * 60).toFixed(6)}${degrees < 0 ? negative : positive}`;
}

function setDate(xmp: XmpDocument, taken: string): void {
  for (const name of DATES) {
    const zone = taken.includes('T') ? ZONE.exec(xmp.values(name)[0] ?? '')?.[1] : undefined;
    // XMP has no decades, so one is written as its first year.
    xmp.set(name, taken.replace(/s$/, '') + (zone ?? ''));
  }
}

/** A sidecar's list takes the place of the file's, and a nested list that of a plain one, so a new list starts whole. */
function addKeywords(xmp: XmpDocument, content: SidecarContent): void {
  const { keywords = [], addedSubjects = [] } = content.said ?? {};
  const words = [
    ...(content.isFavourite ? [FAVOURITE_KEYWORD] : []),
    ...keywords.flatMap(([keyword, isOn]) => (isOn ? keyword : [])),
    ...addedSubjects.map((label) => label.replace(/^.*[:/]/, '')),
  ];
  const albums = content.albums.map((name) => name.replaceAll('|', '¦'));
  const slashed = SLASHED.filter((name) => xmp.has(name));
  const hasAny = xmp.has(PLAIN) || xmp.has(NESTED) || slashed.length > 0;
  if (!xmp.has(PLAIN)) xmp.addTo(PLAIN, content.keywords ?? []);
  const paths = slashed.flatMap((name) => xmp.values(name).map((path) => path.replaceAll('/', '|')));
  const nested = hasAny ? paths : (content.keywordPaths ?? []);
  if (!xmp.has(NESTED) && albums.length + nested.length > 0) {
    const levels = new Set(nested.flatMap((path) => path.split('|')));
    xmp.addTo(NESTED, [...nested, ...xmp.values(PLAIN).filter((word) => !levels.has(word))]);
  }
  xmp.addTo(PLAIN, [...words, ...albums]);
  if (xmp.has(NESTED) || albums.length > 0)
    xmp.addTo(NESTED, [...albums.map((name) => `${ALBUMS_KEYWORD}|${name}`), ...words]);
  for (const list of slashed)
    xmp.addTo(list, [...albums.map((name) => `${ALBUMS_KEYWORD}/${name.replaceAll('/', '∕')}`), ...words]);
}

function takeOffKeywords(xmp: XmpDocument, keywords: string[]): void {
  const key = (keyword: string) => keyword.normalize().toLowerCase();
  const off = new Set(keywords.map(key));
  for (const name of [PLAIN, NESTED, ...SLASHED] as Property[]) {
    const mark = name === NESTED ? '|' : name === PLAIN ? '\0' : '/';
    const before = xmp.values(name);
    const kept = before.flatMap(
      (path) =>
        path
          .split(mark)
          .filter((level) => !off.has(key(level)))
          .join(mark) || [],
    );
    // Without any list, the file's own would count again.
    if (kept.join() !== before.join() || (name === PLAIN && !xmp.has(name))) xmp.setList(name, kept);
  }
}

function setCorrections(
  xmp: XmpDocument,
  { rating, caption, town, orientation, keywords = [], people }: Said,
): void {
  if (people) setPeople(xmp, people);
  if (rating !== undefined) xmp.set('xmp:Rating', String(rating));
  if (orientation) xmp.set('tiff:Orientation', String(orientation));
  if (caption !== undefined) xmp.setText('dc:description', caption);
  if (town !== undefined) {
    const { town: City, region: State, country: Country } = townParts(town);
    for (const [name, value] of Object.entries({ City, State, Country })) {
      if (value) xmp.set(`photoshop:${name}`, writable(value));
      else xmp.delete(`photoshop:${name}`);
    }
  }
  const off = keywords.flatMap(([keyword, isOn]) => (isOn ? [] : keyword));
  if (off.length > 0) takeOffKeywords(xmp, off);
}

/** A new sidecar. Other programs let one replace what they know, so it repeats the photo's own facts. */
export function xmpSidecar(content: SidecarContent): string {
  const { taken, position, rating } = content;
  const xmp = new XmpDocument();
  if (taken) setDate(xmp, taken);
  if (position) {
    xmp.set('exif:GPSLatitude', coordinate(position[0], 'NS'));
    xmp.set('exif:GPSLongitude', coordinate(position[1], 'EW'));
  }
  if (rating) xmp.set('xmp:Rating', String(rating));
  if (content.title) xmp.setText('dc:title', content.title);
  if (content.caption) xmp.setText('dc:description', content.caption);
  addKeywords(xmp, content);
  setCorrections(xmp, content.said ?? {});
  return xmp.text;
}

function utf16(text: string, isLittleEndian: boolean): Uint8Array<ArrayBuffer> {
  const view = new DataView(new ArrayBuffer(2 * text.length));
  for (let at = 0; at < text.length; at++) view.setUint16(2 * at, text.charCodeAt(at), isLittleEndian);
  return new Uint8Array(view.buffer);
}

/** An existing sidecar with the user's work added, and all else as it was. Throws a `Refusal` if that can't be had. */
export function amendedSidecar(bytes: Uint8Array, content: SidecarContent): Uint8Array<ArrayBuffer> {
  const encoding = bytes[0] === 0xff ? 'utf-16le' : bytes[0] === 0xfe ? 'utf-16be' : 'utf-8';
  let text: string;
  try {
    text = new TextDecoder(encoding, { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch (cause) {
    throw new Refusal('It is in neither UTF-8 nor UTF-16.', { cause });
  }
  if (text.trim() === '') return new TextEncoder().encode(xmpSidecar(content));
  const xmp = new XmpDocument(text);
  if (content.taken && content.takenFrom === 'user') setDate(xmp, content.taken);
  const { said = {} } = content;
  if (content.isFavourite || content.albums.length > 0 || said.keywords || said.addedSubjects)
    addKeywords(xmp, content);
  setCorrections(xmp, said);
  return encoding === 'utf-8' ? new TextEncoder().encode(xmp.text) : utf16(xmp.text, encoding === 'utf-16le');
}
