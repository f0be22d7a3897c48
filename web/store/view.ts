import { noStackChoices } from '../catalogue/likeness.ts';
import type { Photo, PhotoId } from '../catalogue/photo.ts';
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

const standingOf = ({ photo, removed }: Known): number => (photo ? 1 : 0) + (removed ? 0 : 1);

/** Looks things up in the library. */
export class View {
  protected readonly mirror: Mirror;
  readonly limit: number;

  constructor(mirror: Mirror, limit: number) {
    this.mirror = mirror;
    this.limit = limit;
  }

  /** Of live photos. */
  get size(): number {
    return this.mirror.catalogue.size;
  }

  /** How many more photos fit. */
  get room(): number {
    return Math.max(0, this.limit - this.size);
  }

  get leftOut(): string[] {
    return this.settings.leftOut;
  }

  get settings(): Omit<Settings, 'unswept'> & Partial<Settings> {
    return {
      keySettings: this.mirror.catalogue.defaultKeySettings,
      leftOut: [],
      stackChoices: noStackChoices,
      rearranged: 0,
      isScreened: false,
      withdrawn: 0,
      ...Object.fromEntries(this.table(SETTINGS).entries()),
    };
  }

  table<Value>(table: Table<Value>): Rows<Value> {
    return this.mirror.table(table).rows;
  }

  isInFolder(path: string, folder: string): boolean {
    return this.mirror.catalogue.isInFolder(path, folder);
  }

  /** A live photo. */
  photo(id: PhotoId): Photo | undefined {
    return this.mirror.catalogue.get(id);
  }

  /** Of a live or removed photo. */
  description(id: PhotoId): Uint8Array | undefined {
    const { catalogue, removed } = this.mirror;
    return catalogue.get(id) ? catalogue.filed([id]).descriptions : removed.get(id)?.description;
  }

  /** Those of the ids that are of live photos, each once. */
  present(ids: Iterable<PhotoId>): PhotoId[] {
    return [...new Set(ids)].filter((id) => this.photo(id));
  }

  /** The live photos, in filing order. */
  all(): Photo[] {
    return this.storedIds().flatMap((id) => this.photo(id) ?? []);
  }

  /** The stacks of near copies among the stored photos, each with its keeper first. */
  nearCopies(): PhotoId[][] {
    const { catalogue } = this.mirror;
    return catalogue.ranker
      .stacks()
      .filter(({ isBurst }) => !isBurst)
      .map(({ members }) => Array.from(members, (index) => catalogue.at(index).id));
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

  /** By its id, the current hash of one of its files or the hash of its picture data. A live photo comes first. */
  find(hash: string): Known | undefined {
    const others = this.candidates('byHash', hash).filter((id) => {
      const photo = this.stored(id);
      return (photo ? hashesOf(photo) : this.table(REMOVALS).get(id)?.hashes)?.includes(hash);
    });
    const matches = [hash, ...others].flatMap((id) => this.known(id) ?? []);
    return matches.sort((a, b) => standingOf(b) - standingOf(a))[0];
  }

  /** The live and removed photos that have a location with this path. */
  atPath(path: string): Known[] {
    return this.candidates('byPath', path)
      .flatMap((id) => this.known(id) ?? [])
      .filter(({ photo }) => photo && pathsOf(photo).includes(path));
  }

  /** A live or removed photo. */
  protected stored(id: PhotoId): Photo | undefined {
    return this.mirror.erased.has(id) ? undefined : this.mirror.stored(id);
  }

  protected storedIds(): PhotoId[] {
    return this.mirror.chunks.flat();
  }

  protected candidates(index: 'byHash' | 'byPath', key: string): PhotoId[] {
    return this.mirror[index].candidates(key);
  }
}
