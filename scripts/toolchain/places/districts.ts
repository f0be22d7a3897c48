// Which places are districts of a city. GeoNames marks only some, so the rest is told from its administrative units.
import { around } from 'geokdbush';
import KDBush from 'kdbush';
import { groupedBy, kmBetween, type Place } from './geonames.ts';

const PEOPLE_PER_KM2 = 5000;
/** A smaller town has no districts but those that are marked so. */
const LEAST_CITY = 100_000;
/** How far from a city's middle its districts may lie, in its radii. Suburbs that are marked so sprawl further. */
const REACH = { section: 2.5, unit: 1.8, spanned: 1, centre: 0.4 };
/** Of a unit that is a city and no more, this share of the places lies within reach. */
const LEAST_SHARE_IN_REACH = 0.75;
/** With fewer, a unit is as likely a town next door. */
const LEAST_PLACES_IN_SPANNED = 5;
/** Populations are of different years, and some districts lie within others. */
const MOST_SHARE_OF_PEOPLE = 1.1;

/** A district stands for the city around it, so its radius is at least this share of the city's, up to a limit. */
const DISTRICT_RADIUS = { share: 0.25, mostKm: 2.5 };

/** Of a round town with that many people, in km. */
export const radiusOf = ({ population }: Place): number =>
  Math.max(1, Math.sqrt(population / PEOPLE_PER_KM2 / Math.PI));

export const radiusAsDistrict = (district: Place, city: Place): number =>
  Math.max(radiusOf(district), Math.min(radiusOf(city) * DISTRICT_RADIUS.share, DISTRICT_RADIUS.mostKm));

const unitKeys = ({ units }: Place): string[] => units.map((_, level) => units.slice(0, level + 1).join());

function sharedLevels(a: Place, b: Place): number {
  const differing = a.units.findIndex((code, level) => code !== b.units[level]);
  return differing < 0 ? a.units.length : differing;
}

/** Whether one may lie in the other, as far as both name their units. */
const mayLieIn = (a: Place, b: Place): boolean =>
  sharedLevels(a, b) === Math.min(a.units.length, b.units.length);

const lieWithin = (places: Place[], city: Place, radii: number): boolean =>
  places.filter((place) => kmBetween(place, city) < radii * radiusOf(city)).length >=
  places.length * LEAST_SHARE_IN_REACH;

/** Each district, with its city. */
export function districtsAmong(places: Place[]): Map<Place, Place> {
  const index = new KDBush(places.length);
  for (const { longitude, latitude } of places) index.add(longitude, latitude);
  index.finish();
  const inUnit = groupedBy(places, unitKeys);

  /** The level of the widest unit that is the city and no more: Paris's département, but not Versailles's. */
  function ownLevel(city: Place): number {
    const level = unitKeys(city).findIndex((key) => {
      const others = (inUnit.get(key) ?? []).filter((place) => place !== city);
      const people = others.reduce(
        (sum, { kind, population }) => sum + (kind === 'town' ? population : 0),
        0,
      );
      if (people > city.population * MOST_SHARE_OF_PEOPLE) return false;
      return lieWithin(others, city, REACH.unit);
    });
    return level < 0 ? Number.POSITIVE_INFINITY : level + 1;
  }

  /**
   * New York lies in no county, since it spans several. Unlike their neighbours, those lie within it
   * altogether, or are made up of sections.
   */
  function isSpannedBy(city: Place, place: Place): boolean {
    const fellows = inUnit.get(unitKeys(place)[city.units.length] ?? '') ?? [];
    if (fellows.length < LEAST_PLACES_IN_SPANNED || !mayLieIn(place, city)) return false;
    const count = (kind: Place['kind']) => fellows.filter((it) => it.kind === kind).length;
    return count('section') > count('town') || lieWithin(fellows, city, REACH.spanned);
  }

  const claims = new Map<Place, { city: Place; strength: number }>();
  const towns = places.filter(({ kind, population }) => kind === 'town' && population > 0);
  for (const city of towns.sort((a, b) => b.population - a.population)) {
    if (claims.has(city)) continue;
    const radius = radiusOf(city);
    const isLarge = city.population >= LEAST_CITY;
    const level = isLarge ? ownLevel(city) : Number.POSITIVE_INFINITY;
    for (const at of around(index, city.longitude, city.latitude, undefined, REACH.section * radius)) {
      const place = places[at] as Place;
      const shared = sharedLevels(place, city);
      if (place.population >= city.population || shared === 0 || (place.isCapital && !city.isCapital))
        continue;
      const radii = kmBetween(place, city) / radius;
      const isNamedForIt = place.name.startsWith(`${city.name} `) || place.name.startsWith(`${city.name}-`);
      const isDistrict =
        (place.kind === 'section' && (mayLieIn(place, city) || (isLarge && shared > 1))) ||
        (shared >= level &&
          radii < (place.kind === 'town' && city.units.length < 3 ? REACH.spanned : REACH.unit)) ||
        (place.kind === 'recent' &&
          mayLieIn(place, city) &&
          (isNamedForIt || (isLarge && radii < REACH.unit))) ||
        (isLarge && radii < REACH.centre && shared > 2 && place.population < city.population / 3) ||
        (isLarge && radii < REACH.spanned && isSpannedBy(city, place));
      const strength = Number(mayLieIn(place, city)) * REACH.section - radii;
      if (isDistrict && strength > (claims.get(place)?.strength ?? -Infinity))
        claims.set(place, { city, strength });
    }
  }
  return new Map(Array.from(claims, ([place, { city }]) => [place, city]));
}
