// Erasing is no change of the user's work: the history forgets, and other devices keep what they have.
import type { PhotoId } from '../../catalogue/photo.ts';
import { DELETED_ALBUMS } from '../deleted-albums.ts';
import type { Draft } from '../draft.ts';
import { ROOTS } from '../follow/tables.ts';
import { topOf } from '../locations.ts';
import { ALBUMS, REMOVALS } from '../schema.ts';
import type { View } from '../view.ts';
import { storedPieces, storedRows, storePieces } from './history.ts';
import type { Kind } from './kind.ts';
import { albums } from './kinds/albums.ts';
import { leftOut } from './kinds/left-out.ts';
import { removals } from './kinds/removals.ts';
import { KINDS } from './kinds.ts';
import { EXISTS, type Piece, type Pieces } from './pieces.ts';

const ID_LENGTH = 32;

/** One that went from the disk keeps its work, for when it returns. */
export function isErased(view: View, id: PhotoId): boolean {
  const cause = view.table(REMOVALS).get(id)?.cause;
  return cause !== undefined && cause !== 'gone' && !view.isStored(id);
}

/** The row without all that speaks of these photos, but for their removals and refusals. */
export function without(erased: ReadonlySet<PhotoId>, kind: Kind, row: string, pieces: Pieces): Pieces {
  if (erased.size === 0 || kind === removals) return pieces;
  if (erased.has(row)) return new Map();
  const stays = ([field, [, value]]: [string, Piece]) =>
    kind.isRefusal?.(field) || !(erased.has(field.slice(-ID_LENGTH)) || erased.has(value as string));
  const kept = [...pieces].filter(stays);
  return kept.length < pieces.size ? new Map(kept) : pieces;
}

/** All that is kept of an album that was deleted. */
export const tombstoneOf = (pieces: Pieces): Pieces =>
  new Map([...pieces].filter(([field]) => field === EXISTS));

/** Forgets what the draft has erased: photos, deleted albums, and folders that have no photos left. */
export function forgetErased(draft: Draft, before: View): void {
  const change = (kind: Kind, row: string, changed: (pieces: Pieces) => Pieces) => {
    const stored = storedPieces(draft, kind, row);
    storePieces(draft, kind, row, changed(stored), stored);
  };
  const erased = new Set(draft.table(REMOVALS).changed.filter((id) => isErased(draft, id)));
  for (const kind of erased.size > 0 ? KINDS : []) {
    for (const row of kind.isWide ? storedRows(draft, kind) : erased)
      change(kind, row, (pieces) => without(erased, kind, row, pieces));
  }
  for (const id of draft.table(DELETED_ALBUMS).changed)
    if (!draft.table(DELETED_ALBUMS).has(id) && !draft.table(ALBUMS).has(id)) change(albums, id, tombstoneOf);

  const roots = new Set(
    draft
      .table(ROOTS)
      .changed.filter((name) => before.table(ROOTS).has(name) && !draft.table(ROOTS).has(name)),
  );
  if (roots.size > 0)
    change(leftOut, 'leftOut', (pieces) => new Map([...pieces].filter(([path]) => !roots.has(topOf(path)))));
}
