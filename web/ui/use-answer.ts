import { useLayoutEffect, useState } from 'preact/hooks';
import { reportFailure } from './notice.tsx';

/**
 * The latest answer to a question that is asked again whenever `inputs` change. The one before stays
 * meanwhile. `signal` aborts once the answer is no longer wanted.
 */
export function useAnswer<Answer>(
  ask: (signal: AbortSignal) => Promise<Answer>,
  inputs: unknown[],
): Answer | undefined {
  const [answer, setAnswer] = useState<Answer>();
  useLayoutEffect(() => {
    const asking = new AbortController();
    const { signal } = asking;
    ask(signal).then(
      (value) => signal.aborted || setAnswer(() => value),
      (error) => signal.aborted || reportFailure(error),
    );
    return () => asking.abort();
  }, inputs);
  return answer;
}
