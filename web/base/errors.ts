export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Whether the work was cancelled, which is no failure. */
export const isAbort = (error: unknown): boolean => error instanceof Error && error.name === 'AbortError';

/** Settles as the promise does, or rejects as soon as the signal is aborted. */
export function untilAborted<Value>(promise: Promise<Value>, signal?: AbortSignal): Promise<Value> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal?.reason);
    if (signal?.aborted) abort();
    signal?.addEventListener('abort', abort);
    promise.then(resolve, reject).finally(() => signal?.removeEventListener('abort', abort));
  });
}
