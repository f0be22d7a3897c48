import type { Photo, PhotoId } from './photo.ts';

/** What is remembered of each zone, by its name: a colour term or a hue family. */
export type Painting = Record<string, string>;

export type Step =
  | { kind: 'pick'; photo: PhotoId; shown: PhotoId[] }
  | { kind: 'none'; shown: PhotoId[] }
  | { kind: 'painting'; painting: Painting }
  | { kind: 'example'; description: Uint8Array; thumbnail: Uint8Array<ArrayBuffer> };

export type Order = 'look' | 'newest' | 'oldest';

/** Where the user is. A page is a function of the library and this. */
export interface Place {
  labels: string[];
  trail: Step[];
  order: Order;
  /** Part of a file name; empty for any. */
  search: string;
  /** Shows the photos taken nearest in time to this one. */
  around?: PhotoId;
}

export const topPlace: Place = { labels: [], trail: [], order: 'look', search: '' };

export interface Tile {
  id: PhotoId;
  name: string;
  /** Width over height. */
  aspect: number;
  /** A CSS colour to show until the thumbnail is there. */
  colour: string;
}

export interface Neighbour {
  /** The neighbour's address. */
  labels: string[];
  /** The labels that a child adds, or that a parent drops. */
  change: string[];
  count: number;
  samples: Tile[];
}

export interface Page {
  count: number;
  /** The first of the node's photos. */
  photos: Tile[];
  /** Likely photos just outside the node. */
  nearby: Tile[];
  broader: Neighbour[];
  /** The children offered first. */
  narrower: Neighbour[];
  /** The photo of each step of the trail that has one. */
  picks: (Tile | undefined)[];
}

export interface Details {
  photo: Photo;
  /** The photo's key, with each label's membership from 0 to 1. */
  labels: { name: string; membership: number }[];
}

export interface LabelCount {
  label: string;
  count: number;
}

export interface Palette {
  /** The 32 terms, each with its CSS colour. */
  terms: Record<string, string>;
  /** Hue families, such as "blue", and their terms. */
  families: Record<string, string[]>;
}
