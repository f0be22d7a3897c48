import type { Catalogue } from './catalogue.ts';
import type { Listing } from './page.ts';
import type { Position } from './photo.ts';
import { partsOf } from './query.ts';

/** See `core/views/spots.hpp`. */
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
  /** The positions of the videos in the listing. */
  videos: number[];
  /** Each photo's spot, or -1. */
  spotOf: Int32Array;
}

export function spotsOf(
  { core, module }: Catalogue,
  indices: Uint32Array,
): Pick<Whereabouts, 'spots' | 'spotOf'> {
  const { numbers, spotOf } = module.spotsOf(core, new Uint32Array(indices));
  const labels = core.labelNames(0);
  const spots: Spot[] = [];
  for (let at = 0; at < numbers.length; at += 5) {
    const [first = 0, count = 0, latitude = 0, longitude = 0, town = -1] = numbers.subarray(at, at + 5);
    const label = labels[town];
    spots.push({ position: [latitude, longitude], town: label && partsOf(label).value, count, first });
  }
  return { spots, spotOf };
}
