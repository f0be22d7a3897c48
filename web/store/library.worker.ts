import { expose } from 'comlink';
import { Browsing } from '../catalogue/browsing.ts';
import { Catalogue } from '../catalogue/catalogue.ts';
import { undoLock } from './database.ts';
import { Mirror } from './mirror.ts';
import { sweep } from './removal.ts';
import { libraryService } from './service.ts';
import { type Changes, Store } from './store.ts';

export interface Opening {
  name: string;
  /** False where the browser has no usable storage. */
  lasting: boolean;
  /** Calls wait in these ports until the library is open. */
  service: MessagePort;
  browsing: MessagePort;
}

/** Sent through the service's port, so that a change arrives before the reply to the call that made it. */
export type News = { changes: Changes } | { failure: string };

const compiling = Catalogue.create();

async function open({ name, lasting, service, browsing }: Opening): Promise<void> {
  // @ts-expect-error: the package exports no types for this module, which only replaces globals.
  if (!lasting) await import('fake-indexeddb/auto');
  const catalogue = await compiling;
  const otherTabs = lasting ? new BroadcastChannel(name) : undefined;
  const store = new Store(name, new Mirror(catalogue), {
    changed: (changes) => service.postMessage({ changes } satisfies News),
    wrote: () => otherTabs?.postMessage('wrote'),
  });
  otherTabs?.addEventListener('message', () => store.refresh());
  await store.refresh();
  expose(libraryService(store), service);
  expose(new Browsing(catalogue), browsing);
  const { removal } = store.mirror.state;
  // A full disk can stop this, and the next opening tries again.
  if (removal) await navigator.locks.request(undoLock(name), () => sweep(store, removal.id)).catch(() => {});
}

addEventListener(
  'message',
  ({ data }: MessageEvent<Opening>) =>
    open(data).catch((error) => data.service.postMessage({ failure: String(error) } satisfies News)),
  { once: true },
);
