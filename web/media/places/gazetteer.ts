// The town and the time zone of a position.
import lookUpZone from '@photostructure/tz-lookup';
import { around, distance } from 'geokdbush';
import KDBush from 'kdbush';
import type { Position } from '../../catalogue/photo.ts';
import { countryAt } from './borders.ts';
import { type Country, cityOf, countries, pathOf, radiusOf, regionOf, townsOf } from './packed.ts';

/** A photo is of a town within the first distance, and of its region alone within the second. */
const REACH_KM = { town: 40, region: 150, island: 25 };
/** Where more towns than this are nearer than a city's middle, its districts are among them. */
const CANDIDATES = 12;
/** Beyond this a district does not name a photo, though it may tell its city. */
const DISTRICT_KM = 3;

type Near = { town: number; km: number };

const indexes = new Map<Country, KDBush>();

function indexOf(degrees: Float64Array): KDBush {
  const index = new KDBush(degrees.length / 2);
  for (let at = 0; at < degrees.length; at += 2) index.add(degrees[at] as number, degrees[at + 1] as number);
  return index.finish();
}

function nearest(
  [latitude, longitude]: Readonly<Position>,
  country: Country,
  count = CANDIDATES,
  km = REACH_KM.region,
): Near[] {
  const { first, degrees } = townsOf(country);
  if (degrees.length === 0) return [];
  const index = indexes.get(country) ?? indexOf(degrees);
  indexes.set(country, index);
  return around(index, longitude, latitude, count, km).map((at) => ({
    town: first + at,
    km: distance(longitude, latitude, degrees[2 * at] as number, degrees[2 * at + 1] as number),
  }));
}

/** A kilometre within a town counts for less the larger that is, so a city reaches nearly to its neighbours. */
function remoteness({ town, km }: Near): number {
  const radius = radiusOf(town);
  return Math.min(km, radius) / Math.sqrt(radius) + Math.max(0, km - radius);
}

/** As "Portugal/Faro/Lagos", or with fewer levels far from any town. */
function townAmong(near: Near[], country: Country): string {
  if (!near[0]) return country.name;
  if (near[0].km > REACH_KM.town) return regionOf(near[0].town).path;
  const city = cityOf(near.reduce((best, it) => (remoteness(it) < remoteness(best) ? it : best)).town);
  return pathOf(near.find(({ town, km }) => cityOf(town) === city && km < DISTRICT_KM)?.town ?? city);
}

/** The borders lack a few islands, such as Phú Quốc, which have towns all the same. The open sea has zones of its own. */
function countryOfIsland(position: Readonly<Position>, zone: string): Country | undefined {
  const shores = (zone.startsWith('Etc/') ? [] : countries).flatMap((country) => {
    const [near] = nearest(position, country, 1, REACH_KM.island);
    return near ? { country, km: near.km } : [];
  });
  return shores.sort((a, b) => a.km - b.km)[0]?.country;
}

/** There is no town on the high seas. */
export function placeAt(position: Readonly<Position>): { town?: string; zone?: string } {
  const [latitude, longitude] = position;
  if (!(Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180)) return {};
  const zone = lookUpZone(latitude, longitude);
  const country = countryAt(position) ?? countryOfIsland(position, zone);
  if (!country) return { zone };
  const near = nearest(position, country);
  // The library's map of zones is coarse, so near a border it may name one of the neighbour's.
  const ofCountry = country.zones.length === 1 ? country.zones[0] : near[0] && regionOf(near[0].town).zone;
  return { town: townAmong(near, country), zone: country.zones.includes(zone) ? zone : (ofCountry ?? zone) };
}
