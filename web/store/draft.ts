import { joinBytes } from '../base/bytes.ts';
import { Recent } from '../base/recent.ts';
import { counted } from '../base/wording.ts';
import type { Catalogue } from '../catalogue/catalogue.ts';
import { type Entry, recordAt, SEGMENT_SIZE, segmentOf, toEntries } from '../catalogue/entries.ts';
import type { DescribedPhoto, Photo, PhotoId } from '../catalogue/photo.ts';
import type { Operation, Part, RootHandle } from './backend.ts';
import { rootNameOf } from './locations.ts';
import { type Mirror, PARTS } from './mirror.ts';
import { forgetWorkOn } from './own-work.ts';
import { hashesOf, PhotoIndex, pathsOf } from './photo-index.ts';
import { REMOVALS, type Removal, type RemovalCause, SELECTION, SETTINGS, type Settings } from './schema.ts';
import { DraftRows, type Table } from './tables.ts';
import { type Placed, type Thumbnail, thumbnailKey, thumbnailPuts } from './thumbnails.ts';
import { type RootCount, View } from './view.ts';
import { corrected, FACT_TABLES } from './work/corrected.ts';

export const fullMessage = (limit: number): string =>
  `A library holds at most ${counted(limit)}. Remove some to make room for more.`;

/** A photo on its way in. One from a backup may bring its key. */
export interface Arrival extends DescribedPhoto {
  thumbnail: Thumbnail;
  key?: Uint8Array;
}

const NO_KEY = new Uint8Array();
const REMEMBERED_PHOTOS = 64;

/** Equal for equal facts, in whatever order. */
const textOf = (photo: Photo): string =>
  JSON.stringify(
    [photo, ...photo.locations].map((each) =>
      Object.entries(each)
        .filter(([name, value]) => value !== undefined && name !== 'locations')
        .sort(([a], [b]) => (a < b ? -1 : 1)),
    ),
  );

/** A change in the making, which its own look-ups see. The mirror knows nothing of it until it is stored. */
export class Draft extends View {
  /** The revision that the library has once this is stored. */
  readonly revision: number;
  /** Further work for the backend. */
  readonly extras: Operation[] = [];
  /** New derived records, by kind. */
  readonly derived = new Map<string, Map<PhotoId, Uint8Array | undefined>>();
  /** The photos whose pictures and derived records no longer hold. */
  readonly outdated: Placed[] = [];
  /** The names of the parts that it deletes. */
  readonly retired: string[] = [];
  /** The roots that erased photos came from. */
  readonly erasedFrom = new Set<string>();
  /** The files of erased photos that the user did not want. */
  readonly erasedPaths = new Set<string>();
  readonly #tables = new Map<string, DraftRows<unknown>>();
  /** By index. An erased photo has none. */
  readonly #entries = new Map<number, Entry | undefined>();
  /** What has been read of the others, so that a photo is one object for as long as it stays as it is. */
  readonly #read = new Recent<number, Photo>(REMEMBERED_PHOTOS);
  readonly #newIndices = new Map<PhotoId, number>();
  readonly #thumbnails = new Map<number, Placed & { thumbnail: Thumbnail }>();
  readonly #index = new PhotoIndex();
  readonly #firstNewIndex: number;
  #nextIndex: number;
  #growth = 0;

  constructor(mirror: Mirror, limit: number, revision: number) {
    super(mirror, limit);
    this.revision = revision;
    this.#firstNewIndex = mirror.catalogue.core.rowCount();
    this.#nextIndex = this.#firstNewIndex;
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

  override indexOf(id: PhotoId): number | undefined {
    const index = this.#newIndices.get(id) ?? this.mirror.catalogue.indexOf(id, true);
    return index !== undefined && this.#entries.has(index) && !this.#entries.get(index) ? undefined : index;
  }

  override description(id: PhotoId): Uint8Array | undefined {
    return this.#entries.get(this.indexOf(id) ?? -1)?.description ?? super.description(id);
  }

  override present(ids: Iterable<PhotoId>): PhotoId[] {
    const isAsStored = this.#entries.size === 0 && this.table(REMOVALS).changed.length === 0;
    return isAsStored ? super.present(ids) : [...new Set(ids)].filter((id) => this.isLive(id));
  }

  override *among(search: Parameters<View['among']>[0]): Generator<Photo> {
    const { catalogue } = this.mirror;
    const [found, touched] = [search(catalogue.core), this.#touched()];
    const indices = Uint32Array.from(touched.size > 0 ? new Set([...found, ...touched]) : found).sort();
    const changed = new Set(this.#entries.keys());
    const stored = catalogue.eachAt(indices.filter((index) => !changed.has(index)));
    for (const index of indices) {
      const read = changed.has(index) ? undefined : stored.next().value;
      const photo = this.#entries.has(index) ? this.#entries.get(index)?.photo : read;
      if (photo && !this.table(REMOVALS).has(photo.id)) yield photo;
    }
  }

  override rootCounts(): RootCount[] {
    const { catalogue } = this.mirror;
    const counts = new Map(super.rootCounts().map((count) => [`${count.id}/${count.name}`, count]));
    const tally = (photo: Photo | undefined, isLive: boolean, step: number) => {
      const roots = new Map(photo?.locations.map((it) => [`${it.root}/${rootNameOf(it)}`, it]));
      for (const [key, location] of roots) {
        const count = counts.get(key) ?? {
          id: location.root,
          name: rootNameOf(location),
          live: 0,
          stored: 0,
        };
        counts.set(key, { ...count, live: count.live + (isLive ? step : 0), stored: count.stored + step });
      }
    };
    for (const index of this.#touched()) {
      const [before] = index < this.#firstNewIndex ? catalogue.photosAt([index]) : [];
      const after = this.#entries.has(index) ? this.#entries.get(index)?.photo : before;
      tally(before, catalogue.core.isLive(index), -1);
      tally(after, after !== undefined && !this.table(REMOVALS).has(after.id), 1);
    }
    return [...counts.values()].filter(({ stored }) => stored > 0);
  }

  /** Of the stored photos whose rows in these tables have changed, and of the new ones that have a row. */
  indicesTouchedIn(tables: Table<unknown>[]): number[] {
    return tables.flatMap((table) => {
      const rows = this.table(table);
      const ids = [...rows.changed, ...(rows.size > 0 ? this.#newIndices.keys() : [])];
      return ids.flatMap((id) => (rows.has(id) || !this.#newIndices.has(id) ? (this.indexOf(id) ?? []) : []));
    });
  }

  /** Whether it can change more of a page than derived data does. */
  get changesPages(): boolean {
    const isChanged = ([name, rows]: [string, DraftRows<unknown>]) =>
      name !== SELECTION.name && rows.changed.length > 0;
    return this.#entries.size > 0 || [...this.#tables].some(isChanged);
  }

  /** Leaves a photo that is stored already as it is. One that has only a tombstone regains its albums. */
  add(photos: Arrival[]): void {
    for (const { description, thumbnail, key = NO_KEY, ...photo } of photos) {
      if (this.isStored(photo.id)) continue;
      this.#makeLive(photo.id);
      const index = this.#nextIndex++;
      this.#entries.set(index, { photo, description, key });
      this.#newIndices.set(photo.id, index);
      this.#thumbnails.set(index, { id: photo.id, index, thumbnail });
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
    if (textOf(photo) === textOf(before)) return;
    this.#entry(id).photo = photo;
    this.#note(photo);
  }

  /** Gives a photo another picture, and drops all that was derived from the old one. */
  redescribe(id: PhotoId, { description, thumbnail }: Pick<Arrival, 'description' | 'thumbnail'>): void {
    const index = this.indexOf(id);
    if (index === undefined) return;
    Object.assign(this.#entry(id), { description, key: NO_KEY });
    this.#thumbnails.set(index, { id, index, thumbnail });
    if (index < this.#firstNewIndex) this.outdated.push({ id, index });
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
    if (this.isStored(id) && !this.isLive(id)) this.#makeLive(id);
  }

  /** Leaves only tombstones of these removed photos. One that went from the disk keeps its place in albums. */
  erase(ids: Iterable<PhotoId>): void {
    const removals = this.table(REMOVALS);
    const unwanted = new Set<PhotoId>();
    for (const id of ids) {
      const [removal, index] = [removals.get(id), this.indexOf(id)];
      if (removal && removal.cause !== 'gone') unwanted.add(id);
      if (!removal || index === undefined) continue;
      const entry = this.#entry(id);
      removals.set(id, { ...removal, hashes: hashesOf(entry.photo) });
      this.#entries.set(index, undefined);
      this.#thumbnails.delete(index);
      this.extras.push({ objectStore: 'thumbnails', delete: thumbnailKey({ id, index }) });
      this.outdated.push({ id, index });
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
    if (this.isStored(id)) this.derived.set(kind, (this.derived.get(kind) ?? new Map()).set(id, bytes));
  }

  /** Has a record made again, of a kind that lies in blocks. */
  dropDerived(kind: string, id: PhotoId): void {
    const index = this.indexOf(id) ?? -1;
    if (index >= 0 && this.mirror.catalogue.core.states(kind, segmentOf(index))[index % SEGMENT_SIZE])
      this.derived.set(kind, (this.derived.get(kind) ?? new Map()).set(id, undefined));
  }

  putPart(part: Omit<Part, 'revision'>): void {
    const { name, segment } = part;
    const before = this.mirror.revisionOf(name, segment);
    if (before > 0) this.extras.push({ objectStore: 'log', delete: [before, name, segment] });
    const { revision } = this;
    this.extras.push({ objectStore: 'log', put: [revision, name, segment], value: { ...part, revision } });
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
    const { core, module } = this.mirror.catalogue;
    const indices = new Uint32Array([...core.live(), ...core.removed()]);
    this.#load(indices);
    // In a catalogue of its own, so that the library's is untouched if the write fails.
    const scratch = new module.Table();
    try {
      this.#giveKeys(
        Array.from(indices).flatMap((index) => this.#entries.get(index) ?? []),
        scratch,
      );
    } finally {
      scratch.delete();
    }
  }

  /** Ends the draft. */
  operations(): Operation[] {
    const { catalogue } = this.mirror;
    this.#load(this.indicesTouchedIn(FACT_TABLES));
    this.#giveKeys(
      [...this.#entries.values()].filter((entry): entry is Entry => entry?.key === NO_KEY),
      catalogue,
    );
    for (const [segment, bytes] of catalogue.edited(this.#entries, (photo) => corrected(photo, this)))
      this.putPart({ name: PARTS.photos, segment, bytes });
    const log = [...this.#tables].flatMap(([name, rows]) =>
      rows.operations(name, this.revision, this.erasedFrom.size > 0),
    );
    return [...log, ...this.extras, ...thumbnailPuts([...this.#thumbnails.values()])];
  }

  protected override stored(id: PhotoId): Photo | undefined {
    const index = this.indexOf(id);
    if (index === undefined) return undefined;
    const known = this.#entries.get(index)?.photo ?? this.#read.get(index);
    const photo = known ?? (this.mirror.catalogue.photosAt([index])[0] as Photo);
    if (!known) this.#read.set(index, photo);
    return photo;
  }

  protected override candidates(hashOrPath: string): PhotoId[] {
    return [...super.candidates(hashOrPath), ...this.#index.candidates(hashOrPath)];
  }

  /** The photos that it has changed, removed or brought back. */
  #touched(): Set<number> {
    const turned = this.mirror.catalogue.indicesOf(this.table(REMOVALS).changed, true);
    return new Set([...this.#entries.keys(), ...turned]);
  }

  /** Has these photos written again. */
  #load(indices: Iterable<number>): void {
    const unread = new Uint32Array(indices).filter((index) => !this.#entries.has(index));
    if (unread.length === 0) return;
    for (const [at, entry] of toEntries(this.mirror.catalogue.filedAt(unread)).entries())
      this.#entries.set(unread[at] as number, entry);
  }

  #entry(id: PhotoId): Entry {
    const index = this.indexOf(id) as number;
    this.#load([index]);
    return this.#entries.get(index) as Entry;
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
    this.#index.note(photo.id, [...hashesOf(photo), ...pathsOf(photo)]);
  }

  /** All at once, because each key depends on those chosen before it. */
  #giveKeys(entries: Entry[], after: Pick<Catalogue, 'chooseKeys'>): void {
    if (entries.length === 0) return;
    const descriptions = joinBytes(entries.map(({ description }) => description));
    const keys = after.chooseKeys(descriptions, this.settings.keySettings);
    for (const [index, entry] of entries.entries()) entry.key = recordAt(keys, index, entries.length);
  }
}
