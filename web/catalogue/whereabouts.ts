// Where photos were taken, gathered into spots that a map can cluster quickly.
import type { Listing } from './page.ts';
import type { Photo, Position } from './photo.ts';

/** A spot is about 1 km across, a quarter of the room that a marker needs at the closest zoom. */
const SPOTS_PER_DEGREE = 100;

const cellOf = ([latitude, longitude]: Position): number =>
  Math.round(latitude * SPOTS_PER_DEGREE) * 361 * SPOTS_PER_DEGREE + Math.round(longitude * SPOTS_PER_DEGREE);

export interface Spot {
  position: Position;
  town?: string;
  count: number;
  /** The position of its first photo in the listing. */
  first: number;
}

export interface Whereabouts {
  /** With or without a position. */
  listing: Listing;
  spots: Spot[];
  /** Each photo's spot, or -1. */
  spotOf: Int32Array;
}

/** `photos` are those of the listing. */
export function spotsOf(photos: Photo[]): Omit<Whereabouts, 'listing'> {
  const spots: Spot[] = [];
  const byTown = new Map<string | undefined, Map<number, number>>();
  const spotOf = Int32Array.from(photos, ({ position, town }, first) => {
    if (!position) return -1;
    const numbers = byTown.get(town) ?? new Map<number, number>();
    byTown.set(town, numbers);
    const cell = cellOf(position);
    const number = numbers.get(cell) ?? spots.push({ position, town, count: 0, first }) - 1;
    numbers.set(cell, number);
    (spots[number] as Spot).count++;
    return number;
  });
  return { spots, spotOf };
}
