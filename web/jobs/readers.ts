import type { Remote } from 'comlink';
import type { Jobs } from '../media/reader.worker.ts';
import { Pool } from './pool.ts';
import { startWorker } from './worker.ts';

/** Beyond this, the disk and the library set the pace, and more workers only take memory. */
const MAX_WORKERS = 8;

/** The one pool that imports, the viewer and publishing share. */
export const readers: Pool<Remote<Jobs>> = new Pool(
  Math.min(MAX_WORKERS, navigator.hardwareConcurrency || 2),
  (onUnavailable) =>
    startWorker<Jobs>(
      new Worker(new URL('../media/reader.worker.ts', import.meta.url), { type: 'module' }),
      undefined,
      onUnavailable,
    ),
);
