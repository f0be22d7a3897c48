import { type Remote, wrap } from 'comlink';
import type { Jobs } from '../media/reader.worker.ts';
import { Pool } from './pool.ts';

/** Beyond this, the disk and the library set the pace, and more workers only take memory. */
const MAX_WORKERS = 8;

/** The one pool that imports, the viewer and publishing share. */
export const workers: Pool<Remote<Jobs>> = new Pool(
  Math.min(MAX_WORKERS, navigator.hardwareConcurrency || 2),
  (onUnavailable) => {
    const worker = new Worker(new URL('../media/reader.worker.ts', import.meta.url), { type: 'module' });
    worker.onerror = () =>
      onUnavailable(new Error('The photo reader could not be loaded. Reload the page and try again.'));
    return { api: wrap<Jobs>(worker), terminate: () => worker.terminate() };
  },
);
