import pLimit from 'p-limit';
import {
  type Backend,
  type Connection,
  isSameHead,
  type Key,
  type Reader,
  readHead,
  type Shelf,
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
const BULKY: Shelf[] = ['thumbnails', 'chunks', 'pictures'];

/** A function stands for a value that is stowed. */
const fetched = (kept: unknown): unknown => (typeof kept === 'function' ? kept() : kept);

/** Keeps a library for as long as the process lives: for the command, and where a browser gives no storage. */
export function memoryBackend(stow?: Stow): Backend {
  /** By their keys as JSON. */
  const shelves = new Map<Shelf, Map<string, unknown>>();
  const listeners: ((wasErased: boolean) => void)[] = [];
  const inTurn = pLimit(1);

  const recordsOf = (shelf: Shelf) => {
    const records = shelves.get(shelf) ?? new Map<string, unknown>();
    shelves.set(shelf, records);
    return records;
  };
  const within = (shelf: Shelf, span?: Span) =>
    Array.from(recordsOf(shelf), ([key, kept]) => ({ key: JSON.parse(key) as Key, kept }))
      .filter(({ key }) => !span || (compare(key, span.from) >= 0 && compare(key, span.to) < 0))
      .sort((a, b) => compare(a.key, b.key));

  const reader = {
    // A copy, since pictures are handed on to the page.
    get: async (shelf, key) => {
      const kept = recordsOf(shelf).get(JSON.stringify(key));
      return typeof kept === 'function' ? kept() : structuredClone(kept);
    },
    values: async (shelf, span) => within(shelf, span).map(({ kept }) => fetched(kept)),
    keys: async (shelf, span) => within(shelf, span).map(({ key }) => key),
  } as Reader;

  const connection: Connection = {
    read: (_shelves, look) => inTurn(() => look(reader)),
    commit: (operations, expected) =>
      inTurn(async () => {
        if (!isSameHead(await readHead(reader), expected)) return false;
        for (const operation of operations) {
          const records = recordsOf(operation.shelf);
          if ('put' in operation) {
            const { shelf, put, value } = operation;
            const stowed = BULKY.includes(shelf) ? stow?.(value) : undefined;
            // A thumbnail may be a view of bytes that are soon released.
            records.set(
              JSON.stringify(put),
              stowed ?? (shelf === 'thumbnails' ? new Uint8Array(value) : value),
            );
          } else if ('delete' in operation) records.delete(JSON.stringify(operation.delete));
          else
            for (const { key } of within(operation.shelf, operation.clear))
              records.delete(JSON.stringify(key));
        }
        return true;
      }),
  };

  return {
    async connect(onClose) {
      listeners.push(onClose);
      return connection;
    },
    erase: () =>
      inTurn(() => {
        shelves.clear();
        for (const listener of listeners.splice(0)) listener(true);
      }),
  };
}
