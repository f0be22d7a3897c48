import { type Remote, wrap } from 'comlink';
import { workers } from '../../jobs/readers.ts';
import { library } from '../../library/library.ts';
import { KIT_FOLDER, KIT_LIST } from '../../site/gallery-format.ts';
import type { Pages } from '../../site/pages.ts';
import type { Open } from '../../site/pages.worker.ts';
import plainStyle from '../../site/plain.css?raw';
import type { Draft, Kind } from '../../site/site.ts';
import type { Workshop } from '../../site/workshop.ts';
import { PLAIN_STYLE_PATH } from '../../site/xhtml.ts';

const NOT_LOADED = 'A part of Huetrail could not be loaded. Reload the page and try again.';

async function kitFile(path: string): Promise<{ path: string; content: Blob }> {
  const response = await fetch(`${KIT_FOLDER}/${path}`).catch(() => undefined);
  if (!response?.ok) throw new Error(NOT_LOADED);
  return { path, content: await response.blob() };
}

async function kit(kind: Kind): Promise<{ path: string; content: Blob }[]> {
  if (kind === 'plain')
    return [await kitFile('icon.svg'), { path: PLAIN_STYLE_PATH, content: new Blob([plainStyle]) }];
  const paths: string[] = JSON.parse(await (await kitFile(KIT_LIST)).content.text());
  return Promise.all(paths.map(kitFile));
}

/** Each draft has a worker of its own. Ending it cancels at once, and hands its memory back. */
async function pages(draft: Draft, signal: AbortSignal): Promise<Pages> {
  signal.throwIfAborted();
  const worker = new Worker(new URL('../../site/pages.worker.ts', import.meta.url), { type: 'module' });
  signal.addEventListener('abort', () => worker.terminate());
  const answer = <Value>(call: Promise<Value>) =>
    new Promise<Value>((resolve, reject) => {
      signal.throwIfAborted();
      const abort = () => reject(signal.reason);
      signal.addEventListener('abort', abort);
      worker.onerror = () => reject(new Error(NOT_LOADED));
      call.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
    });
  const remote = (await answer(wrap<Open>(worker)(draft))) as Remote<Pages>;
  return { outline: () => answer(remote.outline()), next: () => answer(remote.next()) };
}

export const workshop: Workshop = {
  preview: library.thumbnail,
  original: library.original,
  atHand: library.atHand,
  render: (file, side, signal, quality) => workers.run((jobs) => jobs.render(file, side, quality), signal),
  kit,
  pages,
};
