// The own work in a backup, merged with the library's or put in its place.
import { mergeStackChoices } from '../../catalogue/likeness.ts';
import type { PhotoId } from '../../catalogue/photo.ts';
import type { Draft } from '../draft.ts';
import { REMOVALS, SELECTION } from '../schema.ts';
import type { Table } from '../tables.ts';
import type { View } from '../view.ts';
import type { Copy } from '../work/copy.ts';
import { changeTo, pastOf } from '../work/going-back.ts';
import { oldPieces, piecesOf } from '../work/history.ts';
import { leftOut } from '../work/kinds/left-out.ts';
import { REMOVED, removals } from '../work/kinds/removals.ts';
import { KINDS } from '../work/kinds.ts';
import { applyMerge, type Merge, planMerge } from '../work/merge.ts';
import { BEFORE_ALL, type Work } from '../work/pieces.ts';
import { recordWork, settleRow } from '../work/record.ts';
import type { Backup } from './read.ts';

/** The library's id for each of the backup's photos. */
type Matches = Map<PhotoId, PhotoId>;

export const rowsOf = <Value>({ tables }: Backup, { name }: Table<Value>) =>
  (tables.get(name) ?? new Map()) as Map<string, Value>;

/** A backup without histories is older than all that the library has, and takes nothing out of it. */
function copyOfTables(view: View, backup: Backup): Copy {
  const work: Work = new Map();
  const hashes = new Map([...rowsOf(backup, REMOVALS)].map(([id, { hashes = [] }]) => [id, hashes]));
  const isHere = (id: PhotoId) => [id, ...(hashes.get(id) ?? [])].some((hash) => view.find(hash)?.photo);
  for (const kind of KINDS.filter(({ only }) => !only)) {
    const rows = [...rowsOf(backup, kind.table)].filter(([id]) => kind !== removals || !isHere(id));
    work.set(kind.name, new Map(rows.map(([key, row]) => [key, oldPieces(view, kind, row, BEFORE_ALL)])));
  }
  return { work, hashes };
}

export const planRestoring = (view: View, backup: Backup, matches: Matches): Merge =>
  planMerge(view, [backup.work ?? copyOfTables(view, backup)], matches);

/** Whether the user's last word on the photo, on any device, was to remove it. */
export const staysRemoved = (view: View, id: PhotoId): boolean =>
  view.table(REMOVALS).get(id)?.cause === 'user' && Boolean(piecesOf(view, removals, id).get(REMOVED)?.[1]);

export const wasShownAgain = (view: View, folder: string): boolean =>
  piecesOf(view, leftOut, 'leftOut').get(folder)?.[1] === null;

function carryTombstones(draft: Draft, backup: Backup, isMeant: (cause: string) => boolean): void {
  for (const [id, removal] of rowsOf(backup, REMOVALS)) {
    if (!isMeant(removal.cause) || [id, ...(removal.hashes ?? [])].some((hash) => draft.find(hash))) continue;
    draft.table(REMOVALS).set(id, removal);
    settleRow(draft, removals, id);
  }
}

/** It comes before the photos, since it decides which of them stay removed. `before` is the library without the draft. */
export function mergeWork(
  draft: Draft,
  before: View,
  backup: Backup,
  matches: Matches,
  goesBack: boolean,
): Merge {
  for (const id of matches.values()) {
    // What was erased only to make room has its albums again.
    if (draft.known(id)?.removed !== 'user' || draft.known(id)?.photo || staysRemoved(draft, id)) continue;
    draft.table(REMOVALS).delete(id);
    settleRow(draft, removals, id);
  }
  carryTombstones(draft, backup, (cause) => cause === 'private');
  const merge = planRestoring(draft, backup, matches);
  applyMerge(draft, merge);
  if (goesBack) changeTo(draft, merge.result, pastOf(draft, merge));
  carryTombstones(draft, backup, (cause) => cause === 'gone');
  if (!backup.work) {
    const { stackChoices } = backup.manifest;
    const merged = mergeStackChoices(draft.settings.stackChoices, stackChoices, (id) => matches.get(id));
    draft.set(
      'stackChoices',
      goesBack ? mergeStackChoices(stackChoices, stackChoices, (id) => matches.get(id)) : merged,
    );
  }
  recordWork(draft, before);
  return merge;
}

/** Returns the photos that were not selected before. */
export function joinSelection(draft: Draft, backup: Backup, matches: Matches): PhotoId[] {
  const theirs = [...rowsOf(backup, SELECTION).keys()].flatMap((id) => matches.get(id) ?? []);
  const fresh = draft.present(theirs).filter((id) => !draft.table(SELECTION).has(id));
  for (const id of fresh) draft.table(SELECTION).set(id, true);
  return fresh;
}
