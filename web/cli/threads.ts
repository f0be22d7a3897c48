import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { type Remote, wrap } from 'comlink';
import nodeEndpoint from 'comlink/dist/esm/node-adapter.js';
import { Pool } from '../jobs/pool.ts';
import { besideCode } from './installed.ts';

/** The app's pool, with a thread for each core. `entry` is one of the bundle's. */
export const threadsOf = <Api>(
  entry: string,
  size = availableParallelism(),
  workerData?: unknown,
): Pool<Remote<Api>> =>
  new Pool(size, (onUnavailable) => {
    // A decoder's own complaints would end up among the lines of `list`.
    const worker = new Worker(besideCode(`${entry}.js`), { workerData, stdout: true, stderr: true });
    for (const output of [worker.stdout, worker.stderr]) output.resume();
    worker.on('error', onUnavailable);
    return { api: wrap<Api>(nodeEndpoint(worker)), stop: () => void worker.terminate() };
  });
