import { effect, signal } from '@preact/signals';
import { counted } from '../base/wording.ts';
import { databaseName, undoLock } from '../store/database.ts';
import type { Unwanted } from '../store/removal.ts';
import { notify, reportFailure } from '../ui/notice.tsx';
import { service } from './connection.ts';

const UNDO_MS = 20_000;

export interface Undoable {
  text: string;
  /** When the offer ends, as `performance.now()` tells it. */
  until: number;
  undo(): Promise<void>;
}

/** The last removal, for as long as it can be undone. */
export const undoable = signal<Undoable | undefined>(undefined);

effect(() => {
  if (!undoable.value) return;
  const offer = Promise.withResolvers<void>();
  // A browser that refuses storage refuses locks too, and has no other tab to warn.
  navigator.locks
    .request(undoLock(databaseName(location.href)), { mode: 'shared' }, () => offer.promise)
    .catch(() => {});
  return () => offer.resolve();
});

let timer: ReturnType<typeof setTimeout> | undefined;

export async function settleRemoval(outcome: 'undo' | 'keep'): Promise<void> {
  clearTimeout(timer);
  const offer = undoable.value;
  try {
    await service.settleRemoval(outcome);
  } finally {
    // Not sooner, or a tab that waits for the lock could sweep away what is being brought back.
    if (undoable.value === offer) undoable.value = undefined;
  }
}

/** Resolves to the number of photos that went. */
export async function removeUndoably(unwanted: Unwanted): Promise<number> {
  clearTimeout(timer);
  const count = await service.remove(unwanted);
  undoable.value = {
    text: `Removed ${counted(count)} from the library.`,
    until: performance.now() + UNDO_MS,
    undo: () => settleRemoval('undo'),
  };
  clearTimeout(timer);
  timer = setTimeout(() => settleRemoval('keep').catch(reportFailure), UNDO_MS);
  return count;
}

/** Puts the offer in the notice bar. */
export function offerUndo(): void {
  if (!undoable.value) return;
  const { text, until, undo } = undoable.value;
  const run = () => undo().catch(reportFailure);
  notify({ text, action: { name: 'Undo', run }, milliseconds: until - performance.now() });
}
