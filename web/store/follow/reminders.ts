// What the user has yet to hear of, which outlasts a reload.
import * as v from 'valibot';
import type { Draft } from '../draft.ts';
import { defineTable } from '../tables.ts';
import type { View } from '../view.ts';
import { ROOTS } from './tables.ts';

/** By the name of the root, which is empty for loose files. */
export const UNFINISHED = defineTable('unfinished', v.literal(true));

export interface Reminders {
  /** How many photos left the library unasked, for lying in bins and the like. */
  withdrawn: number;
  /** The roots whose last import did not end. */
  unfinished: string[];
}

export function noteWithdrawn(draft: Draft, count: number): void {
  if (count > 0) draft.set('withdrawn', draft.settings.withdrawn + count);
}

export const remindersOf = (view: View): Reminders => ({
  withdrawn: view.settings.withdrawn,
  unfinished: Array.from(view.table(UNFINISHED).entries(), ([name]) => name).filter(
    (name) => name === '' || view.table(ROOTS).has(name),
  ),
});

export function dismissReminders(draft: Draft): void {
  if (draft.settings.withdrawn > 0) draft.set('withdrawn', 0);
  for (const [name] of draft.table(UNFINISHED).entries()) draft.table(UNFINISHED).delete(name);
}
