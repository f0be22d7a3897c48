import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { cropIn } from './crops.ts';
import { mostTrusted, parseDate, parseZoned } from './dates.ts';
import { distinctFaces, faceInMicrosoftRegion, faceInRegion, isOfPerson } from './faces.ts';
import { degreesOf, positionOf } from './position.ts';
import { type Statement, starsOf } from './statement.ts';
import { distinctPeople, writtenComment, writtenPlace, writtenText } from './texts.ts';
import { parseXmp, type Xmp } from './xmp-properties.ts';

/** The lists of keywords, and what parts the levels of one in each. */
const KEYWORD_LISTS = [
  ['lr:hierarchicalSubject', '|'],
  ['digiKam:TagsList', '/'],
  ['MicrosoftPhoto:LastKeywordXMP', '/'],
  ['dc:subject', '|'],
] as const;
const REGIONS = ['mwg-rs:Regions', 'acdsee-rs:Regions'];
const LOCATIONS = ['Iptc4xmpExt:LocationCreated', 'Iptc4xmpExt:LocationShown'];
const STRUCTURED = [
  ...REGIONS,
  ...LOCATIONS,
  'MP:RegionInfo',
  'Iptc4xmpExt:PersonInImageWDetails',
  'darktable:history',
  'Container:Directory',
];
/** These write a sidecar from what a photo library knows, and have no way to turn a picture. */
const EXPORTERS = /icloudpd|osxphotos/i;

function peopleIn({ properties, items }: Xmp): Pick<Statement, 'people' | 'faces'> {
  const regions = REGIONS.flatMap((name) => items.get(name) ?? []).filter(isOfPerson);
  const ofMicrosoft = items.get('MP:RegionInfo') ?? [];
  return {
    faces: distinctFaces([...regions.flatMap(faceInRegion), ...ofMicrosoft.flatMap(faceInMicrosoftRegion)]),
    people: distinctPeople([
      ...regions.map((region) => region.Name),
      ...ofMicrosoft.map((region) => region.PersonDisplayName),
      ...(items.get('Iptc4xmpExt:PersonInImageWDetails') ?? []).map((person) => person.PersonName),
      ...['Iptc4xmpExt:PersonInImage', 'mediapro:People'].flatMap((name) => properties.get(name) ?? []),
    ]),
  };
}

function placeIn({ properties, items }: Xmp): Statement['place'] {
  const first = (name: string) => properties.get(name)?.[0];
  const country = first('photoshop:Country') || first('Iptc4xmpCore:CountryCode');
  const located = LOCATIONS.flatMap((name) => items.get(name)?.slice(0, 1) ?? []).map((it) => ({
    city: it.City,
    region: it.ProvinceState,
    country: it.CountryName || it.CountryCode,
  }));
  return [{ city: first('photoshop:City'), region: first('photoshop:State'), country }, ...located]
    .map(writtenPlace)
    .find(Boolean);
}

/** Newer Pixels list what follows the picture, such as a gain map and then the clip. Older ones give one offset. */
function clipFromEnd({ properties, items }: Xmp): number[] {
  const listed = items.get('Container:Directory') ?? [];
  const at = listed.findIndex(
    ({ Mime, Semantic }) => Semantic === 'MotionPhoto' || Mime?.startsWith('video/'),
  );
  const lengths = listed.slice(at < 0 ? listed.length : at).map(({ Length }) => Number(Length));
  return [
    lengths.reduce((sum, length) => sum + length, 0),
    Number(properties.get('GCamera:MicroVideoOffset')?.[0]),
  ].filter((length) => Number.isInteger(length) && length > 0);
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
  const xmp = parseXmp(legacyHookDecode(bytes), STRUCTURED);
  const { properties, items, toolkit } = xmp;
  const history = items.get('darktable:history')?.filter(({ operation }) => operation) ?? [];
  const first = (name: string) => properties.get(name)?.[0];
  const number = (name: string) => Number.parseFloat(first(name) ?? '');
  const date = (...names: string[]) => {
    const dates = names.map((name) => parseZoned(first(name)));
    const taken = mostTrusted(dates)?.taken;
    return { taken, offset: dates.find((it) => it.taken === taken && it.offset !== undefined)?.offset };
  };
  const digitised = date('exif:DateTimeDigitized', 'xmp:CreateDate');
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
    ...date('exif:DateTimeOriginal', 'photoshop:DateCreated'),
    digitised: digitised.taken,
    digitisedOffset: digitised.offset,
    modified: parseDate(first('xmp:ModifyDate')),
    title: writtenText(first('dc:title')),
    headline: writtenText(first('photoshop:Headline')),
    caption: writtenText(first('dc:description')) ?? writtenText(first('tiff:ImageDescription')),
    hasEmptyCaption: properties.get('dc:description')?.length === 0,
    comment: writtenComment(first('exif:UserComment')),
    ...peopleIn(xmp),
    place: placeIn(xmp),
    position: positionOf(coordinate('exif:GPSLatitude'), coordinate('exif:GPSLongitude')),
    rating: starsOf(number('xmp:Rating')) ?? starsOf(percent === 0 ? 0 : 1 + percent / 25),
    keywords: lists.length > 0 ? keywords : undefined,
    orientation:
      Number.isInteger(orientation) && orientation >= 1 && orientation <= 8 ? orientation : undefined,
    isCopied: EXPORTERS.test(toolkit) || (/exiftool/i.test(toolkit) && properties.has('tiff:Make')),
    crop: cropIn(properties, history),
    isScreenshot: first('exif:UserComment') === 'Screenshot',
    clipFromEnd: clipFromEnd(xmp),
    software: first('xmp:CreatorTool'),
    hasEditHistory: [...properties.keys()].some((name) => /^(crs:|xmpMM:(History|DerivedFrom))/.test(name)),
  };
}
