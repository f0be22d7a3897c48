import { useEffect, useRef, useState } from 'preact/hooks';
import { messageOf } from '../../ui/notice.tsx';

interface JobState {
  running?: boolean;
  cancelled?: boolean;
  problem?: string;
}

export interface Job extends JobState {
  /** Replaces the work under way, if any. */
  start(work: (signal: AbortSignal) => Promise<void>): void;
  cancel(): void;
}

/** One piece of work at a time, which ends with the component. */
export function useJob(): Job {
  const [state, setState] = useState<JobState>({});
  const controller = useRef<AbortController | undefined>(undefined);
  useEffect(() => () => controller.current?.abort(), []);
  return {
    ...state,
    start(work) {
      controller.current?.abort();
      controller.current = new AbortController();
      const { signal } = controller.current;
      setState({ running: true });
      work(signal)
        .then(
          () => ({}),
          (error) => ({ problem: messageOf(error) }),
        )
        .then((outcome) => signal.aborted || setState(outcome));
    },
    cancel() {
      controller.current?.abort();
      setState({ cancelled: true });
    },
  };
}
