// A tab that the model has run out of memory cannot say so. It leaves a mark that a clean end would clear.
import { setUnfinishedRuns, unfinishedRuns } from './state.ts';

export const MAX_CRASHES = 3;
/** A run that has lasted this long shows that the device can take it. */
const PROVEN_MS = 300_000;

export const crashCount = (): number => Number(unfinishedRuns.peek()) || 0;

/** `run` is told how many runs in a row have crashed. */
export async function guardedAgainstCrashes(run: (crashes: number) => Promise<void>): Promise<void> {
  let before = crashCount();
  const running = new AbortController();
  // Phones close hidden tabs as a matter of course, which is no crash.
  const mark = () => setUnfinishedRuns(String(before + (document.hidden ? 0 : 1)));
  const clear = () => {
    before = 0;
    setUnfinishedRuns('');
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
