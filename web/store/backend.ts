// What the library needs of a place to keep things. docs/formats.md describes the records.
import type { PhotoId } from '../catalogue/photo.ts';

export type Bytes = Uint8Array<ArrayBuffer>;

export type RootHandle = FileSystemDirectoryHandle | FileSystemFileHandle;

/** A run of photos in filing order. A record for each photo would take seconds to read. */
export interface Chunk {
  number: number;
  /** `Photo[]` as JSON, which parses faster than a structured clone. */
  photos: string;
  descriptions: Bytes;
  keys: Bytes;
}

/** What one write did to one table. */
export interface LogRecord {
  revision: number;
  table: string;
  /** Whether it stands for all of the table's records before it. */
  isWhole: boolean;
  /** `[key, value][]` as JSON, with null for a deleted row. */
  rows: string;
}

/** One kind of derived records for the photos of one chunk. */
export interface Block {
  ids: PhotoId[];
  /** The revision that wrote each. */
  revisions: number[];
  sizes: number[];
  bytes: Bytes;
}

/** A chunk's number comes before an id so that an import writes at the end, however large the store is. */
export interface ObjectStores {
  /** `tidy` is absent while chunks still hold photos whose thumbnails were deleted on a full disk. */
  head: { key: 'revision' | 'tidy'; value: number };
  log: { key: [revision: number, table: string]; value: LogRecord };
  chunks: { key: number; value: Chunk };
  thumbnails: { key: [chunk: number, id: PhotoId]; value: Bytes };
  handles: { key: string; value: RootHandle };
  blocks: { key: [kind: string, chunk: number]; value: Block };
  pictures: { key: [kind: string, chunk: number, id: PhotoId]; value: Bytes };
}

export type ObjectStoreName = keyof ObjectStores;
export type Key = number | string | (number | string)[];

/** The keys from `from` up to, but without, `to`. */
export interface Span {
  from: Key;
  to: Key;
}

/** All the keys that start with these parts. */
export const startingWith = (...parts: (number | string)[]): Span => ({
  from: parts,
  to: [...parts, '\uffff'],
});

export type Operation = {
  [Name in ObjectStoreName]:
    | { objectStore: Name; put: ObjectStores[Name]['key']; value: ObjectStores[Name]['value'] }
    | { objectStore: Name; delete: ObjectStores[Name]['key'] }
    | { objectStore: Name; clear: Span };
}[ObjectStoreName];

/** Lists come in the order of their keys. */
export interface Reader {
  get<Name extends ObjectStoreName>(
    objectStore: Name,
    key: ObjectStores[Name]['key'],
  ): Promise<ObjectStores[Name]['value'] | undefined>;
  values<Name extends ObjectStoreName>(
    objectStore: Name,
    span?: Span,
  ): Promise<ObjectStores[Name]['value'][]>;
  keys<Name extends ObjectStoreName>(objectStore: Name, span?: Span): Promise<ObjectStores[Name]['key'][]>;
}

export interface Head {
  revision: number;
  isTidy: boolean;
}

export async function readHead(reader: Reader): Promise<Head> {
  const [revision = 0, tidy] = await Promise.all([
    reader.get('head', 'revision'),
    reader.get('head', 'tidy'),
  ]);
  return { revision, isTidy: revision === 0 || tidy !== undefined };
}

export const isSameHead = (a: Head, b: Head): boolean => a.revision === b.revision && a.isTidy === b.isTidy;

export interface Connection {
  /** Sees one moment of these object stores, and waits only for writes to them. `look` may await only the reader. */
  read<Result>(objectStores: ObjectStoreName[], look: (reader: Reader) => Promise<Result>): Promise<Result>;
  /** Does all of it or none. Resolves to false if the head is no longer the expected one. */
  commit(operations: Operation[], expected: Head, durability: IDBTransactionDurability): Promise<boolean>;
}

export interface Backend {
  /** `onClose` hears if the library is erased by any tab, upgraded by a later release or closed by the browser. */
  connect(onClose: (wasErased: boolean) => void): Promise<Connection>;
  /** Unlike emptying the object stores, this works on a full disk and gives the space back. */
  erase(): Promise<void>;
}
