// GeoNames' towns of over 1,000 people, as scripts/toolchain/towns.ts packs them. A town is known by its number.
import * as packed from '#data/towns';

export const countries = packed.countries.map(([name, phrases, zones, points]) => ({
  name,
  phrases,
  zones,
  points,
}));
export type Country = (typeof countries)[number];

let townsBefore = 0;
export const regions = packed.regions.map(([at, name, code, townCount, zone]) => {
  const country = countries[at] as Country;
  const first = townsBefore;
  townsBefore += townCount;
  return {
    country,
    name,
    code,
    path: `${country.name}/${name}`,
    first,
    townCount,
    zone: country.zones[zone],
  };
});
export type Region = (typeof regions)[number];

export const names = packed.names.split('\n');

const regionNumbers = new Uint16Array(names.length);
for (const [at, { first, townCount }] of regions.entries()) regionNumbers.fill(at, first, first + townCount);

export const regionOf = (town: number): Region => regions[regionNumbers[town] as number] as Region;

/** In km. */
export const radiusOf = (town: number): number => 1.2 ** ((packed.sizes.charCodeAt(town) % 32) - 1);

/** The town itself, unless it is a district. */
export function cityOf(town: number): number {
  let city = town;
  while (packed.sizes.charAt(city) >= 'a') city--;
  return city;
}

export function pathOf(town: number): string {
  const path = `${regionOf(town).path}/${names[cityOf(town)]}`;
  return names[town] === names[cityOf(town)] ? path : `${path}/${names[town]}`;
}

/** Longitudes and latitudes in turn, from Google's encoding of a polyline. */
export function degreesOf(polyline: string, steps: number): Float64Array {
  const degrees = new Float64Array(polyline.length);
  const whole = [0, 0];
  let count = 0;
  for (let at = 0, bits = 0, shift = 0; at < polyline.length; at++) {
    const digit = polyline.charCodeAt(at) - 63;
    bits |= (digit & 31) << shift;
    shift += 5;
    if (digit >= 32) continue;
    const value = (whole[count & 1] as number) + (bits & 1 ? ~(bits >> 1) : bits >> 1);
    whole[count & 1] = value;
    degrees[count++] = value / steps;
    bits = 0;
    shift = 0;
  }
  return degrees.slice(0, count);
}

const unpacked = new Map<Country, { first: number; degrees: Float64Array }>();

/** The number of the country's first town, and the points of all. Few libraries need more than some countries. */
export function townsOf(country: Country): { first: number; degrees: Float64Array } {
  const towns = unpacked.get(country) ?? {
    first: regions.find((region) => region.country === country)?.first ?? 0,
    degrees: degreesOf(country.points, packed.steps.town),
  };
  unpacked.set(country, towns);
  return towns;
}
