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

function boxed(ring: Float64Array) {
  const box = { ring, west: 180, east: -180, south: 90, north: -90 };
  for (let at = 0; at < ring.length; at += 2) {
    box.west = Math.min(box.west, ring[at] as number);
    box.east = Math.max(box.east, ring[at] as number);
    box.south = Math.min(box.south, ring[at + 1] as number);
    box.north = Math.max(box.north, ring[at + 1] as number);
  }
  return box;
}

const areas = borders.map(([country, rings]) => ({
  country: countries[country] as Country,
  rings: rings.map((ring) => boxed(degreesOf(ring, steps.border))),
}));

/** A line due east crosses the outlines and holes an odd number of times from a point inside. */
function holds(rings: ReturnType<typeof boxed>[], x: number, y: number): boolean {
  let isInside = false;
  for (const { ring, west, east, south, north } of rings) {
    if (x < west || x > east || y < south || y > north) continue;
    for (let at = 2; at < ring.length; at += 2) {
      const fromY = ring[at - 1] as number;
      const toY = ring[at + 1] as number;
      if (fromY > y === toY > y) continue;
      const fromX = ring[at - 2] as number;
      if (x < fromX + (((ring[at] as number) - fromX) * (y - fromY)) / (toY - fromY)) isInside = !isInside;
    }
  }
  return isInside;
}

/** Undefined on the high seas. */
export function countryAt([latitude, longitude]: Readonly<Position>): Country | undefined {
  for (const [across, up] of NUDGES) {
    const area = areas.find(({ rings }) =>
      holds(rings, longitude + across, Math.max(latitude, SOUTH_EDGE) + up),
    );
    if (area) return area.country;
  }
  return undefined;
}
