import loadCore, { type MainModule, type Navigator, type Table } from '#wasm/catalogue';
import { Albums } from './albums.ts';
import { type Entry, SEGMENT_SIZE, segmentOf, toEntries, toFiled } from './entries.ts';
import { type FiledPhotos, folderOf, type KeySettings, type Photo, type PhotoId } from './photo.ts';
import { albumLabel } from './query.ts';
import { photosIn, recordsOf, textsIn } from './records.ts';

type Size = ReturnType<MainModule['fitWithin']>;
type Indices = Uint32Array<ArrayBuffer>;

/** Whoever walks the whole library holds this many photos at a time. */
const PHOTOS_PER_BATCH = 1000;

const encoder = new TextEncoder();

/**
 * The core's photo table, by ids and typed records. It keeps nothing of a photo itself, so each look-up gives
 * new objects. A photo's index never changes, and a removed photo keeps it.
 */
export class Catalogue {
  readonly core: Table;
  readonly albums = new Albums((id, photos) => {
    const indices = this.indicesOf(photos, true);
    this.core.setList(albumLabel(id), indices);
    return indices.length;
  });
  /** The subjects that the user took off each photo. The core has only those that are left. */
  takenOff: () => Iterable<[PhotoId, string[]]> = () => [];
  private hasLeftOut = false;
  private readonly pages: Navigator;

  /** Outside a browser, pass the module's bytes as `wasmBinary`. */
  static async create(options?: { wasmBinary: Uint8Array }): Promise<Catalogue> {
    return new Catalogue(await loadCore(options));
  }

  constructor(
    readonly module: MainModule,
    shortlistSize = module.shortlistSize,
  ) {
    this.core = new module.Table();
    this.pages = new module.Navigator(this.core, shortlistSize);
  }

  /** Albums catch up here, once, and not for each of the segments in which a library arrives. */
  get navigator(): Navigator {
    this.albums.catchUp();
    return this.pages;
  }

  /** Of live photos. */
  get size(): number {
    return this.core.size();
  }

  /** Rises with every change. */
  get revision(): number {
    return this.core.revision() + this.albums.revision;
  }

  get defaultKeySettings(): KeySettings {
    return this.module.defaultKeySettings();
  }

  get keyRules(): string[] {
    return this.module.keyRules();
  }

  get descriptionBytes(): number {
    return this.module.descriptionBytes;
  }

  get keyBytes(): number {
    return this.module.keyBytes;
  }

  /** Whether a file or folder is that folder, or lies under it. */
  isInFolder(path: string, folder: string): boolean {
    return this.module.liesIn(path, folder);
  }

  /** The size at which a picture's long side is at most `side`. */
  fitWithin({ width, height }: Size, side: number): Size {
    return this.module.fitWithin(width, height, side);
  }

  indexOf(id: PhotoId, withRemoved = false): number | undefined {
    const index = this.core.indexOf(id);
    return index >= 0 && (withRemoved || this.core.isLive(index)) ? index : undefined;
  }

  /** Of those photos that are here. */
  indicesOf(ids: Iterable<PhotoId>, withRemoved = false): Indices {
    return this.core.indicesOf(encoder.encode([...ids].join('\n')), withRemoved);
  }

  idsAt(indices: Iterable<number>): PhotoId[] {
    return textsIn(this.core.ids(new Uint32Array(indices)));
  }

  /** As their files describe them. */
  photosAt(indices: Iterable<number>): Photo[] {
    return photosIn(this.core.records(new Uint32Array(indices)), false);
  }

  /** The same as the user knows them: corrected, and without their copies in left-out folders. */
  shownAt(indices: Iterable<number>): Photo[] {
    return photosIn(this.core.records(new Uint32Array(indices)), true).map((photo) => {
      if (!this.hasLeftOut || photo.locations.length < 2) return photo;
      const locations = photo.locations.filter(
        ({ path }) => !this.core.isLeftOut(this.core.labelNamed(`folder:${folderOf(path)}`)),
      );
      return locations.length > 0 ? { ...photo, locations } : photo;
    });
  }

  *eachAt(indices: Uint32Array): Generator<Photo> {
    for (let at = 0; at < indices.length; at += PHOTOS_PER_BATCH)
      yield* this.photosAt(indices.subarray(at, at + PHOTOS_PER_BATCH));
  }

  get(id: PhotoId): Photo | undefined {
    return this.photosAt(this.indicesOf([id]))[0];
  }

  /** The live photos in filing order. It reads each, so it is for a job that needs them all. */
  all(): Photo[] {
    return [...this.eachAt(this.core.live())];
  }

  filedAt(indices: Indices): FiledPhotos {
    const { core } = this;
    return {
      photos: [...this.eachAt(indices)],
      descriptions: core.descriptions(indices),
      keys: core.keys(indices),
    };
  }

  /** These photos in the order given, or all in filing order. */
  filed(ids?: Iterable<PhotoId>): FiledPhotos {
    return this.filedAt(ids ? this.indicesOf(ids) : this.core.live());
  }

  /** Of nested labels, the innermost. Those that the user took off are not among them. */
  labelsOf(id: PhotoId, family: string): { label: string; membership: number }[] {
    return Array.from(this.indicesOf([id]))
      .flatMap((index) => this.navigator.labels(index))
      .filter((each) => each.family === family)
      .map(({ label, membership }) => ({ label, membership }));
  }

  /** The keys that these photos get if they are added next, in this order. Changes nothing. */
  chooseKeys(descriptions: Uint8Array<ArrayBuffer>, settings: KeySettings): Uint8Array<ArrayBuffer> {
    return this.core.chooseKeys(descriptions, settings);
  }

  /** The segments as they are with these entries at their indices, or none where one is undefined. Changes nothing. */
  *edited(
    entries: Iterable<[number, Entry | undefined]>,
    corrected?: (photo: Photo) => Photo,
  ): Generator<[segment: number, Uint8Array<ArrayBuffer>]> {
    const bySegment = new Map<number, { slots: number[]; filled: Entry[]; emptied: number[] }>();
    for (const [index, entry] of entries) {
      const segment = segmentOf(index);
      const edit = bySegment.get(segment) ?? { slots: [], filled: [], emptied: [] };
      bySegment.set(segment, edit);
      (entry ? edit.slots : edit.emptied).push(index % SEGMENT_SIZE);
      if (entry) edit.filled.push(entry);
    }
    for (const [segment, { slots, filled, emptied }] of bySegment) {
      const { photos, descriptions, keys } = toFiled(filled);
      const [into, out] = [new Uint32Array(slots), new Uint32Array(emptied)];
      yield [segment, this.core.edited(segment, into, recordsOf(photos, corrected), descriptions, keys, out)];
    }
  }

  /** Returns the photos that have another picture than before. */
  setSegment(segment: number, bytes: Uint8Array<ArrayBuffer>): PhotoId[] {
    this.albums.photosCame();
    return this.idsAt(this.core.setSegment(segment, bytes));
  }

  /** For photos that are not stored, such as a site's. None of them may be here already. */
  add(filed: FiledPhotos): void {
    const first = this.core.rowCount();
    for (const [segment, bytes] of this.edited(toEntries(filed).map((entry, at) => [first + at, entry])))
      this.setSegment(segment, bytes);
  }

  /** Hides from every page the photos that lie only in or under these folders. */
  setLeftOut(folders: string[]): void {
    this.core.leaveOut(folders);
    this.hasLeftOut = folders.length > 0;
  }

  clear(): void {
    this.core.clear();
    this.albums.photosWent();
  }
}
