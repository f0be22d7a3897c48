// Where the pieces are stored: a table for each kind, beside the one that the rest of the code reads.
import * as v from 'valibot';
import type { Draft } from '../draft.ts';
import type { Removal } from '../schema.ts';
import { defineTable } from '../tables.ts';
import type { View } from '../view.ts';
import type { Kind } from './kind.ts';
import { removals } from './kinds/removals.ts';
import { KINDS } from './kinds.ts';
import { isSamePiece, LONG_AGO, type Piece, type Pieces, piecesAt, type Work } from './pieces.ts';

/** A wide row is stored in this many parts, so that one heart does not write them all. */
const PARTS = 64;

export const historyOf = ({ name }: Pick<Kind, 'name'>) =>
  defineTable(
    `history of ${name}`,
    v.custom<[field: string, ...Piece][]>(() => false),
  );

function partOf({ isWide }: Kind, field: string): number {
  let sum = 0;
  for (let at = Math.max(0, field.length - 4); isWide && at < field.length; at++)
    sum = sum * 31 + field.charCodeAt(at);
  return sum % PARTS;
}

const keyOf = ({ isWide }: Kind, row: string, part: number): string => (isWide ? `${row} ${part}` : row);
const rowAt = ({ isWide }: Kind, key: string): string => (isWide ? key.slice(0, key.lastIndexOf(' ')) : key);

export function storedPieces(view: View, kind: Kind, row: string): Pieces {
  const [table, pieces] = [view.table(historyOf(kind)), new Map<string, Piece>()];
  for (let part = 0; part < (kind.isWide ? PARTS : 1); part++)
    for (const [field, time, value] of table.get(keyOf(kind, row, part)) ?? [])
      pieces.set(field, [time, value]);
  return pieces;
}

/** The pieces of a row that has not changed since before histories were kept. */
export function oldPieces(view: View, kind: Kind, value: unknown, time = LONG_AGO): Pieces {
  if (value === undefined) return new Map();
  const values = kind.cut(value, { view, known: new Map(), isOld: true });
  return piecesAt(kind === removals && time === LONG_AGO ? (value as Removal).at : time, values);
}

export function piecesOf(view: View, kind: Kind, row: string): Pieces {
  const stored = storedPieces(view, kind, row);
  return stored.size > 0 ? stored : oldPieces(view, kind, view.table(kind.table).get(row));
}

export const storedRows = (view: View, kind: Kind): Set<string> =>
  new Set(Array.from(view.table(historyOf(kind)).entries(), ([key]) => rowAt(kind, key)));

/** Returns whether anything was written. */
export function storePieces(
  draft: Draft,
  kind: Kind,
  row: string,
  pieces: Pieces,
  stored = storedPieces(draft, kind, row),
): boolean {
  const parts = new Map<number, [string, ...Piece][]>();
  for (const [field, piece] of pieces)
    if (!isSamePiece(piece, stored.get(field))) parts.set(partOf(kind, field), []);
  for (const field of stored.keys()) if (!pieces.has(field)) parts.set(partOf(kind, field), []);
  if (parts.size === 0) return false;
  for (const [field, piece] of pieces) parts.get(partOf(kind, field))?.push([field, ...piece]);
  const table = draft.table(historyOf(kind));
  for (const [part, list] of parts) {
    if (list.length > 0) table.set(keyOf(kind, row, part), list);
    else table.delete(keyOf(kind, row, part));
  }
  return true;
}

/** All of it, with the rows in the order of their tables. */
export function workIn(view: View): Work {
  return new Map(
    KINDS.map((kind) => {
      const keys = kind.only ? [kind.only] : Array.from(view.table(kind.table).entries(), ([key]) => key);
      const rows = new Map<string, Pieces>();
      for (const row of new Set([...keys, ...storedRows(view, kind)])) {
        const pieces = piecesOf(view, kind, row);
        if (pieces.size > 0) rows.set(row, pieces);
      }
      return [kind.name, rows];
    }),
  );
}
