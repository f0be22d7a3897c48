import { noStackChoices } from '../catalogue/likeness.ts';
import type { Location, Photo, PhotoId } from '../catalogue/photo.ts';
import { searchedAs } from '../catalogue/records.ts';
import { foldersAbove, rootNameOf } from './locations.ts';
import type { Mirror } from './mirror.ts';
import { hashesOf, pathsOf } from './photo-index.ts';
import { REMOVALS, type RemovalCause, SETTINGS, type Settings } from './schema.ts';
import type { Rows, Table } from './tables.ts';

/** A photo that the library has, or once had. */
export interface Known {
  id: PhotoId;
  /** Absent where only a tombstone is left. */
  photo?: Photo;
  /** Absent for a live photo. */
  removed?: RemovalCause;
}

/** How many photos have a file in one root, without and with the removed ones. */
export interface RootCount {
  id: string;
  name: string;
  live: number;
  stored: number;
}

type Core = Mirror['catalogue']['core'];

const standingOf = ({ photo, removed }: Known): number => (photo ? 1 : 0) + (removed ? 0 : 1);

/** Looks things up in the library. Two look-ups of a photo give equal objects, not the same one. */
export class View {
  constructor(
    protected readonly mirror: Mirror,
    readonly limit: number,
  ) {}

  /** Of live photos. */
  get size(): number {
    return this.mirror.catalogue.size;
  }

  get turnover(): number {
    return this.mirror.turnover;
  }

  /** How many more photos fit. */
  get room(): number {
    return Math.max(0, this.limit - this.size);
  }

  get leftOut(): string[] {
    return this.settings.leftOut;
  }

  get settings(): Settings {
    return {
      keySettings: this.mirror.catalogue.defaultKeySettings,
      leftOut: [],
      stackChoices: noStackChoices,
      isScreened: false,
      withdrawn: 0,
      ...Object.fromEntries(this.table(SETTINGS).entries()),
    };
  }

  table<Value>(table: Table<Value>): Rows<Value> {
    return this.mirror.table(table).rows;
  }

  isInFolder(path: string, folder: string): boolean {
    return path.startsWith(folder) && this.mirror.catalogue.isInFolder(path, folder);
  }

  /** Of a live or removed photo. */
  indexOf(id: PhotoId): number | undefined {
    return this.mirror.erased.has(id) ? undefined : this.mirror.catalogue.indexOf(id, true);
  }

  isStored(id: PhotoId): boolean {
    return this.indexOf(id) !== undefined;
  }

  isLive(id: PhotoId): boolean {
    return !this.table(REMOVALS).has(id) && this.isStored(id);
  }

  /** A live photo. */
  photo(id: PhotoId): Photo | undefined {
    return this.table(REMOVALS).has(id) ? undefined : this.stored(id);
  }

  /** Of a live or removed photo. */
  description(id: PhotoId): Uint8Array | undefined {
    const index = this.indexOf(id);
    return index === undefined ? undefined : this.mirror.catalogue.core.descriptions(Uint32Array.of(index));
  }

  /** Those of the ids that are of live photos, each once. */
  present(ids: Iterable<PhotoId>): PhotoId[] {
    const { catalogue } = this.mirror;
    const distinct = [...new Set(ids)];
    const indices = catalogue.indicesOf(distinct);
    return indices.length === distinct.length ? distinct : catalogue.idsAt(indices);
  }

  /**
   * The live photos that the core's search finds, in filing order. A draft adds all those that it has changed,
   * so the caller checks what it gets.
   */
  among(search: (core: Core) => Uint32Array): Iterable<Photo> {
    const { catalogue } = this.mirror;
    return catalogue.eachAt(search(catalogue.core));
  }

  /** The same for those with a file in or under these folders. "" is that of the loose files. */
  inFolders(folders: string[]): Iterable<Photo> {
    return this.among((core) => core.havingAny(folders.map((folder) => `folder:${searchedAs(folder)}`)));
  }

  /** Every live photo. It reads each, so it is for a job that needs them all. */
  each(): Iterable<Photo> {
    return this.among((core) => core.live());
  }

  all(): Photo[] {
    return [...this.each()];
  }

  /** Every folder with a stored live photo in or below it. */
  folders(): Set<string> {
    const { core } = this.mirror.catalogue;
    const folders = core.valuesIn('folder').filter(Boolean);
    // A name that is not UTF-8 is only like itself in the core.
    const odd = [...this.inFolders(folders.filter((folder) => folder.includes('\ufffd')))];
    return new Set([
      ...folders.filter((folder) => !folder.includes('\ufffd')),
      ...foldersAbove(odd.flatMap(pathsOf)),
    ]);
  }

  /** In the order of their first photos. The loose files are the root with no name. */
  rootCounts(): RootCount[] {
    const { catalogue } = this.mirror;
    return catalogue.core.rootCounts().map(({ photo, file, live, stored }) => {
      const location = catalogue.photosAt([photo])[0]?.locations[file] as Location;
      return { id: location.root, name: rootNameOf(location), live, stored };
    });
  }

  /** The stacks of near copies among the stored photos, each with its keeper first. */
  nearCopies(withLeftOut = false): PhotoId[][] {
    const { catalogue } = this.mirror;
    return catalogue.core
      .stacks(withLeftOut)
      .filter(({ isBurst }) => !isBurst)
      .map(({ members }) => catalogue.idsAt(members));
  }

  /** Those that can still be brought back. */
  removedPhotos(): Photo[] {
    return Array.from(this.table(REMOVALS).entries()).flatMap(([id]) => this.stored(id) ?? []);
  }

  known(id: PhotoId): Known | undefined {
    const photo = this.stored(id);
    const removed = this.mirror.erased.has(id) && !photo ? 'user' : undefined;
    const cause = this.table(REMOVALS).get(id)?.cause ?? removed;
    return photo || cause ? { id, photo, removed: cause } : undefined;
  }

  /** By their ids, the current hash of one of their files or the hash of their picture data. Live photos come first. */
  findAll(hash: string): Known[] {
    const has = ({ id, photo }: Known) =>
      id === hash || (photo ? hashesOf(photo) : this.table(REMOVALS).get(id)?.hashes)?.includes(hash);
    return [...new Set([hash, ...this.candidates(hash)])]
      .flatMap((id) => this.known(id) ?? [])
      .filter(has)
      .sort((a, b) => standingOf(b) - standingOf(a));
  }

  find(hash: string): Known | undefined {
    return this.findAll(hash)[0];
  }

  /** The live and removed photos that have a location with this path. */
  atPath(path: string): Known[] {
    return [...new Set(this.candidates(path))]
      .flatMap((id) => this.known(id) ?? [])
      .filter(({ photo }) => photo && pathsOf(photo).includes(path));
  }

  /** A live or removed photo. */
  protected stored(id: PhotoId): Photo | undefined {
    const index = this.indexOf(id);
    return index === undefined ? undefined : this.mirror.catalogue.photosAt([index])[0];
  }

  protected candidates(hashOrPath: string): PhotoId[] {
    const { catalogue, tombstones } = this.mirror;
    const indices = catalogue.core.candidates(searchedAs(hashOrPath));
    return [...(indices.length > 0 ? catalogue.idsAt(indices) : []), ...tombstones.candidates(hashOrPath)];
  }
}
