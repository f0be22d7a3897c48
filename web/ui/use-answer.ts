import { useEffect, useState } from 'preact/hooks';
import { reportFailure } from './notice.tsx';

/** The latest answer to a question that is asked again whenever `inputs` change. */
export function useAnswer<Answer>(ask: () => Promise<Answer>, inputs: unknown[]): Answer | undefined {
  const [answer, setAnswer] = useState<Answer>();
  useEffect(() => {
    let isCurrent = true;
    ask().then((value) => isCurrent && setAnswer(() => value), reportFailure);
    return () => {
      isCurrent = false;
    };
  }, inputs);
  return answer;
}
