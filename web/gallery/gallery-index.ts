// The gallery's index, in a worker. It is fetched only once a visitor may want more than the album's start.
import { signal } from '@preact/signals';
import type { Remote } from 'comlink';
import type { PhotoId } from '../catalogue/photo.ts';
import type { Served } from '../catalogue/search/search.ts';
import { startWorker } from '../jobs/worker.ts';
import { INDEX_PATH } from '../site/gallery-format.ts';
import { fetchedAfresh } from './site-files.ts';
import type { GalleryCalls } from './worker.ts';

interface OpenIndex {
  browsing: Remote<Served>;
  albumOrder(): Promise<PhotoId[]>;
}

/** What a visitor who waits for the index is told. Nothing is, while nobody waits. */
export const indexState = signal<'loading' | 'failed' | undefined>(undefined);

const opened = Promise.withResolvers<OpenIndex>();
let progress: 'none' | 'loading' | 'open' = 'none';

/** Also tries again after a failure. */
export async function loadIndex(): Promise<void> {
  if (indexState.peek()) indexState.value = 'loading';
  if (progress !== 'none') return;
  progress = 'loading';
  const { api, guard, stop } = startWorker<GalleryCalls>(
    new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
  );
  try {
    const browsing = await guard(api.open(await (await fetchedAfresh(INDEX_PATH)).blob()));
    opened.resolve({ browsing: browsing as Remote<Served>, albumOrder: () => api.albumOrder() });
    progress = 'open';
    indexState.value = undefined;
  } catch {
    stop();
    progress = 'none';
    if (indexState.peek()) indexState.value = 'failed';
  }
}

/** Never rejects. What the visitor asked for happens as soon as a try succeeds. */
export function theIndex(): Promise<OpenIndex> {
  if (progress !== 'open') {
    indexState.value = 'loading';
    loadIndex();
  }
  return opened.promise;
}

addEventListener('online', () => indexState.peek() && loadIndex());
