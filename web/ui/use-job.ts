import { useEffect, useRef, useState } from 'preact/hooks';
import { isAbort, messageOf } from '../base/errors.ts';
import { type Job, type JobOptions, runJob } from '../jobs/registry.ts';

interface JobState {
  running?: boolean;
  cancelled?: boolean;
  problem?: string;
}

export interface OwnJob extends JobState {
  /** Replaces the work under way, if any. */
  start(work: (job: Job) => Promise<void>): void;
  cancel(): void;
}

/** One job of the registry at a time, which ends with the component. */
export function useJob(name: string, kind?: JobOptions['kind']): OwnJob {
  const [state, setState] = useState<JobState>({});
  const latest = useRef<AbortController | undefined>(undefined);
  useEffect(() => () => latest.current?.abort(), []);
  return {
    ...state,
    start(work) {
      latest.current?.abort();
      const own = new AbortController();
      latest.current = own;
      setState({ running: true });
      runJob({ name, kind, cancellable: true, signal: own.signal }, work)
        .then(
          () => ({}),
          (error) => (isAbort(error) ? { cancelled: true } : { problem: messageOf(error) }),
        )
        .then((outcome) => latest.current === own && setState(outcome));
    },
    cancel: () => latest.current?.abort(),
  };
}
