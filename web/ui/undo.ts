// This tab's history of what the user has done and can take back.
import { computed, signal } from '@preact/signals';
import { dismiss, notice, notify, reportFailure } from './notice.tsx';

/** An act may hold on to the ids of a whole library. */
const MAX_ACTS = 100;

interface Act {
  text: string;
  undo(): unknown;
}

const acts = signal<Act[]>([]);
let undoing = Promise.resolve();

/** What `undoLast` would take back, as it was told. */
export const lastAct = computed(() => acts.value.at(-1)?.text);

/** One at a time, since each expects things to be as it left them. One that fails is dropped, to free the rest. */
function takeBack(act: Act): Promise<void> {
  if (!acts.peek().includes(act)) return undoing;
  acts.value = acts.peek().filter((other) => other !== act);
  undoing = undoing
    .then(async () => {
      dismiss();
      await act.undo();
      // It may have had something to say itself.
      if (!notice.peek()) notify({ text: `Undone: ${act.text}` });
    })
    .catch(reportFailure);
  return undoing;
}

/** For an act whose result is plain to see, and needs no notice. */
export function noteUndoable(text: string, undo: () => unknown): Act {
  const act = { text, undo };
  acts.value = [...acts.peek().slice(1 - MAX_ACTS), act];
  return act;
}

/** Tells what was just done, and offers to take it back: in the notice, and afterwards by `undoLast`. */
export function notifyUndoable(text: string, undo: () => unknown, { lasting = false } = {}): void {
  const act = noteUndoable(text, undo);
  notify({ text, lasting, action: { name: 'Undo', run: () => takeBack(act) } });
}

export async function undoLast(): Promise<void> {
  const act = acts.peek().at(-1);
  if (act) await takeBack(act);
  else notify({ text: 'There is nothing to undo.' });
}

export function forgetActs(): void {
  acts.value = [];
}
