// The address holds the labels, and the history entry's state the trail.

import { addressOf, placeAt } from '../catalogue/address.ts';
import type { Place } from '../catalogue/place.ts';

export interface Entry {
  /** Tells apart entries with the same place. */
  id: number;
  place: Place;
}

export function currentEntry(): Entry {
  // An address that was typed or bookmarked has no state.
  const { id = Math.random(), trail } = history.state ?? {};
  return { id, place: { ...placeAt(location.hash), ...trail } };
}

export function enter(place: Place, how: 'pushState' | 'replaceState'): Entry {
  const { chosen, choices, painting, example } = place;
  const id = Math.random();
  history[how]({ id, trail: { chosen, choices, painting, example } }, '', addressOf(place));
  return { id, place };
}
