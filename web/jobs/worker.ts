import { type Remote, wrap } from 'comlink';
import { untilAborted } from '../base/errors.ts';

const NOT_LOADED = 'A part of Huetrail could not be loaded. Reload the page and try again.';

export interface StartedWorker<Api> {
  api: Remote<Api>;
  /** Ends the worker at once, whatever it is doing, and gives its memory back. */
  stop(): void;
  /** A call to a worker that has ended would never settle. This one rejects, with the reason. */
  guard<Value>(call: Promise<Value>): Promise<Value>;
}

/**
 * Takes a `new Worker(new URL(…))`, which the bundler must see as written. `onUnavailable` hears if the
 * worker's code fails to load.
 */
export function startWorker<Api>(
  worker: Worker,
  signal?: AbortSignal,
  onUnavailable?: (error: Error) => void,
): StartedWorker<Api> {
  const ended = new AbortController();
  const end = (reason?: unknown) => {
    worker.terminate();
    ended.abort(reason);
  };
  worker.onerror = ({ message }) => {
    const error = new Error(NOT_LOADED, { cause: message });
    onUnavailable?.(error);
    end(error);
  };
  if (signal?.aborted) end(signal.reason);
  signal?.addEventListener('abort', () => end(signal.reason), { signal: ended.signal });
  return { api: wrap<Api>(worker), stop: () => end(), guard: (call) => untilAborted(call, ended.signal) };
}

/** Gives one piece of work a worker of its own, which ends with it. */
export async function inWorker<Api, Result>(
  worker: Worker,
  signal: AbortSignal | undefined,
  use: (api: Remote<Api>) => Promise<Result>,
): Promise<Result> {
  const { api, stop, guard } = startWorker<Api>(worker, signal);
  try {
    return await guard(use(api));
  } finally {
    stop();
  }
}
