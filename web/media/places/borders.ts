// OpenStreetMap's borders, with the territorial waters.
import { borders, steps } from '#data/towns';
import type { Position } from '../../catalogue/photo.ts';
import { type Country, countries, degreesOf } from './packed.ts';

/** Each side of a border was simplified by itself, so a sliver between them may be nobody's. In degrees. */
const SLIVER = 0.005;
/** The borders end where maps of the web do, short of the pole. */
const SOUTH_EDGE = -85;
const NUDGES = [
  [0, 0],
  [SLIVER, 0],
  [-SLIVER, 0],
  [0, SLIVER],
  [0, -SLIVER],
] as const;

const rings: Float64Array[] = [];

/** A line due east from a point inside crosses the ring an odd number of times. */
function holds(ring: Float64Array, x: number, y: number): boolean {
  let isInside = false;
  for (let at = 2; at < ring.length; at += 2) {
    const fromY = ring[at - 1] as number;
    const toY = ring[at + 1] as number;
    if (fromY > y === toY > y) continue;
    const fromX = ring[at - 2] as number;
    if (x < fromX + (((ring[at] as number) - fromX) * (y - fromY)) / (toY - fromY)) isInside = !isInside;
  }
  return isInside;
}

/** A ring within another of its country is a hole. */
function countryHolding(x: number, y: number): Country | undefined {
  let holder: number | undefined;
  for (let at = 0; at < borders.length; at++) {
    const border = borders[at] as (typeof borders)[number];
    if (x < border[1] || x > border[2] || y < border[3] || y > border[4]) continue;
    if (holder !== undefined && holder !== border[0]) break;
    const ring = rings[at] ?? degreesOf(border[5], steps.border);
    rings[at] = ring;
    if (holds(ring, x, y)) holder = holder === undefined ? border[0] : undefined;
  }
  return countries[holder ?? -1];
}

/** Undefined on the high seas. */
export function countryAt([latitude, longitude]: Readonly<Position>): Country | undefined {
  for (const [across, up] of NUDGES) {
    const country = countryHolding(longitude + across, Math.max(latitude, SOUTH_EDGE) + up);
    if (country) return country;
  }
  return undefined;
}
