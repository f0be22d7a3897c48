import { type Remote, wrap } from 'comlink';
import type { Jobs } from './worker/main.ts';

/** Gives a job a worker of its own. Ending that worker cancels at once, and hands its memory back. */
export async function inWorker<Result>(
  signal: AbortSignal,
  job: (jobs: Remote<Jobs>) => Promise<Result>,
): Promise<Result> {
  signal.throwIfAborted();
  const worker = new Worker(new URL('./worker/main.ts', import.meta.url), { type: 'module' });
  try {
    return await new Promise((resolve, reject) => {
      signal.addEventListener('abort', () => reject(signal.reason));
      worker.onerror = () => reject(new Error('The lab could not be loaded. Reload the page and try again.'));
      job(wrap<Jobs>(worker)).then(resolve, reject);
    });
  } finally {
    worker.terminate();
  }
}
