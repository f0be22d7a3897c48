import pLimit from 'p-limit';
import {
  type Backend,
  type Connection,
  isSameHead,
  type Key,
  type ObjectStoreName,
  type Reader,
  readHead,
  type Span,
} from './backend.ts';

/** As IndexedDB orders them: numbers before strings, and a list before those that it begins. */
function compare(a: Key, b: Key): number {
  const [left, right] = [[a].flat(), [b].flat()];
  for (const [index, part] of left.entries()) {
    const other = right[index];
    if (other === undefined) return 1;
    if (typeof part !== typeof other) return typeof part === 'number' ? -1 : 1;
    if (part !== other) return part < other ? -1 : 1;
  }
  return left.length - right.length;
}

/** Puts a value elsewhere than in memory, if it can, and gives the way to fetch a copy. */
export type Stow = (value: unknown) => (() => unknown) | undefined;

/** What is large and seldom read. */
const BULKY: ObjectStoreName[] = ['thumbnails', 'log', 'blocks', 'pictures'];

/** A function stands for a value that is stowed. The reader gets a copy, which it may hand on or release. */
const fetched = (kept: unknown): unknown => (typeof kept === 'function' ? kept() : structuredClone(kept));

/** Keeps a library for as long as the process lives: for the command, and where a browser gives no storage. */
export function memoryBackend(stow?: Stow): Backend {
  /** By their keys as JSON. */
  const objectStores = new Map<ObjectStoreName, Map<string, unknown>>();
  const listeners: ((wasErased: boolean) => void)[] = [];
  const inTurn = pLimit(1);

  const recordsOf = (objectStore: ObjectStoreName) => {
    const records = objectStores.get(objectStore) ?? new Map<string, unknown>();
    objectStores.set(objectStore, records);
    return records;
  };
  const within = (objectStore: ObjectStoreName, span?: Span) =>
    Array.from(recordsOf(objectStore), ([key, kept]) => ({ key: JSON.parse(key) as Key, kept }))
      .filter(({ key }) => !span || (compare(key, span.from) >= 0 && compare(key, span.to) < 0))
      .sort((a, b) => compare(a.key, b.key));

  const reader = {
    get: async (objectStore, key) => fetched(recordsOf(objectStore).get(JSON.stringify(key))),
    values: async (objectStore, span) => within(objectStore, span).map(({ kept }) => fetched(kept)),
    keys: async (objectStore, span) => within(objectStore, span).map(({ key }) => key),
  } as Reader;

  const connection: Connection = {
    read: (_objectStores, look) => inTurn(() => look(reader)),
    commit: (operations, expected) =>
      inTurn(async () => {
        if (!isSameHead(await readHead(reader), expected)) return false;
        for (const operation of operations) {
          const records = recordsOf(operation.objectStore);
          if ('put' in operation) {
            const { objectStore, put, value } = operation;
            const stowed = BULKY.includes(objectStore) ? stow?.(value) : undefined;
            // A thumbnail may be a view of bytes that are soon released.
            records.set(
              JSON.stringify(put),
              stowed ?? (value instanceof Uint8Array ? new Uint8Array(value) : value),
            );
          } else if ('delete' in operation) records.delete(JSON.stringify(operation.delete));
          else
            for (const { key } of within(operation.objectStore, operation.clear))
              records.delete(JSON.stringify(key));
        }
        return true;
      }),
  };

  return {
    keepsFiles: false,
    async connect(onClose) {
      listeners.push(onClose);
      return connection;
    },
    erase: () =>
      inTurn(() => {
        objectStores.clear();
        for (const listener of listeners.splice(0)) listener(true);
      }),
  };
}
