import type { Catalogue } from './catalogue.ts';
import { fileNameOf, type Photo } from './photo.ts';

/** Neither case nor accents matter, nor whether a file system stored the accents composed. */
const folded = (text: string): string =>
  text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase();

/** Finds the photos that have a file whose name holds every word typed. */
export class NameSearch {
  private readonly names = new WeakMap<Photo, string>();
  private latest = { text: '', revision: -1, found: new Uint32Array() };

  constructor(private readonly catalogue: Catalogue) {}

  find(text: string): Uint32Array {
    const { revision } = this.catalogue;
    if (this.latest.text !== text || this.latest.revision !== revision) {
      const words = folded(text).split(/\s+/);
      const found = this.catalogue.indicesWhere((photo) =>
        words.every((word) => this.namesOf(photo).includes(word)),
      );
      this.latest = { text, revision, found };
    }
    return this.latest.found;
  }

  private namesOf(photo: Photo): string {
    let names = this.names.get(photo);
    if (names === undefined) {
      names = folded(photo.locations.map(({ path }) => fileNameOf(path)).join('\n'));
      this.names.set(photo, names);
    }
    return names;
  }
}
