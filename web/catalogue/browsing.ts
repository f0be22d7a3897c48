import type { Catalogue } from './catalogue.ts';

/** Serves the pages of a catalogue. */
export class Browsing {
  constructor(readonly catalogue: Catalogue) {}
}
