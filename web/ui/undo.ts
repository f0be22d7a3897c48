import { notify, reportFailure } from './notice.tsx';

/** Tells what was just done, and offers to take it back. */
export function notifyUndoable(text: string, undo: () => unknown): void {
  notify({ text, action: { name: 'Undo', run: () => Promise.resolve().then(undo).catch(reportFailure) } });
}
