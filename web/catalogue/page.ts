import type { Photo, PhotoId } from './photo.ts';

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
  /** The place's labels, without those that others imply or that no photo here has. */
  labels: string[];
  count: number;
  /** The first of the node's photos. */
  photos: Tile[];
  /** Likely photos just outside the node. */
  nearby: Tile[];
  broader: Neighbour[];
  /** The children offered first. */
  narrower: Neighbour[];
  /** The photo of each of the place's choices, if it has one that is still there. */
  picks: (Tile | undefined)[];
  around?: Tile;
}

/** All of a node's photos in order, small enough to send whole. `Browsing.tilesAt` gives their tiles. */
export interface Listing {
  indices: Uint32Array;
  aspects: Float32Array;
}

export interface LatticeMap {
  /** The place's own node first. */
  nodes: Neighbour[];
  edges: { parent: number; child: number }[];
  isWhole: boolean;
}

export interface Details {
  photo: Photo;
  /** The photo's key, with each label's membership from 0 to 1. */
  labels: { label: string; membership: number }[];
}

export interface LabelCount {
  label: string;
  count: number;
}

/** A colour term, or a family such as "any-blue", which spans several. Terms come first in a palette. */
export interface Paint {
  name: string;
  firstTerm: number;
  termCount: number;
  rgb: number[];
}

export interface PaintCounts {
  matching: number;
  /** For each paint of the palette, the photos that would match with it in the zone. */
  withPaint: Uint32Array;
}
