import type { Photo, PhotoId } from '../catalogue/photo.ts';
import type { Chunk, State, StateRecord, Transaction } from './database.ts';
import { type Entry, toEntries, toFiled } from './entries.ts';
import type { Mirror } from './mirror.ts';

/** Larger chunks open faster; smaller ones cost less to rewrite. */
export const PHOTOS_PER_CHUNK = 256;

/** A change in the making. The mirror knows nothing of it until its transaction has committed. */
export class Draft {
  readonly transaction: Transaction<'readwrite'>;
  /** The fields to overwrite. */
  readonly state: Partial<State> = {};
  /** Set by a change that the mirror can't follow: other keys, or photos put anywhere but at the end. */
  rearranges = false;
  readonly #mirror: Mirror;
  readonly #chunks = new Map<number, Entry[]>();
  #lastChunk: number | undefined;

  constructor(mirror: Mirror, transaction: Transaction<'readwrite'>) {
    this.#mirror = mirror;
    this.transaction = transaction;
  }

  /** A chunk's entries, to be changed in place. */
  chunk(number: number): Entry[] {
    const ids = this.#mirror.chunks[number] ?? [];
    const entries = this.#chunks.get(number) ?? toEntries(this.#mirror.catalogue.filed([...ids]));
    this.#chunks.set(number, entries);
    return entries;
  }

  /** Returns the number of the chunk that took the entry. */
  append(entry: Entry): number {
    this.#lastChunk ??= Math.max(0, this.#mirror.chunks.length - 1);
    if (this.chunk(this.#lastChunk).length >= PHOTOS_PER_CHUNK) this.#lastChunk += 1;
    this.chunk(this.#lastChunk).push(entry);
    return this.#lastChunk;
  }

  /** Does nothing if the library has no such photo. */
  amend(id: PhotoId, amended: (photo: Photo) => Photo): void {
    const number = this.#mirror.chunkOf(id);
    const entry = number === undefined ? undefined : this.chunk(number).find(({ photo }) => photo.id === id);
    if (entry) entry.photo = amended(entry.photo);
  }

  records(revision: number): { chunks: Chunk[]; state: StateRecord[] } {
    const chunks = [...this.#chunks].map(([number, entries]) => {
      const filed = toFiled(entries);
      return { ...filed, number, revision, photos: JSON.stringify(filed.photos) };
    });
    const state = this.rearranges ? { ...this.state, rearranged: revision } : this.state;
    return {
      chunks,
      state: Object.entries(state).map(([name, value]) => ({ name, revision, value }) as StateRecord),
    };
  }
}
