import type { Remote } from 'comlink';
import { inWorker } from '../../jobs/worker.ts';
import type { Jobs } from './worker/main.ts';

export const inLab = <Result>(
  signal: AbortSignal,
  use: (jobs: Remote<Jobs>) => Promise<Result>,
): Promise<Result> =>
  inWorker(new Worker(new URL('./worker/main.ts', import.meta.url), { type: 'module' }), signal, use);
