import { joinBytes } from '../base/bytes.ts';
import { counted } from '../base/wording.ts';
import type { Catalogue } from '../catalogue/catalogue.ts';
import type { ImportedPhoto, Photo, PhotoId } from '../catalogue/photo.ts';
import type { Bytes, Operation, RootHandle } from './backend.ts';
import { type Entry, recordAt, toFiled } from './entries.ts';
import type { Mirror } from './mirror.ts';
import { forgetWorkOn } from './own-work.ts';
import { hashesOf, PhotoIndex, pathsOf } from './photo-index.ts';
import {
  CHUNK_REVISIONS,
  REMOVALS,
  type Removal,
  type RemovalCause,
  SELECTION,
  SETTINGS,
  type Settings,
} from './schema.ts';
import { DraftRows, type Table } from './tables.ts';
import { View } from './view.ts';

/** Larger chunks open faster; smaller ones cost less to rewrite. */
export const PHOTOS_PER_CHUNK = 256;

export const fullMessage = (limit: number): string =>
  `A library holds at most ${counted(limit)}. Remove some to make room for more.`;

/** A photo on its way in. One from a backup may bring its key. */
export interface Arrival extends ImportedPhoto {
  key?: Uint8Array;
}

const NO_KEY = new Uint8Array();

/** A change in the making, which its own look-ups see. The mirror knows nothing of it until it is stored. */
export class Draft extends View {
  /** The revision that the library has once this is stored. */
  readonly revision: number;
  /** Further work for the backend. */
  readonly extras: Operation[] = [];
  /** New derived records, by kind. */
  readonly derived = new Map<string, Map<PhotoId, Uint8Array>>();
  /** The photos whose derived records no longer hold, each with the chunk that they lie under. */
  readonly outdated = new Map<PhotoId, number>();
  /** The roots that erased photos came from. */
  readonly erasedFrom = new Set<string>();
  /** The files of erased photos that the user did not want. */
  readonly erasedPaths = new Set<string>();
  readonly #tables = new Map<string, DraftRows<unknown>>();
  readonly #chunks = new Map<number, Map<PhotoId, Entry>>();
  readonly #newChunkOf = new Map<PhotoId, number>();
  readonly #indices = { byHash: new PhotoIndex(), byPath: new PhotoIndex() };
  #lastChunk: number;
  #growth = 0;

  constructor(mirror: Mirror, limit: number, revision: number) {
    super(mirror, limit);
    this.revision = revision;
    this.#lastChunk = Math.max(0, mirror.chunks.length - 1);
    for (const id of mirror.erased) if (!this.table(REMOVALS).has(id)) this.#mark(id, 'user');
    this.eraseForGood([...mirror.erased]);
  }

  override get size(): number {
    return super.size + this.#growth;
  }

  override table<Value>(table: Table<Value>): DraftRows<Value> {
    const rows = this.#tables.get(table.name) ?? new DraftRows<unknown>(this.mirror.table(table));
    this.#tables.set(table.name, rows);
    return rows as DraftRows<Value>;
  }

  override photo(id: PhotoId): Photo | undefined {
    return this.table(REMOVALS).has(id) ? undefined : this.stored(id);
  }

  override description(id: PhotoId): Uint8Array | undefined {
    const changed = this.#chunks.get(this.chunkOf(id) ?? -1);
    return changed ? changed.get(id)?.description : super.description(id);
  }

  chunkOf(id: PhotoId): number | undefined {
    return this.#newChunkOf.get(id) ?? this.mirror.chunkOf(id);
  }

  /** Leaves a photo that is stored already as it is. One that has only a tombstone regains its albums. */
  add(photos: Arrival[]): void {
    for (const { description, thumbnail, key = NO_KEY, ...photo } of photos) {
      if (this.stored(photo.id)) continue;
      this.#makeLive(photo.id);
      if (this.#sizeOf(this.#lastChunk) >= PHOTOS_PER_CHUNK) this.#lastChunk += 1;
      this.#chunk(this.#lastChunk).set(photo.id, { photo, description, key });
      this.#newChunkOf.set(photo.id, this.#lastChunk);
      this.#putThumbnail(photo.id, thumbnail);
      this.#note(photo);
    }
    // From its first photo on, a library keeps its rule, whatever the default of a later release.
    if (this.size > 0 && !this.table(SETTINGS).has('keySettings'))
      this.set('keySettings', this.settings.keySettings);
  }

  /** Changes the facts or locations of a live or removed photo. Its id stays. */
  amend(id: PhotoId, amended: (photo: Photo) => Photo): void {
    const before = this.stored(id);
    if (!before) return;
    const photo = { ...amended(before), id };
    if (JSON.stringify(photo) === JSON.stringify(before)) return;
    this.#entry(id).photo = photo;
    this.#note(photo);
  }

  /** Gives a photo another picture, and drops all that was derived from the old one. */
  redescribe(
    id: PhotoId,
    { description, thumbnail }: Pick<ImportedPhoto, 'description' | 'thumbnail'>,
  ): void {
    if (!this.stored(id)) return;
    Object.assign(this.#entry(id), { description, key: NO_KEY });
    this.#putThumbnail(id, thumbnail);
    if (!this.#newChunkOf.has(id)) this.outdated.set(id, this.chunkOf(id) as number);
  }

  /** A private photo is erased at once. That a photo is gone from the disk overrides no other cause. */
  remove(ids: Iterable<PhotoId>, cause: RemovalCause, along?: Removal['with']): void {
    const known = [...new Set(ids)].flatMap((id) => this.known(id) ?? []);
    for (const { id, removed } of known) {
      if (!removed) this.#growth -= 1;
      if (!removed || (cause !== 'gone' && removed !== cause && removed !== 'private'))
        this.#mark(id, cause, along);
    }
    if (cause === 'private') this.erase(known.map(({ id }) => id));
  }

  /** Brings back a removed photo, unless only its tombstone is left. */
  revive(id: PhotoId): void {
    if (this.stored(id) && !this.photo(id)) this.#makeLive(id);
  }

  /** Leaves only tombstones of these removed photos. One that went from the disk keeps its place in albums. */
  erase(ids: Iterable<PhotoId>): void {
    const removals = this.table(REMOVALS);
    const unwanted = new Set<PhotoId>();
    for (const id of ids) {
      const [removal, number] = [removals.get(id), this.chunkOf(id)];
      if (removal && removal.cause !== 'gone') unwanted.add(id);
      const entry = removal && number !== undefined && this.#chunk(number).get(id);
      if (!entry) continue;
      removals.set(id, { ...removal, hashes: hashesOf(entry.photo) });
      this.#chunk(number).delete(id);
      this.extras.push({ objectStore: 'thumbnails', delete: [number, id] });
      this.outdated.set(id, number);
      if (unwanted.has(id)) for (const path of pathsOf(entry.photo)) this.erasedPaths.add(path);
      for (const { root } of entry.photo.locations) this.erasedFrom.add(root);
    }
    if (unwanted.size > 0) forgetWorkOn(this, unwanted, this.erasedPaths);
  }

  /** On the user's word. A photo that went with its root does not return with it any more. */
  eraseForGood(ids: PhotoId[]): void {
    for (const id of ids) if (this.table(REMOVALS).get(id)?.with === 'root') this.#mark(id, 'user');
    this.erase(ids);
  }

  putDerived(kind: string, id: PhotoId, bytes: Uint8Array): void {
    if (this.stored(id)) this.derived.set(kind, (this.derived.get(kind) ?? new Map()).set(id, bytes));
  }

  set<Name extends keyof Settings>(name: Name, value: Settings[Name]): void {
    this.table(SETTINGS).set(name, value);
  }

  setLeftOut(folders: string[]): void {
    this.set('leftOut', [...new Set(folders)]);
  }

  setHandle(root: string, handle: RootHandle | undefined): void {
    this.extras.push(
      handle
        ? { objectStore: 'handles', put: root, value: handle }
        : { objectStore: 'handles', delete: root },
    );
  }

  /** Chooses every key anew, in filing order and under the draft's settings. */
  rekey(): void {
    const all = Array.from(this.mirror.chunks.keys()).flatMap((number) => [...this.#chunk(number).values()]);
    const live = all.filter(({ photo }) => this.photo(photo.id));
    const removed = all.filter(({ photo }) => !this.photo(photo.id));
    // In a catalogue of its own, so that the library's is untouched if the write fails.
    const scratch = new this.mirror.catalogue.module.Catalogue();
    try {
      this.#giveKeys([...live, ...removed], scratch);
    } finally {
      scratch.delete();
    }
    this.set('rearranged', this.revision);
  }

  /** Ends the draft. */
  operations(): Operation[] {
    const entries = [...this.#chunks.values()].flatMap((chunk) => [...chunk.values()]);
    this.#giveKeys(
      entries.filter(({ key }) => key === NO_KEY),
      this.mirror.catalogue,
    );
    const chunks = Array.from(this.#chunks, ([number, entries]): Operation => {
      this.table(CHUNK_REVISIONS).set(String(number), this.revision);
      const filed = toFiled([...entries.values()]);
      return {
        objectStore: 'chunks',
        put: number,
        value: { ...filed, number, photos: JSON.stringify(filed.photos) },
      };
    });
    const log = [...this.#tables].flatMap(([name, rows]) =>
      rows.operations(name, this.revision, this.erasedFrom.size > 0),
    );
    return [...chunks, ...log, ...this.extras];
  }

  protected override stored(id: PhotoId): Photo | undefined {
    const changed = this.#chunks.get(this.chunkOf(id) ?? -1);
    return changed ? changed.get(id)?.photo : this.mirror.stored(id);
  }

  protected override storedIds(): PhotoId[] {
    return [...super.storedIds().filter((id) => !this.#newChunkOf.has(id)), ...this.#newChunkOf.keys()];
  }

  protected override candidates(index: 'byHash' | 'byPath', key: string): PhotoId[] {
    return [...new Set([...super.candidates(index, key), ...this.#indices[index].candidates(key)])];
  }

  #chunk(number: number): Map<PhotoId, Entry> {
    const entries =
      this.#chunks.get(number) ??
      new Map(this.mirror.entries(number).map((entry) => [entry.photo.id, { ...entry }]));
    this.#chunks.set(number, entries);
    return entries;
  }

  /** Unlike `#chunk`, it does not have the chunk written again. */
  #sizeOf(number: number): number {
    return this.#chunks.get(number)?.size ?? this.mirror.chunks[number]?.length ?? 0;
  }

  #entry(id: PhotoId): Entry {
    return this.#chunk(this.chunkOf(id) as number).get(id) as Entry;
  }

  #makeLive(id: PhotoId): void {
    if (this.room === 0) throw new Error(fullMessage(this.limit));
    this.table(REMOVALS).delete(id);
    this.#growth += 1;
  }

  #mark(id: PhotoId, cause: RemovalCause, along?: Removal['with']): void {
    this.table(REMOVALS).set(id, { ...this.table(REMOVALS).get(id), cause, at: Date.now(), with: along });
    this.table(SELECTION).delete(id);
  }

  #note(photo: Photo): void {
    this.#indices.byHash.note(photo.id, hashesOf(photo));
    this.#indices.byPath.note(photo.id, pathsOf(photo));
  }

  #putThumbnail(id: PhotoId, thumbnail: Bytes): void {
    this.extras.push({ objectStore: 'thumbnails', put: [this.chunkOf(id) as number, id], value: thumbnail });
  }

  /** All at once, because each key depends on those chosen before it. */
  #giveKeys(entries: Entry[], after: Pick<Catalogue, 'chooseKeys'>): void {
    if (entries.length === 0) return;
    const descriptions = joinBytes(entries.map(({ description }) => description));
    const keys = after.chooseKeys(descriptions, this.settings.keySettings);
    for (const [index, entry] of entries.entries()) entry.key = recordAt(keys, index, entries.length);
  }
}
