import type { Remote } from 'comlink';
import loadPublish from '#wasm/publish';
import { describeExample, renderPicture } from '../../jobs/pictures.ts';
import { startVideoMaker } from '../../jobs/video-maker.ts';
import { startWorker } from '../../jobs/worker.ts';
import { library } from '../../library/library.ts';
import { KIT_FOLDER } from '../../site/kit.ts';
import type { Pages } from '../../site/pages.ts';
import type { Open } from '../../site/pages.worker.ts';
import type { Draft } from '../../site/site.ts';
import type { Workshop } from '../../site/workshop.ts';

/** Enough to keep eight workers busy. */
const PHOTOS_AT_ONCE = 12;

async function kitFile(path: string): Promise<Blob> {
  const response = await fetch(`${KIT_FOLDER}/${path}`).catch(() => undefined);
  if (!response?.ok)
    throw new Error('The files that a site needs could not be loaded. Reload the page and try again.');
  return response.blob();
}

/** Each draft has a worker of its own. Ending it cancels at once, and hands its memory back. */
async function pages(draft: Draft, signal: AbortSignal): Promise<Pages> {
  const { api, guard } = startWorker<Open>(
    new Worker(new URL('../../site/pages.worker.ts', import.meta.url), { type: 'module' }),
    signal,
  );
  const remote = (await guard(api(draft))) as Remote<Pages>;
  return { outline: () => guard(remote.outline()), next: () => guard(remote.next()) };
}

export const browserWorkshop = async (): Promise<Workshop> => ({
  core: await loadPublish(),
  photosAtOnce: PHOTOS_AT_ONCE,
  preview: library.thumbnail,
  original: library.original,
  atHand: library.atHand,
  render: async (file, { original, ...how }, signal) =>
    original ? library.render(original, file, how, signal) : (await renderPicture(file, how, signal)).jpeg,
  describe: async (picture) => (await describeExample(new Blob([picture]))).description,
  remember: (_, make) => make(),
  kitFile,
  videoMaker: async (signal) => startVideoMaker(signal),
  pages,
});
