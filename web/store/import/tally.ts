import { type Signal, signal } from '@preact/signals';

/** The pace is judged from this much of the recent past, once there is a second of it. */
const PACE_WINDOW_MS = 20_000;
const MIN_PACE_MS = 1000;

export interface Skipped {
  path: string;
  cause: string;
}

/** How an import stands. */
export interface Report {
  /** Files come across while folders are still being listed; undefined afterwards. */
  listed?: number;
  done: number;
  total: number;
  secondsLeft?: number;
  /** Files whose photo the library had already. */
  known: number;
  videos: number;
  others: number;
  /** Files in a bin. */
  deleted: number;
  skipped: Skipped[];
  /** Why the import stopped early, unless the user stopped it. */
  failure?: string;
}

const blank = (): Report => ({ done: 0, total: 0, known: 0, videos: 0, others: 0, deleted: 0, skipped: [] });

/** Counts as files go by, and shows the counts only when asked, so that the page renders seldom. */
export class Tally {
  readonly report: Signal<Report> = signal(blank());
  counts = blank();
  #pace: { time: number; done: number }[] = [];

  passOver(kind: 'video' | 'other' | 'deleted'): void {
    this.counts[kind === 'deleted' ? kind : (`${kind}s` as const)]++;
  }

  skip(path: string, cause: string): void {
    this.counts.skipped.push({ path, cause });
  }

  reset(): void {
    this.counts = blank();
    this.show();
  }

  show(): void {
    const { skipped } = this.counts;
    this.report.value = { ...this.counts, skipped: [...skipped], secondsLeft: this.#secondsLeft() };
  }

  #secondsLeft(): number | undefined {
    const { listed, done, total } = this.counts;
    const time = performance.now();
    if (listed !== undefined || done === total) {
      this.#pace = [];
      return undefined;
    }
    this.#pace.push({ time, done });
    while (time - (this.#pace[1]?.time ?? time) > PACE_WINDOW_MS) this.#pace.shift();
    const [since = { time, done }] = this.#pace;
    if (time - since.time < MIN_PACE_MS || done === since.done) return undefined;
    return ((total - done) * (time - since.time)) / (done - since.done) / 1000;
  }
}
