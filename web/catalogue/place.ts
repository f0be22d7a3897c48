import type { PhotoId } from './photo.ts';

export const zones = ['top', 'left', 'centre', 'right', 'bottom'] as const;
export type Zone = (typeof zones)[number];

/** What is remembered of each zone: the name of a paint. */
export type Painting = Partial<Record<Zone, string>>;

/** A pick among the tiles that were on screen or, without one, "None of these". */
export interface Choice {
  picked?: PhotoId;
  shown: PhotoId[];
}

export interface Example {
  description: Uint8Array;
  thumbnail: Uint8Array<ArrayBuffer>;
}

export type Order = 'look' | 'newest' | 'oldest';

/** Where the user is. A page is a function of the library and this. */
export interface Place {
  labels: string[];
  /** Those of the labels that the user asked for by name. Steering keeps them, and works out the others. */
  chosen: string[];
  choices: Choice[];
  painting: Painting;
  example?: Example;
  order: Order;
  /** Part of a file name; empty for any. */
  search: string;
  /** Shows the photos taken nearest in time to this one. */
  around?: PhotoId;
}

export const topPlace: Place = {
  labels: [],
  chosen: [],
  choices: [],
  painting: {},
  order: 'look',
  search: '',
};
