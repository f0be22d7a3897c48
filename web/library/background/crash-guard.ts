// A tab that a model has run out of memory cannot say so. It leaves a mark that a clean end would clear.
import type { Signal } from '@preact/signals';

const MAX_CRASHES = 3;
/** A run that has lasted this long shows that the device can take it. */
const PROVEN_MS = 300_000;

export class CrashGuard {
  /** `unfinished` counts the runs in a row that have ended with their tab, the present one included. */
  constructor(private readonly unfinished: Signal<string>) {}

  get areTooMany(): boolean {
    return Number(this.unfinished.peek()) >= MAX_CRASHES;
  }

  forget(): void {
    this.unfinished.value = '';
  }

  /** `run` is told how many runs in a row have crashed. */
  async around(run: (crashes: number) => Promise<void>): Promise<void> {
    let before = Number(this.unfinished.peek()) || 0;
    const running = new AbortController();
    // Phones close hidden tabs as a matter of course, which is no crash.
    const mark = () => (this.unfinished.value = String(before + (document.hidden ? 0 : 1)));
    const clear = () => {
      before = 0;
      this.forget();
    };
    document.addEventListener('visibilitychange', mark, { signal: running.signal });
    addEventListener('pagehide', clear, { signal: running.signal });
    const proving = setTimeout(() => {
      clear();
      mark();
    }, PROVEN_MS);
    mark();
    try {
      await run(before);
    } finally {
      clearTimeout(proving);
      running.abort();
      clear();
    }
  }
}
