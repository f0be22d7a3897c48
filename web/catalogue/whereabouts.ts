// Where photos were taken, gathered into spots that a map can cluster quickly.
import type { Listing } from './page.ts';
import type { Photo, Position } from './photo.ts';

/** A spot is about 200 m across, which is finer than the map's outlines can tell apart. */
const SPOTS_PER_DEGREE = 500;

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
  const numbers = new Map<string, number>();
  const spotOf = Int32Array.from(photos, ({ position, town }, first) => {
    if (!position) return -1;
    const cell = `${position.map((degrees) => Math.round(degrees * SPOTS_PER_DEGREE))} ${town}`;
    const number = numbers.get(cell) ?? spots.push({ position, town, count: 0, first }) - 1;
    numbers.set(cell, number);
    (spots[number] as Spot).count++;
    return number;
  });
  return { spots, spotOf };
}
