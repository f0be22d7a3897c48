import { signal } from '@preact/signals';
import { notify, reportFailure } from '../ui/notice.tsx';
import { counted } from '../ui/wording.ts';
import { service } from './connection.ts';
import type { Unwanted } from './worker/removal.ts';

const UNDO_MS = 20_000;

export interface Undoable {
  text: string;
  /** When the offer ends, as `performance.now()` tells it. */
  until: number;
  undo(): Promise<void>;
}

/** The last removal, for as long as it can be undone. */
export const undoable = signal<Undoable | undefined>(undefined);

let timer: ReturnType<typeof setTimeout> | undefined;

export function settleRemoval(outcome: 'undo' | 'keep'): Promise<void> {
  clearTimeout(timer);
  undoable.value = undefined;
  return service.settleRemoval(outcome);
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
