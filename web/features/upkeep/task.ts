// The long jobs on the whole library. They run one after another, and go on if the dialog is closed.
import { computed, signal } from '@preact/signals';
import pLimit from 'p-limit';
import { type Job, type JobOptions, runJob } from '../../jobs/registry.ts';
import { notify, reportFailure } from '../../ui/notice.tsx';
import { notifyUndoable } from '../../ui/undo.ts';

const inTurn = pLimit(1);
const waiting = signal<AbortController[]>([]);

/** Its buttons stay enabled meanwhile, so that they keep the focus, and do nothing. */
export const isWorking = computed(() => waiting.value.length > 0);

/** What the user is told, if anything. */
type Outcome = string | { text: string; undo(): unknown } | undefined;

function tell(outcome: Outcome): void {
  if (typeof outcome === 'string') notify({ text: outcome, lasting: true });
  else if (outcome) notifyUndoable(outcome.text, outcome.undo, { lasting: true });
}

export async function runTask(options: JobOptions, work: (job: Job) => Promise<Outcome>): Promise<void> {
  const stop = new AbortController();
  waiting.value = [...waiting.peek(), stop];
  await inTurn(() => runJob({ ...options, signal: stop.signal }, work)).then(tell, reportFailure);
  waiting.value = waiting.peek().filter((other) => other !== stop);
}

export function cancelTasks(): void {
  for (const stop of waiting.peek()) stop.abort();
}

/** Reports the job’s progress, and throws once the job is cancelled. */
export const progressOf =
  ({ signal, report }: Job) =>
  (done: number, total: number, detail?: string): void => {
    signal.throwIfAborted();
    report({ done, total, detail });
  };
