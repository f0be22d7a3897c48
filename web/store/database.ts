// The stored format, which docs/formats.md describes. Every later release must open it.
import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB } from 'idb';
import type { KeySettings, PhotoId } from '../catalogue/photo.ts';

export const FORMAT_VERSION = 1;

export interface Album {
  name: string;
  photos: PhotoId[];
}

/** All that the library keeps besides its photos. Each field is a record of its own. */
export interface State {
  keySettings: KeySettings;
  leftOut: string[];
  albums: Album[];
  selection: PhotoId[];
  /** A removal that may still be undone, and so has yet to give up its thumbnails and folder handles. */
  removal: { id: string; chunks: number[]; roots: string[] } | undefined;
  /** The last revision after which other tabs must read every chunk anew. */
  rearranged: number;
}

/** A run of photos in filing order. A record for each photo would take seconds to read. */
export interface Chunk {
  number: number;
  revision: number;
  /** `Photo[]` as JSON, which parses faster than a structured clone. */
  photos: string;
  descriptions: Uint8Array<ArrayBuffer>;
  keys: Uint8Array<ArrayBuffer>;
}

export interface StateRecord {
  name: keyof State;
  revision: number;
  value: State[keyof State];
}

export type RootHandle = FileSystemDirectoryHandle | FileSystemFileHandle;

interface Schema extends DBSchema {
  chunks: { key: number; value: Chunk; indexes: { revision: number } };
  state: { key: string; value: StateRecord; indexes: { revision: number } };
  /** The chunk's number comes first so that an import writes at the end, however large the store is. */
  thumbnails: { key: [number, PhotoId]; value: Uint8Array<ArrayBuffer> };
  handles: { key: string; value: RootHandle };
}

export const STORES = ['chunks', 'state', 'thumbnails', 'handles'] as const;

export type Database = IDBPDatabase<Schema>;
export type Transaction<Mode extends IDBTransactionMode> = IDBPTransaction<Schema, typeof STORES, Mode>;

export const thumbnailsOf = (chunk: number): IDBKeyRange => IDBKeyRange.bound([chunk], [chunk + 1]);

/** Deployments on one origin differ by their path. */
export const databaseName = (address: string): string => `huetrail ${new URL('.', address).pathname}`;

/** A tab holds this Web Lock for as long as it offers to undo a removal. */
export const undoLock = (database: string): string => `${database} undo`;

/** `onClose` is called if the database is erased by any tab, upgraded by a later release or closed by the browser. */
export function openDatabase(name: string, onClose = (_erased: boolean) => {}): Promise<Database> {
  return openDB<Schema>(name, FORMAT_VERSION, {
    upgrade(database) {
      database.createObjectStore('chunks', { keyPath: 'number' }).createIndex('revision', 'revision');
      database.createObjectStore('state', { keyPath: 'name' }).createIndex('revision', 'revision');
      database.createObjectStore('thumbnails');
      database.createObjectStore('handles');
    },
    blocking(_current, wanted, event) {
      (event.target as IDBDatabase).close();
      onClose(wanted === null);
    },
    terminated: () => onClose(false),
  });
}
