// Packs towns, borders and other names into the modules that web/media/places and search read.
import { mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { asLevel } from '../../web/media/places/levels.ts';
import { boxOf, readBorders } from './places/borders.ts';
import { districtsAmong, radiusAsDistrict, radiusOf } from './places/districts.ts';
import { groupedBy, type Place, readPlaces } from './places/geonames.ts';
import { allNamesOfCountry, countryName, otherNamesOf, ownNamesOfCountry } from './places/names.ts';
import { projectRoot } from './run.ts';

const out = join(projectRoot, 'build/data');
const sources = join(import.meta.dirname, 'places');

/** Coordinates are whole numbers of these parts of a degree: about 100 m for towns, and 50 m for borders. */
const STEPS = { town: 1000, border: 2000 };

const TOWNS_TYPES = `
export const steps: { town: number; border: number };
/** The points of its towns are a polyline, and so is each ring of a border. */
export const countries: [name: string, phrases: string, zones: string[], points: string][];
/** The towns are listed region by region, each before its districts. */
export const regions: [country: number, name: string, code: string, townCount: number, zone: number][];
export const names: string;
/** A letter for each town, small for a district. Its radius is 1 km for A, and 1.2 times that for each next one. */
export const sizes: string;
/** The rings of one country follow each other. */
export const borders: [country: number, west: number, east: number, south: number, north: number, ring: string][];
`;
const NAMES_TYPES = `
/** By a region's path, a line for each town; by "", one for each country. Its name and phrases are parted by "|". */
export const otherNames: Record<string, string>;
`;

const modified = (path: string): number => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const countryOf = ({ units }: Place): string => units[0] as string;
const regionOf = (place: Place): string => asLevel(place.region ?? countryName(countryOf(place)));

const commonest = (values: string[]): string =>
  [...groupedBy(values, (value) => [value])].sort(([, a], [, b]) => b.length - a.length)[0]?.[0] ?? '';

/** Google's encoding: each number less the one of the point before, five bits to a letter. */
function polyline(points: number[][], steps: number): string {
  const whole = points.flat().map((degrees) => Math.round(degrees * steps));
  const letters = (bits: number): string =>
    bits < 32 ? String.fromCharCode(63 + bits) : String.fromCharCode(95 + (bits & 31)) + letters(bits >> 5);
  return whole
    .map((value, at) => value - (whole[at - 2] ?? 0))
    .map((step) => letters(step < 0 ? ~(step << 1) : step << 1))
    .join('');
}

function sizeLetter(town: Place, city?: Place): string {
  const power = Math.round(Math.log(city ? radiusAsDistrict(town, city) : radiusOf(town)) / Math.log(1.2));
  return String.fromCharCode((city ? 'a' : 'A').charCodeAt(0) + power);
}

function write(name: string, types: string, exported: object): void {
  const lines = Object.entries(exported).map(
    ([key, value]) => `export const ${key} = ${JSON.stringify(value)};\n`,
  );
  writeFileSync(join(out, `${name}.d.ts`), types);
  writeFileSync(join(out, `${name}.js`), lines.join(''));
}

function linesOf(named: [name: string, phrases: string[]][]): string {
  return named
    .flatMap(([name, phrases]) => (phrases.length > 0 ? [asLevel(name), ...phrases].join('|') : []))
    .join('\n');
}

export function buildTowns(): void {
  const inputs = [
    import.meta.filename,
    join(projectRoot, 'package-lock.json'),
    ...readdirSync(sources).map((name) => join(sources, name)),
  ];
  if (modified(join(out, 'towns.js')) > Math.max(...inputs.map(modified))) return;
  const places = readPlaces().sort((a, b) => a.latitude - b.latitude);
  const cityOf = districtsAmong(places);
  const withDistricts = groupedBy(places, (place) => [cityOf.get(place)]);
  const regions = [
    ...groupedBy(places, (place) =>
      cityOf.has(place) ? [] : [`${asLevel(countryName(countryOf(place)))}/${regionOf(place)}`],
    ),
  ]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([path, towns]) => ({
      path,
      first: towns[0] as Place,
      towns: towns.flatMap((town) => [town, ...(withDistricts.get(town) ?? [])]),
    }));
  const towns = regions.flatMap((region) => region.towns);
  const borders = readBorders();
  const pointsIn = groupedBy(towns, (place) => [countryOf(place)]);
  const codes = [...new Set([...pointsIn.keys(), ...borders.map(({ country }) => country)])].sort();
  // A few towns are listed with a zone of the country next door.
  const zones = groupedBy([...groupedBy(places, ({ zone }) => (zone ? [zone] : []))], ([, inZone]) => [
    commonest(inZone.map(countryOf)),
  ]);
  const zonesOf = (code: string) => zones.get(code)?.map(([zone]) => zone) ?? [];

  mkdirSync(out, { recursive: true });
  write('town-names', NAMES_TYPES, {
    otherNames: Object.fromEntries([
      ['', linesOf(codes.map((code) => [countryName(code), ownNamesOfCountry(code)]))],
      ...regions.map(({ path, towns }) => [
        path,
        linesOf(towns.flatMap((town) => (cityOf.has(town) ? [] : [[town.name, otherNamesOf(town)]]))),
      ]),
    ]),
  });
  write('towns', TOWNS_TYPES, {
    steps: STEPS,
    countries: codes.map((code) => [
      asLevel(countryName(code)),
      allNamesOfCountry(code).join('|'),
      zonesOf(code),
      polyline(pointsIn.get(code)?.map(({ longitude, latitude }) => [longitude, latitude]) ?? [], STEPS.town),
    ]),
    regions: regions.map(({ first, towns }) => [
      codes.indexOf(countryOf(first)),
      regionOf(first),
      first.units[1]?.replace(/.*\d.*/, '') ?? '',
      towns.length,
      zonesOf(countryOf(first)).indexOf(commonest(towns.flatMap(({ zone }) => zone ?? []))),
    ]),
    names: towns.map(({ name }) => asLevel(name)).join('\n'),
    sizes: towns.map((town) => sizeLetter(town, cityOf.get(town))).join(''),
    borders: borders.flatMap(({ country, rings }) =>
      rings.map((ring) => [codes.indexOf(country), ...boxOf(ring), polyline(ring, STEPS.border)]),
    ),
  });
}
