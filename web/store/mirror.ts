import type { Catalogue } from '../catalogue/catalogue.ts';
import type { Location, Photo, PhotoId } from '../catalogue/photo.ts';
import type { Chunk, State, StateRecord } from './database.ts';
import { DESCRIPTION_BYTES, KEY_BYTES } from './entries.ts';
import { fingerprintOf } from './locations.ts';

export interface ParsedChunk extends Omit<Chunk, 'photos'> {
  photos: Photo[];
}

export const parseChunk = (chunk: Chunk): ParsedChunk => ({ ...chunk, photos: JSON.parse(chunk.photos) });

/** The stored library as this tab has it in memory. Its own writes and those of other tabs enter alike. */
export class Mirror {
  readonly catalogue: Catalogue;
  state: State;
  /** The ids in each chunk, by its number. */
  #chunks: PhotoId[][] = [];
  /** The number of each photo's chunk, by the catalogue's index. */
  #chunkAt: number[] = [];
  /** Made on first need, and only ever added to. */
  #byPath: Map<string, PhotoId[]> | undefined;

  constructor(catalogue: Catalogue) {
    this.catalogue = catalogue;
    this.state = this.#emptyState();
  }

  #emptyState(): State {
    const keySettings = this.catalogue.defaultKeySettings;
    return { keySettings, leftOut: [], albums: [], selection: [], removal: undefined, rearranged: 0 };
  }

  get chunks(): readonly (readonly PhotoId[])[] {
    return this.#chunks;
  }

  chunkOf(id: PhotoId): number | undefined {
    return this.#chunkAt[this.catalogue.indicesOf([id])[0] ?? -1];
  }

  /** Those of the ids that are in the library, each once. */
  present(ids: PhotoId[]): PhotoId[] {
    return [...new Set(ids)].filter((id) => this.catalogue.get(id));
  }

  /** The photos that were found with this path, size and time, each with that location. */
  foundAt(location: Location): { id: PhotoId; location: Location }[] {
    if (!this.#byPath) {
      this.#byPath = new Map();
      this.#notePaths(this.catalogue.all());
    }
    const fingerprint = fingerprintOf(location);
    return (this.#byPath.get(location.path) ?? []).flatMap((id) =>
      (this.catalogue.get(id)?.locations ?? [])
        .filter((known) => fingerprintOf(known) === fingerprint)
        .map((known) => ({ id, location: known })),
    );
  }

  clear(): void {
    this.catalogue.clear();
    this.catalogue.setLeftOut([]);
    this.state = this.#emptyState();
    this.#chunks = [];
    this.#chunkAt = [];
    this.#byPath = undefined;
  }

  absorbState(records: StateRecord[]): Partial<State> {
    const changes: Partial<State> = Object.fromEntries(records.map(({ name, value }) => [name, value]));
    this.state = { ...this.state, ...changes };
    if (changes.leftOut) this.catalogue.setLeftOut(changes.leftOut);
    return changes;
  }

  /** Takes chunks that have lost photos, changed their facts or grown at the library's end. */
  absorbChunks(chunks: ParsedChunk[]): void {
    const parsed = chunks.toSorted((a, b) => a.number - b.number);
    // One that is out of its order was removed and added again.
    const gone = parsed.flatMap(({ number, photos }) => {
      let kept = 0;
      return (this.#chunks[number] ?? []).filter((id) => {
        const stays = id === photos[kept]?.id;
        if (stays) kept += 1;
        return !stays;
      });
    });
    if (gone.length > 0) this.catalogue.remove(gone);

    for (const { number, photos, descriptions, keys } of parsed) {
      let known = 0;
      for (const photo of photos) {
        const before = this.catalogue.get(photo.id);
        if (!before) break;
        if (JSON.stringify(before) !== JSON.stringify(photo)) this.catalogue.update(photo);
        known += 1;
      }
      const fresh = photos.slice(known);
      if (fresh.length > 0) {
        this.catalogue.add({
          photos: fresh,
          descriptions: descriptions.subarray(known * DESCRIPTION_BYTES),
          keys: keys.subarray(known * KEY_BYTES),
        });
      }
      this.#chunkAt.push(...fresh.map(() => number));
      this.#chunks[number] = photos.map(({ id }) => id);
      this.#notePaths(photos);
    }
  }

  #notePaths(photos: Photo[]): void {
    if (!this.#byPath) return;
    for (const { id, locations } of photos) {
      for (const { path } of locations) {
        const ids = this.#byPath.get(path);
        if (!ids) this.#byPath.set(path, [id]);
        else if (!ids.includes(id)) ids.push(id);
      }
    }
  }
}
