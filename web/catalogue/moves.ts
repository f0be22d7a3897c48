// What each thing that the user can do makes of the place.
import type { Neighbour } from './page.ts';
import type { PhotoId } from './photo.ts';
import { type Choice, type Example, type Order, type Painting, type Place, topPlace } from './place.ts';

/** Every entry of the browser's history holds the whole trail. */
const MAX_CHOICES = 60;

/** With `steer`, the core works out the labels from the trail. */
export interface Move {
  place: Place;
  steer?: boolean;
}

const byLook = { order: 'look', around: undefined } as const;

const withChoice = (place: Place, choice: Choice): Place => ({
  ...place,
  ...byLook,
  choices: [...place.choices, choice].slice(-MAX_CHOICES),
});

const among = (labels: string[], kept: string[]): string[] => labels.filter((label) => kept.includes(label));

export const startOver = (): Move => ({ place: topPlace });

/** A search by name has done its job once one of its photos is picked: look-alikes have other names. */
export const moreLike = (place: Place, picked: PhotoId, shown: PhotoId[]): Move => ({
  place: withChoice({ ...place, search: '' }, { picked, shown }),
  steer: true,
});

export const noneOf = (place: Place, shown: PhotoId[]): Move => ({
  place: withChoice(place, { shown }),
  steer: true,
});

export const withoutChoice = (place: Place, step: number): Move => ({
  place: { ...place, choices: place.choices.toSpliced(step, 1) },
  steer: true,
});

/** The labels that a neighbour adds are asked for by name, so later picks keep them. */
export const toNeighbour = (place: Place, { labels, change }: Neighbour): Move => ({
  place: { ...place, labels, chosen: among(labels, [...place.chosen, ...change]) },
});

/** A sample is chosen for its look, so the next pick is free to leave its node again. */
export const toSample = (place: Place, { labels }: Neighbour, picked: PhotoId, shown: PhotoId[]): Move => ({
  place: withChoice({ ...place, labels, chosen: among(labels, place.chosen) }, { picked, shown }),
});

export const withLabel = (place: Place, label: string): Move => ({
  place: { ...place, chosen: [...place.chosen, label] },
  steer: true,
});

export function withoutLabel(place: Place, label: string): Move {
  const labels = place.labels.filter((each) => each !== label);
  return { place: { ...place, labels, chosen: among(place.chosen, labels) } };
}

export const withPainting = (place: Place, painting: Painting): Move => ({
  place: { ...place, ...byLook, painting },
  steer: true,
});

export const fromExample = (example: Example): Move => ({ place: { ...topPlace, example } });

export const withoutExample = (place: Place): Move => ({
  place: { ...place, example: undefined },
  steer: true,
});

export const inOrder = (place: Place, order: Order): Move => ({
  place: { ...place, order, around: undefined },
});

export const byName = (place: Place, search: string): Move => ({
  place: { ...topPlace, order: place.order, search },
});

export const takenAround = (around: PhotoId): Move => ({ place: { ...topPlace, around } });
