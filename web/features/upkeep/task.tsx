// The one long job that the library dialog runs at a time. It goes on if the dialog is closed.
import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { working } from '../../library/connection.ts';
import { offerUndo, undoable } from '../../library/undo.ts';
import type { Watch } from '../../store/backup/format.ts';
import { messageOf, notify } from '../../ui/notice.tsx';

export interface Outcome {
  text: string;
  failed?: boolean;
  action?: { name: string; run(): void };
}

const running = signal<{ name: string; cancel?(): void } | undefined>(undefined);
const progress = signal<number | undefined>(undefined);
const outcome = signal<Outcome | undefined>(undefined);
let shown = false;

type Job = (watch: Required<Watch>) => Promise<Outcome | undefined>;

/** Does nothing while another job runs. The buttons stay enabled meanwhile, so that they keep the focus. */
export async function runTask(name: string, job: Job, { cancellable = false } = {}): Promise<void> {
  if (running.value) return;
  const stop = new AbortController();
  const onProgress = (share: number) => {
    progress.value = share;
  };
  outcome.value = undefined;
  progress.value = undefined;
  running.value = { name, cancel: cancellable ? () => stop.abort() : undefined };
  working.value = true;
  const result = await job({ signal: stop.signal, onProgress }).catch((error) =>
    error?.name === 'AbortError' ? undefined : { text: messageOf(error), failed: true },
  );
  running.value = undefined;
  working.value = false;
  if (shown) outcome.value = result;
  else if (undoable.value && !result?.failed) offerUndo();
  else if (result) notify({ ...result, lasting: true });
}

/** What is running or how it ended, and the offer to undo a removal. */
export function TaskLine(): JSX.Element {
  useEffect(() => {
    shown = true;
    return () => {
      shown = false;
      outcome.value = undefined;
      offerUndo();
    };
  }, []);
  const [task, ended, removal] = [running.value, outcome.value, undoable.value];
  // Removing something takes its button away. The keyboard carries on from the offer to undo.
  const line = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const button = line.current?.querySelector('button');
    if (!task && (removal || document.activeElement === document.body)) button?.focus();
  }, [task, removal]);
  return (
    <div ref={line} class="library-task" aria-live="polite">
      {task && (
        <div>
          <span>{task.name}…</span>
          <progress aria-label={task.name} value={progress.value} />
          {task.cancel && (
            <button type="button" class="button" onClick={task.cancel}>
              Cancel
            </button>
          )}
        </div>
      )}
      {ended && (
        <div>
          <p class={ended.failed ? 'error' : undefined}>{ended.text}</p>
          {ended.action && (
            <button type="button" class="button" onClick={ended.action.run}>
              {ended.action.name}
            </button>
          )}
        </div>
      )}
      {removal && (
        <div>
          <p>{removal.text}</p>
          <button
            type="button"
            class="button"
            onClick={() => runTask('Undoing', () => removal.undo().then(() => undefined))}
          >
            Undo
          </button>
        </div>
      )}
    </div>
  );
}
