// Joins other copies of own work with the library's.
import type { PhotoId } from '../../catalogue/photo.ts';
import type { Draft } from '../draft.ts';
import { REMOVALS } from '../schema.ts';
import type { View } from '../view.ts';
import { AWAITED, type Copy, idsHere, photosIn } from './copy.ts';
import { isErased, without } from './erasing.ts';
import { piecesOf, workIn } from './history.ts';
import type { Kind } from './kind.ts';
import { leftOut } from './kinds/left-out.ts';
import { REMOVED, removals } from './kinds/removals.ts';
import { stacks } from './kinds/stacks.ts';
import { KINDS } from './kinds.ts';
import { areSamePieces, joined, type Pieces, rowsOf, type Work } from './pieces.ts';
import { setPieces } from './record.ts';
import { joinsIn, newJoins, renamed } from './renaming.ts';
import { amendSaving, savingOf } from './saved.ts';

export interface Merge {
  mine: Work;
  /** These two have the ids of the result. */
  renamedMine: Work;
  theirs: Work;
  result: Work;
  hashes: Copy['hashes'];
}

export const NO_PIECES: Pieces = new Map();

/** The rows that differ, removals first. */
export function* differences(from: Work, to: Work): Generator<[Kind, string, Pieces, Pieces]> {
  for (const kind of KINDS) {
    const [before, now] = [from, to].map((work) => work.get(kind.name));
    for (const row of new Set([...(now?.keys() ?? []), ...(before?.keys() ?? [])])) {
      const [old, fresh] = [before?.get(row) ?? NO_PIECES, now?.get(row) ?? NO_PIECES];
      if (!areSamePieces(old, fresh)) yield [kind, row, old, fresh];
    }
  }
}

/** Nothing is kept about a photo that is erased here, or that was removed before it ever came. */
export function withoutErased(view: View, work: Work): Work {
  const said = rowsOf(work, removals.name);
  const ids = new Set([...said.keys(), ...Array.from(view.table(REMOVALS).entries(), ([id]) => id)]);
  const erased = new Set(
    [...ids].filter((id) => {
      const word = said.get(id)?.get(REMOVED)?.[1];
      if (word) return !view.isStored(id);
      return isErased(view, id) && (word === undefined || view.known(id)?.removed === 'private');
    }),
  );
  const result: Work = new Map();
  for (const kind of KINDS) {
    const rows = work.get(kind.name);
    if (rows)
      result.set(kind.name, new Map(Array.from(rows, ([row, it]) => [row, without(erased, kind, row, it)])));
  }
  return result;
}

/** `matches` has the library's ids for the photos that a backup brings. */
export function planMerge(view: View, copies: Copy[], matches = new Map<PhotoId, PhotoId>()): Merge {
  const mine = workIn(view);
  const hashes = new Map(view.table(AWAITED).entries());
  const names = new Map<string, string>();
  const awaited: Copy = { work: new Map(), hashes: new Map(hashes) };
  for (const copy of [awaited, ...copies]) {
    const mentioned = copy === awaited ? new Set(hashes.keys()) : photosIn(copy.work);
    for (const [id, to] of idsHere(view, copy.hashes, mentioned)) if (!matches.has(id)) names.set(id, to);
    for (const [id, more] of copy.hashes) hashes.set(id, [...new Set([...(hashes.get(id) ?? []), ...more])]);
  }
  for (const [id, to] of matches) if (id !== to) names.set(id, to);

  let [result, theirs] = [renamed(mine, names), new Map() as Work];
  for (const copy of copies) {
    let other = renamed(copy.work, names);
    const applyJoins = () => {
      const known = joinsIn(result, other);
      [result, other] = [renamed(result, known), renamed(other, known)];
    };
    applyJoins();
    // Albums come before sites, which are the same by their albums.
    for (const kind of KINDS.filter(({ twinKey }) => twinKey)) {
      const found = newJoins(result, other, kind);
      if (joinsIn(found).size === 0) continue;
      other = joined(other, found);
      applyJoins();
    }
    result = joined(result, other);
    theirs = other;
  }
  const renamedMine = renamed(renamed(mine, names), joinsIn(result));
  return { mine, renamedMine, theirs, result: withoutErased(view, result), hashes };
}

export function applyMerge(draft: Draft, { mine, result, hashes }: Merge): void {
  for (const [kind, row, old, fresh] of differences(mine, result)) setPieces(draft, kind, row, fresh, old);
  if (!savingOf(draft).hasMerged) amendSaving(draft, { hasMerged: true });
  const [awaited, mentioned] = [draft.table(AWAITED), photosIn(result)];
  for (const [id, known] of hashes) {
    const removal = draft.table(REMOVALS).get(id);
    // A rescan must know the file of a removed photo, whatever has been written into it since.
    if (removal && !removal.hashes && !draft.isStored(id))
      draft.table(REMOVALS).set(id, { ...removal, hashes: known });
    if (!mentioned.has(id) || removal || draft.isStored(id)) awaited.delete(id);
    else if (awaited.get(id)?.length !== known.length) awaited.set(id, known);
  }
  // These name folders and files, which may have come since.
  for (const kind of [leftOut, stacks]) {
    const pieces = piecesOf(draft, kind, kind.only as string);
    if (pieces.size > 0) setPieces(draft, kind, kind.only as string, pieces, pieces);
  }
}

export function mergeCopies(draft: Draft, copies: Copy[]): Merge {
  const merge = planMerge(draft, copies);
  applyMerge(draft, merge);
  return merge;
}
