// How much own work has not yet been saved outside the browser. This is the library's alone, and in no file.
import * as v from 'valibot';
import type { Draft } from '../draft.ts';
import { defineTable } from '../tables.ts';
import type { View } from '../view.ts';

export interface Saving {
  /** Rises whenever the history changes, by a merge too. */
  version: number;
  /** How many pieces the user has changed here, ever. */
  changes: number;
  /** When the first change was made that is not saved. */
  unsavedSince?: number;
  last?: { at: number; to: 'folder' | 'file' | 'backup'; changes: number };
  /** When the user last put off saving. */
  putOff?: number;
  /** In the names of this library's files in the work folder. */
  device?: string;
  /** The `version` that those files hold. */
  written?: number;
  /** The files of the work folder that have been merged, each with its size and time. */
  seen?: [string, string][];
  /** Some work came from elsewhere, and may wait for its photos. */
  hasMerged?: true;
}

/** The key of its handle, among those of the roots. */
export const WORK_FOLDER = 'work folder';

const SAVING = defineTable(
  'saving',
  v.custom<Saving>(() => false),
);

export const savingOf = (view: View): Saving => view.table(SAVING).get('') ?? { version: 0, changes: 0 };

export const amendSaving = (draft: Draft, amendment: Partial<Saving>): void =>
  draft.table(SAVING).set('', { ...savingOf(draft), ...amendment });

export function noteChanges(draft: Draft, count: number): void {
  const { version, changes, unsavedSince } = savingOf(draft);
  amendSaving(draft, {
    version: version + 1,
    changes: changes + count,
    unsavedSince: unsavedSince ?? (count > 0 ? Date.now() : undefined),
  });
}

/** `changes` is how many there had been when the work was read. */
export function noteSaved(draft: Draft, to: NonNullable<Saving['last']>['to'], changes: number): void {
  const now = savingOf(draft);
  const unsavedSince = changes < now.changes ? now.unsavedSince : undefined;
  amendSaving(draft, { last: { at: Date.now(), to, changes }, unsavedSince, putOff: undefined });
}
