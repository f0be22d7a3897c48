import type { VideoMaker } from '../media/video/public-video.ts';
import { startWorker } from './worker.ts';

/** Writes videos anew in a worker of its own, which lasts until the signal is aborted. */
export function startVideoMaker(signal: AbortSignal): VideoMaker {
  const { api, guard } = startWorker<VideoMaker>(
    new Worker(new URL('../media/video/maker.worker.ts', import.meta.url), { type: 'module' }),
    signal,
  );
  return {
    plan: (file, filmed) => guard(api.plan(file, filmed)),
    make: (file, plan) => guard(api.make(file, plan)),
  };
}
