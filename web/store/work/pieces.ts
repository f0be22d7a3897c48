// Own work, cut into pieces that change one at a time: a photo's date, an album's name, one of its members.
// Of two pieces in one place the later stands, so copies merge to the same result in any order.

export type Json = string | number | boolean | Json[] | { [name: string]: Json };

/** When it was last changed, and to what. Null is a deletion. */
export type Piece = [time: number, value: Json | null];
/** The pieces of one row of a table, by field. */
export type Pieces = Map<string, Piece>;
/** What a row's pieces say, without the deleted ones. */
export type Values = Map<string, Json>;
/** By kind, then by row. */
export type Work = Map<string, Map<string, Pieces>>;

/** The time of what was taken from files, or from a backup without histories. */
export const BEFORE_ALL = 0;
/** The time of what the user did before histories were kept. */
export const LONG_AGO = 1;

/** The field of a row that can be deleted as a whole. Any later addition to the row brings it back. */
export const EXISTS = 'exists';

/** A change is later than the one that it replaces, whatever the clocks of the two devices said. */
export const after = (old: Piece | undefined): number => Math.max(Date.now(), (old?.[0] ?? LONG_AGO) + 1);

export const isSame = (a: unknown, b: unknown): boolean =>
  a === b || (typeof a === 'object' && typeof b === 'object' && JSON.stringify(a) === JSON.stringify(b));

export const isSamePiece = (a: Piece | undefined, b: Piece | undefined): boolean =>
  a?.[0] === b?.[0] && isSame(a?.[1], b?.[1]);

export const areSamePieces = (a: Pieces, b: Pieces): boolean =>
  a === b || (a.size === b.size && [...a].every(([field, piece]) => isSamePiece(piece, b.get(field))));

/** Any rule would do for a tie, provided that every device has the same. */
export const isLater = (piece: Piece, other: Piece | undefined): boolean =>
  !other ||
  piece[0] > other[0] ||
  (piece[0] === other[0] &&
    !isSame(piece[1], other[1]) &&
    JSON.stringify(piece[1]) > JSON.stringify(other[1]));

export function valuesOf(pieces: Pieces | undefined): Values {
  const values: Values = new Map();
  for (const [field, [, value]] of pieces ?? []) if (value !== null) values.set(field, value);
  return values;
}

export const piecesAt = (time: number, values: Values): Pieces =>
  new Map(Array.from(values, ([field, value]) => [field, [time, value]]));

export function rowsOf(work: Work, kind: string): Map<string, Pieces> {
  const rows = work.get(kind) ?? new Map();
  work.set(kind, rows);
  return rows;
}

/** Replaces the row and never changes it, since copies share their rows. */
export function joinRow(rows: Map<string, Pieces>, row: string, theirs: Pieces): void {
  const mine = rows.get(row);
  const later = mine && [...theirs].filter(([field, piece]) => isLater(piece, mine.get(field)));
  if (!later) rows.set(row, theirs);
  else if (later.length > 0) rows.set(row, new Map([...mine, ...later]));
}

export function joined(mine: Work, theirs: Work): Work {
  const work: Work = new Map(Array.from(mine, ([kind, rows]) => [kind, new Map(rows)]));
  for (const [kind, rows] of theirs) {
    const into = rowsOf(work, kind);
    for (const [row, pieces] of rows) joinRow(into, row, pieces);
  }
  return work;
}

/** The fields that start with this word, without it. */
export function fieldsAfter<Value>(values: Map<string, Value>, word: string): [string, Value][] {
  const [start, found] = [`${word} `, [] as [string, Value][]];
  for (const [field, value] of values)
    if (field.startsWith(start)) found.push([field.slice(start.length), value]);
  return found;
}
