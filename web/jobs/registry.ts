// Every running job, so that its progress shows wherever the user is and an update never cuts one short.
import { computed, type ReadonlySignal, signal } from '@preact/signals';
import { stayAwake } from './stay-awake.ts';

/** Painting every report would take time from the work. */
const REPORT_MS = 200;

export interface Progress {
  done?: number;
  total?: number;
  /** A few words beside the bar, such as the time left. */
  detail?: string;
}

export interface JobOptions {
  /** Also the name of its progress bar. */
  name: string;
  /**
   * A foreground job is one that the user waits for and that a reload would cut short. A background job
   * resumes by itself, and a quiet one does so without a progress bar.
   */
  kind?: 'foreground' | 'background' | 'quiet';
  cancellable?: boolean;
  signal?: AbortSignal;
  /** A button beside the bar, such as Pause. */
  action?: { name: string; run(): void };
}

export interface Job {
  signal: AbortSignal;
  report(progress: Progress): void;
}

export interface RunningJob extends Pick<JobOptions, 'name' | 'action'> {
  id: number;
  kind: NonNullable<JobOptions['kind']>;
  progress: ReadonlySignal<Progress>;
  cancel?(): void;
}

const running = signal<RunningJob[]>([]);
let started = 0;

export const jobs: ReadonlySignal<RunningJob[]> = running;

export const busy: ReadonlySignal<boolean> = computed(() =>
  running.value.some(({ kind }) => kind === 'foreground'),
);

/** Resolves once no foreground job runs. */
export async function whenIdle(): Promise<void> {
  if (!busy.peek()) return;
  const { promise, resolve } = Promise.withResolvers<void>();
  await promise.finally(busy.subscribe((isBusy) => isBusy || resolve()));
}

/** Lists the job for as long as the work runs, and settles as it does. Its signal is aborted afterwards too. */
export async function runJob<Result>(
  { name, kind = 'foreground', cancellable, action, ...options }: JobOptions,
  work: (job: Job) => Promise<Result>,
): Promise<Result> {
  const stop = new AbortController();
  const progress = signal<Progress>({});
  let unshown: Progress | undefined;
  const showing = setInterval(() => {
    if (unshown) progress.value = unshown;
    unshown = undefined;
  }, REPORT_MS);
  const job: Job = {
    signal: options.signal ? AbortSignal.any([stop.signal, options.signal]) : stop.signal,
    report(latest) {
      if (progress.peek().total === undefined && latest.total !== undefined) progress.value = latest;
      unshown = latest;
    },
  };
  const cancel = cancellable ? () => stop.abort() : undefined;
  const listed: RunningJob = { id: ++started, name, kind, action, progress, cancel };
  running.value = [...running.peek(), listed];
  try {
    job.signal.throwIfAborted();
    return await (kind === 'foreground' ? stayAwake(() => work(job)) : work(job));
  } finally {
    clearInterval(showing);
    stop.abort();
    running.value = running.peek().filter((other) => other !== listed);
  }
}
