// The one place where own work gets its history: the end of every write.
import type { Draft } from '../draft.ts';
import { heirsIn } from '../own-work.ts';
import type { View } from '../view.ts';
import { forgetErased } from './erasing.ts';
import { historyOf, oldPieces, storedPieces, storePieces } from './history.ts';
import type { Kind } from './kind.ts';
import { KINDS } from './kinds.ts';
import { after, EXISTS, isSame, LONG_AGO, type Piece, type Pieces, valuesOf } from './pieces.ts';
import { noteChanges } from './saved.ts';

/** The rows that were written from their pieces, as they then were. That is no change of the user's. */
const settled = new WeakMap<Draft, Map<string, unknown>>();
const listeners = new WeakMap<View, () => void>();

export function settleRow(draft: Draft, kind: Kind, row: string): void {
  const rows = settled.get(draft) ?? new Map();
  settled.set(draft, rows.set(`${kind.name} ${row}`, draft.table(kind.table).get(row)));
}

/** Gives a row other pieces, with their own times. */
export function setPieces(draft: Draft, kind: Kind, row: string, pieces: Pieces, previous: Pieces): void {
  storePieces(draft, kind, row, pieces);
  kind.put(draft, row, valuesOf(pieces), valuesOf(previous));
  settleRow(draft, kind, row);
}

/** Hears of each write of this tab that changes the history, just before it is stored. */
export const onHistory = (view: View, listener: () => void): void => void listeners.set(view, listener);

/**
 * Each device passes marks on to an edited photo when it meets the file. That must not undo what the user
 * has done to the photo on a device that met it earlier.
 */
function isInherited(draft: Draft, kind: Kind, row: string, field: string, old: Piece | undefined): boolean {
  const id = kind.isWide ? field.slice(field.indexOf(' ') + 1) : row;
  return Boolean(heirsIn.get(draft)?.has(id)) && (!old || old[0] < (draft.photo(id)?.added ?? 0));
}

/** Returns how many pieces have changed. */
function recordRow(draft: Draft, view: View, kind: Kind, row: string): number {
  const [rows, key] = [settled.get(draft), `${kind.name} ${row}`];
  const value = draft.table(kind.table).get(row);
  const isSettled = rows?.has(key);
  const before = isSettled ? rows?.get(key) : view.table(kind.table).get(row);
  if (value === before) return 0;
  const stored = storedPieces(draft, kind, row);
  const pieces = stored.size > 0 || isSettled ? new Map(stored) : oldPieces(view, kind, before);
  const known = valuesOf(pieces);
  const wanted = kind.cut(value, { view: draft, known, before });
  const differing = [...wanted.keys()].filter((field) => !isSame(wanted.get(field), known.get(field)));
  const inherited = new Set(
    differing.filter((field) => isInherited(draft, kind, row, field, pieces.get(field))),
  );
  const changed = differing.filter((field) => !inherited.has(field));
  const isOverruled = [...inherited].some((field) => pieces.has(field));
  for (const field of inherited)
    if (!pieces.has(field)) pieces.set(field, [LONG_AGO, wanted.get(field) ?? null]);
  const deleted = [...known.keys()].filter((field) => !wanted.has(field));
  const renewed = changed.length > 0 && wanted.has(EXISTS) ? [EXISTS] : [];
  for (const field of new Set([...changed, ...deleted, ...renewed]))
    pieces.set(field, [after(pieces.get(field)), wanted.get(field) ?? null]);
  storePieces(draft, kind, row, pieces, stored);
  if (isOverruled) kind.put(draft, row, valuesOf(pieces), known);
  settleRow(draft, kind, row);
  return changed.length + deleted.length;
}

/** `before` is the library without the draft. */
export function recordWork(draft: Draft, before: View): void {
  let count = 0;
  for (const kind of KINDS) {
    for (const row of draft.table(kind.table).changed)
      if (row === (kind.only ?? row)) count += recordRow(draft, before, kind, row);
  }
  forgetErased(draft, before);
  if (KINDS.every((kind) => draft.table(historyOf(kind)).changed.length === 0)) return;
  noteChanges(draft, count);
  listeners.get(before)?.();
}
