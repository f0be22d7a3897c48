// Keyed rows, stored as a log of changes: a write costs only its own rows, and so does another tab's look.
import type { GenericSchema } from 'valibot';
import type { Operation, TableRecord } from './backend.ts';

/** A table's log is rewritten as one record once it is this much longer than that would be. */
const SPARE_RECORDS = 200;
const ROWS_PER_SPARE_RECORD = 100;
const SPARE_CHARACTERS = 1 << 18;

export interface Table<Value> {
  name: string;
  /** Checks the rows that come from a backup. */
  schema: GenericSchema<unknown, Value>;
}

/** A value is anything that JSON can hold, but null. It is replaced, never changed in place. */
export const defineTable = <Value>(name: string, schema: GenericSchema<unknown, Value>): Table<Value> => ({
  name,
  schema,
});

export interface Rows<Value> {
  readonly size: number;
  get(key: string): Value | undefined;
  has(key: string): boolean;
  /** In the order of their first writing. */
  entries(): Iterable<[string, Value]>;
}

const rowsIn = <Value>({ rows }: TableRecord): [string, Value | null][] => JSON.parse(rows);

/** A table as it is stored. Nothing is parsed until someone asks for its rows. */
export class StoredRows<Value = unknown> {
  #rows = new Map<string, Value>();
  #unparsed: TableRecord[] = [];
  /** Of the records that the log holds. */
  revisions: number[] = [];
  characters = 0;
  wholeCharacters = 0;

  get rows(): ReadonlyMap<string, Value> {
    this.parse();
    return this.#rows;
  }

  absorb(record: TableRecord): void {
    if (record.isWhole) {
      this.revisions = [];
      this.characters = 0;
      this.wholeCharacters = record.rows.length;
      this.#unparsed = [];
    }
    this.revisions.push(record.revision);
    this.characters += record.rows.length;
    this.#unparsed.push(record);
  }

  /** Returns the keys whose rows may have changed since the last parse. */
  parse(): string[] {
    const changed: string[] = [];
    for (const record of this.#unparsed.splice(0)) {
      const before = this.#rows;
      if (record.isWhole) this.#rows = new Map();
      for (const [key, value] of rowsIn<Value>(record)) {
        if (before.get(key) !== value) changed.push(key);
        if (value === null) this.#rows.delete(key);
        else this.#rows.set(key, value);
      }
      if (record.isWhole) for (const key of before.keys()) if (!this.#rows.has(key)) changed.push(key);
    }
    return changed;
  }
}

/** A table with a draft's changes on top. */
export class DraftRows<Value> implements Rows<Value> {
  readonly #stored: StoredRows<Value>;
  readonly #changes = new Map<string, Value | null>();
  #growth = 0;
  #isTouched = false;

  constructor(stored: StoredRows<Value>) {
    this.#stored = stored;
  }

  get size(): number {
    return this.#stored.rows.size + this.#growth;
  }

  /** The keys of the rows that the draft has set or deleted. */
  get changed(): string[] {
    return [...this.#changes.keys()];
  }

  get(key: string): Value | undefined {
    return this.#changes.has(key) ? (this.#changes.get(key) ?? undefined) : this.#stored.rows.get(key);
  }

  has(key: string): boolean {
    return this.get(key) !== undefined;
  }

  entries(): [string, Value][] {
    const merged = new Map([...this.#stored.rows, ...this.#changes]);
    return [...merged].filter((row): row is [string, Value] => row[1] !== null);
  }

  set(key: string, value: Value): void {
    const before = this.get(key);
    if (before === value) return;
    if (before === undefined) this.#growth += 1;
    this.#changes.set(key, value);
  }

  delete(key: string): void {
    if (!this.has(key)) return;
    this.#growth -= 1;
    this.#changes.set(key, null);
  }

  /** Has every tab look at the table again, although no row changes. */
  touch(): void {
    this.#isTouched = this.size > 0;
  }

  /** With `leaveNoTrace`, earlier values go from the log as well. */
  operations(table: string, revision: number, leaveNoTrace: boolean): Operation[] {
    const { revisions, characters, wholeCharacters } = this.#stored;
    if (this.#changes.size === 0 && !this.#isTouched && !(leaveNoTrace && revisions.length > 1)) return [];
    const isWhole =
      leaveNoTrace ||
      this.#changes.size >= this.size ||
      revisions.length > SPARE_RECORDS + this.size / ROWS_PER_SPARE_RECORD ||
      characters > 2 * wholeCharacters + SPARE_CHARACTERS;
    const rows = JSON.stringify(isWhole ? this.entries() : [...this.#changes]);
    return [
      ...(isWhole ? revisions : []).map((old): Operation => ({ objectStore: 'log', delete: [old, table] })),
      { objectStore: 'log', put: [revision, table], value: { revision, table, isWhole, rows } },
    ];
  }
}
