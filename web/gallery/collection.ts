// A published gallery as the browsing screens see it. It reads its own files and stores nothing.
import { signal } from '@preact/signals';
import { type Remote, wrap } from 'comlink';
import type { Browsing } from '../catalogue/browsing.ts';
import type { Photo } from '../catalogue/photo.ts';
import { topPlace } from '../catalogue/place.ts';
import { INDEX_PATH, picturePath, START_PATH, type Start, thumbnailPath } from '../site/gallery-format.ts';
import type { Collection } from '../walk/collection.ts';
import type { Open } from './worker.ts';

const NOT_LOADED = 'The gallery could not be loaded. Check your connection and try again.';
/** What a visitor does before their first click. */
const SIGNS_OF_LIFE = ['pointermove', 'pointerdown', 'keydown', 'wheel'];

/** Whether the visitor is waiting for the index. */
export const waiting = signal(false);

async function fetched(path: string, cache?: RequestCache): Promise<Response> {
  const response = await fetch(path, { cache }).catch(() => undefined);
  if (!response?.ok) throw new Error(NOT_LOADED);
  return response;
}

/** A picture keeps its address when a site is published again. These two change under theirs. */
const fetchedAfresh = (path: string) => fetched(path, 'no-cache');

export const loadStart = async (): Promise<Start> => (await fetchedAfresh(START_PATH)).json();

let opening: Promise<Remote<Browsing>> | undefined;

function opened(): Promise<Remote<Browsing>> {
  if (opening) return opening;
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  const open = async () => wrap<Open>(worker)(await (await fetchedAfresh(INDEX_PATH)).blob());
  opening = new Promise<Remote<Browsing>>((resolve, reject) => {
    worker.onerror = reject;
    open().then(resolve, reject);
  }).catch((cause) => {
    worker.terminate();
    opening = undefined;
    throw new Error(NOT_LOADED, { cause });
  });
  return opening;
}

/** The first page was worked out when the site was made. Anything else waits for the index. */
function browsingFrom({ palette, page }: Start): Remote<Browsing> {
  let browsing: Remote<Browsing> | undefined;
  const call = async (method: keyof Browsing, args: unknown[]) => {
    if (method === 'palette') return palette;
    if (method === 'page' && JSON.stringify(args) === JSON.stringify([topPlace])) return page;
    if (!browsing) {
      waiting.value = true;
      browsing = await opened().finally(() => {
        waiting.value = false;
      });
    }
    return Reflect.apply(browsing[method], browsing, args);
  };
  return new Proxy({} as Remote<Browsing>, {
    get:
      (_, method: keyof Browsing) =>
      (...args: unknown[]) =>
        call(method, args),
  });
}

export function collectionFrom(start: Start): Collection {
  // A failure is reported once the index is needed, which also tries again.
  for (const sign of SIGNS_OF_LIFE)
    addEventListener(sign, () => opened().catch(() => {}), { once: true, passive: true });
  const picture = async ({ id }: Photo) =>
    start.hasPictures ? (await fetched(picturePath(id))).blob() : undefined;
  return {
    browsing: browsingFrom(start),
    revision: signal(0),
    thumbnailUrl: thumbnailPath,
    picture,
    original: async () => undefined,
    isUndated: !start.hasDates,
  };
}
