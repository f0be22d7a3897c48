import type { Catalogue } from '../catalogue/catalogue.ts';
import type { FiledPhotos, Photo, PhotoId } from '../catalogue/photo.ts';
import type { Chunk, LogRecord } from './backend.ts';
import { type Entry, isSameBytes, toEntries, toFiled } from './entries.ts';
import { hashesOf, PhotoIndex, pathsOf } from './photo-index.ts';
import { DERIVED_REVISIONS, REMOVALS, SELECTION } from './schema.ts';
import { StoredRows, type Table } from './tables.ts';

export type ParsedChunk = FiledPhotos & { number: number };

export const parseChunk = (chunk: Chunk): ParsedChunk => ({ ...chunk, photos: JSON.parse(chunk.photos) });

/** What one look at the database found new. */
export interface Intake {
  /** Whether the mirror was emptied first. */
  isAnew: boolean;
  /** The names of the tables that were written. */
  tables: Set<string>;
  /** The numbers of the chunks whose photos changed, came or went. */
  chunks: Set<number>;
  /** The photos that left the catalogue, if only to enter it again. */
  left: PhotoId[];
  /** The photos that were given another picture. */
  redrawn: PhotoId[];
  /** Whether any photo was removed or brought back. */
  hasRemovals: boolean;
  /** The changed keys of these two tables. */
  selection: PhotoId[];
  derived: string[];
}

/** The stored library as this tab has it in memory. Its own writes and those of other tabs enter alike. */
export class Mirror {
  /** Holds the live photos only. */
  readonly catalogue: Catalogue;
  /** The photos that were removed for good on a full disk, and are still in their chunks. */
  erased: ReadonlySet<PhotoId> = new Set();
  #chunks: PhotoId[][] = [];
  #chunkOf = new Map<PhotoId, number>();
  #removed = new Map<PhotoId, Entry>();
  #tables = new Map<string, StoredRows>();
  #byHash: PhotoIndex | undefined;
  #byPath: PhotoIndex | undefined;

  constructor(catalogue: Catalogue) {
    this.catalogue = catalogue;
  }

  /** The ids in each chunk, by its number, with those of removed photos. */
  get chunks(): readonly (readonly PhotoId[])[] {
    return this.#chunks;
  }

  get removed(): ReadonlyMap<PhotoId, Entry> {
    return this.#removed;
  }

  chunkOf(id: PhotoId): number | undefined {
    return this.#chunkOf.get(id);
  }

  stored(id: PhotoId): Photo | undefined {
    return this.catalogue.get(id) ?? this.#removed.get(id)?.photo;
  }

  entries(chunk: number): Entry[] {
    const ids = this.#chunks[chunk] ?? [];
    const live = toEntries(this.catalogue.filed([...ids])).reverse();
    return ids.map((id) => this.#removed.get(id) ?? (live.pop() as Entry));
  }

  table<Value>({ name }: Pick<Table<Value>, 'name'> & Partial<Table<Value>>): StoredRows<Value> {
    const table = this.#tables.get(name) ?? new StoredRows();
    this.#tables.set(name, table);
    return table as StoredRows<Value>;
  }

  get byHash(): PhotoIndex {
    if (!this.#byHash) {
      this.#byHash = this.#indexed(hashesOf);
      for (const [id, { hashes = [] }] of this.table(REMOVALS).rows) this.#byHash.note(id, hashes);
    }
    return this.#byHash;
  }

  get byPath(): PhotoIndex {
    this.#byPath ??= this.#indexed(pathsOf);
    return this.#byPath;
  }

  clear(): void {
    this.catalogue.clear();
    this.erased = new Set();
    this.#chunks = [];
    for (const map of [this.#chunkOf, this.#removed, this.#tables]) map.clear();
    this.#byHash = undefined;
    this.#byPath = undefined;
  }

  absorb(log: LogRecord[], chunks: ParsedChunk[], erased: ReadonlySet<PhotoId>): Omit<Intake, 'isAnew'> {
    for (const record of log) this.table({ name: record.table }).absorb(record);
    const turned = [...this.table(REMOVALS).parse(), ...[...erased].filter((id) => !this.erased.has(id))];
    this.erased = erased;
    for (const id of turned) this.#byHash?.note(id, this.table(REMOVALS).rows.get(id)?.hashes ?? []);

    const changed = new Map(chunks.map((chunk) => [chunk.number, chunk]));
    for (const id of turned) {
      const number = this.#chunkOf.get(id);
      if (number === undefined || changed.has(number) || this.#isOut(id) === this.#removed.has(id)) continue;
      changed.set(number, { ...toFiled(this.entries(number)), number });
    }
    const inOrder = [...changed.values()].sort((a, b) => a.number - b.number);
    // All leave before any enters, since a photo may have been erased and added to another chunk.
    const left = inOrder.flatMap((chunk) => this.#release(chunk));
    if (left.length > 0) this.catalogue.remove(left);
    const redrawn = inOrder.flatMap((chunk) => this.#admit(chunk));
    return {
      tables: new Set(log.map(({ table }) => table)),
      chunks: new Set(changed.keys()),
      left,
      redrawn,
      hasRemovals: turned.length > 0,
      selection: this.table(SELECTION).parse(),
      derived: this.table(DERIVED_REVISIONS).parse(),
    };
  }

  #isOut(id: PhotoId): boolean {
    return this.table(REMOVALS).rows.has(id) || this.erased.has(id);
  }

  /** Forgets what the chunk held, and returns those of its photos that must leave the catalogue. */
  #release({ number, photos }: ParsedChunk): PhotoId[] {
    const before = this.#chunks[number];
    if (!before) return [];
    const kept = new Set(photos.map(({ id }) => id));
    for (const id of before) {
      this.#chunkOf.delete(id);
      this.#removed.delete(id);
    }
    return before.filter((id) => this.catalogue.get(id) && (!kept.has(id) || this.#isOut(id)));
  }

  /** Returns those of its photos that have another picture. */
  #admit(chunk: ParsedChunk): PhotoId[] {
    const isNew = !this.#chunks[chunk.number];
    const ids = chunk.photos.map(({ id }) => id);
    this.#chunks[chunk.number] = ids;
    for (const photo of chunk.photos) {
      this.#chunkOf.set(photo.id, chunk.number);
      this.#byHash?.note(photo.id, hashesOf(photo));
      this.#byPath?.note(photo.id, pathsOf(photo));
    }
    const hasRemovals = this.table(REMOVALS).rows.size + this.erased.size > 0;
    if (isNew && !(hasRemovals && ids.some((id) => this.#isOut(id)))) {
      if (ids.length > 0) this.catalogue.add(chunk);
      return [];
    }
    const before = new Map(toEntries(this.catalogue.filed(ids)).map((entry) => [entry.photo.id, entry]));
    const entering: Entry[] = [];
    const redrawn: PhotoId[] = [];
    for (const entry of toEntries(chunk)) {
      const old = before.get(entry.photo.id);
      if (this.#isOut(entry.photo.id)) this.#removed.set(entry.photo.id, entry);
      else if (!old) entering.push(entry);
      else if (this.#update(old, entry)) redrawn.push(entry.photo.id);
    }
    if (entering.length > 0) this.catalogue.add(toFiled(entering));
    return redrawn;
  }

  /** Returns whether the picture is another. */
  #update(old: Entry, { photo, description, key }: Entry): boolean {
    if (JSON.stringify(old.photo) !== JSON.stringify(photo)) this.catalogue.update(photo);
    if (isSameBytes(old.description, description) && isSameBytes(old.key, key)) return false;
    this.catalogue.redescribe(photo.id, description.slice(), key.slice());
    return true;
  }

  #indexed(keysOf: (photo: Photo) => string[]): PhotoIndex {
    const index = new PhotoIndex();
    for (const id of this.#chunkOf.keys()) index.note(id, keysOf(this.stored(id) as Photo));
    return index;
  }
}
