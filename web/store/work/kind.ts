// How the rows of one table are cut into pieces and put together again.
import * as v from 'valibot';
import type { Draft } from '../draft.ts';
import { idSchema } from '../schema.ts';
import type { Table } from '../tables.ts';
import type { View } from '../view.ts';
import type { Json, Values } from './pieces.ts';

export interface Cutting<Row> {
  view: View;
  /** What the history has of the row. */
  known: Values;
  /** The row before this write. */
  before?: Row;
  /** The row is from before histories were kept, and must be cut alike on every device. */
  isOld?: true;
}

export interface Kind<Row = unknown> {
  /** In the history and the work file. It never changes. */
  name: string;
  table: Table<Row>;
  /** The one row that is meant, in a table that holds other things too. */
  only?: string;
  /** Its rows may have thousands of pieces. */
  isWide?: true;
  /** As in "Changes the date of 3 photos", for a table by photo. */
  noun?: string;
  cut(row: Row | undefined, cutting: Cutting<Row>): Values;
  /** Writes the table's row. `previous` is what the history had until now. */
  put(draft: Draft, key: string, values: Values, previous: Values): void;
  /** For a piece that comes from a file. */
  isValid(key: string, field: string, value: Json): boolean;
  /** Such a piece keeps a photo private. It outlives the photo's erasure, and any going back. */
  isRefusal?(field: string): boolean;
  /** Rows that two devices made apart are one if this is equal. */
  twinKey?(key: string, values: Values): string | undefined;
}

export const isId = (text: unknown): boolean => v.is(idSchema, text);

function byPhoto<Row>(
  table: Table<Row>,
  noun: string,
  cut: (row: Row) => [string, Json][],
  rowOf: (values: Values) => unknown,
): Kind<Row> {
  return {
    name: table.name,
    table,
    noun,
    cut: (row) => new Map(row === undefined ? [] : cut(row)),
    put(draft, id, values) {
      if (values.size === 0) draft.table(table).delete(id);
      else draft.table(table).set(id, rowOf(values) as Row);
    },
    isValid: (id, field, value) => isId(id) && v.is(table.schema, rowOf(new Map([[field, value]]))),
  };
}

/** One value for each photo. */
export const single = <Row extends Json>(table: Table<Row>, noun: string): Kind<Row> =>
  byPhoto(
    table,
    noun,
    (row) => [['', row]],
    (values) => values.get(''),
  );

/** A list for each photo, whose items come and go one by one. */
export const listed = (table: Table<string[]>, noun: string): Kind<string[]> =>
  byPhoto(
    table,
    noun,
    (items) => items.map((item) => [item, true]),
    (values) => [...values.keys()].sort(),
  );

/** A list of names and values for each photo, which change one by one. */
export const paired = <Value extends Json>(
  table: Table<[string, Value][]>,
  noun: string,
): Kind<[string, Value][]> =>
  byPhoto(
    table,
    noun,
    (pairs) => pairs,
    (values) => [...values].sort(([a], [b]) => (a < b ? -1 : 1)),
  );
