// Making own work as it once was: as in an older backup, or as before a restore.
import type { Draft } from '../draft.ts';
import type { View } from '../view.ts';
import { workIn } from './history.ts';
import type { Kind } from './kind.ts';
import { joins, KINDS } from './kinds.ts';
import { differences, type Merge, NO_PIECES, withoutErased } from './merge.ts';
import {
  EXISTS,
  isSame,
  isSamePiece,
  type Piece,
  type Pieces,
  rowsOf,
  valuesOf,
  type Work,
} from './pieces.ts';
import { setPieces } from './record.ts';

const DELETED: Piece = [0, null];

/** A row that the past lacks is deleted as the user would. A photo that is unticked now stays so. */
function pastRow(kind: Kind, past: Pieces, now: Pieces): Pieces {
  if (now.has(EXISTS) && !past.get(EXISTS)?.[1]) return new Map([...now, [EXISTS, DELETED]]);
  const pieces = new Map(past);
  for (const [field, piece] of now) {
    if (piece[1] !== null && kind.isRefusal?.(field)) pieces.set(field, piece);
    else if (!past.has(field)) pieces.set(field, DELETED);
  }
  return pieces;
}

/** What the work would be after going back. Kinds of which the past knows nothing stay as they are. */
export function pastOf(view: View, { theirs, result }: Pick<Merge, 'theirs' | 'result'>): Work {
  const work: Work = new Map(Array.from(result, ([kind, rows]) => [kind, new Map(rows)]));
  for (const kind of KINDS) {
    const past = kind === joins ? undefined : theirs.get(kind.name);
    const rows = rowsOf(work, kind.name);
    for (const row of past ? new Set([...past.keys(), ...rows.keys()]) : [])
      rows.set(row, pastRow(kind, past?.get(row) ?? NO_PIECES, rows.get(row) ?? NO_PIECES));
  }
  return withoutErased(view, work);
}

/** Writes the tables alone. The end of the write takes that for the user's latest change, so it spreads. */
export function changeTo(draft: Draft, now: Work, wanted: Work): void {
  for (const [kind, row, old, fresh] of differences(now, wanted)) {
    const [previous, values] = [valuesOf(old), valuesOf(fresh)];
    if (previous.size !== values.size || [...values].some(([field, it]) => !isSame(it, previous.get(field))))
      kind.put(draft, row, values, previous);
  }
}

/**
 * Takes back what led from `before` to `after`, except for what has changed since. If that may have reached
 * other devices, the undoing must be a change of its own. Otherwise it leaves no trace.
 */
export function takeBack(draft: Draft, before: Work, after: Work, hasSpread: boolean): void {
  const now = workIn(draft);
  const past: Work = new Map(Array.from(now, ([kind, rows]) => [kind, new Map(rows)]));
  for (const [kind, row, old, fresh] of differences(before, after)) {
    const pieces = new Map(now.get(kind.name)?.get(row));
    for (const field of new Set([...old.keys(), ...fresh.keys()])) {
      if (!isSamePiece(pieces.get(field), fresh.get(field))) continue;
      const piece = old.get(field);
      if (piece) pieces.set(field, piece);
      else pieces.delete(field);
    }
    rowsOf(past, kind.name).set(row, pieces);
  }
  if (hasSpread) changeTo(draft, now, pastOf(draft, { theirs: past, result: now }));
  else
    for (const [kind, row, old, fresh] of differences(now, withoutErased(draft, past)))
      setPieces(draft, kind, row, fresh, old);
}
