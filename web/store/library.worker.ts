import { expose } from 'comlink';
import { messageOf } from '../base/errors.ts';
import { Browsing } from '../catalogue/browsing.ts';
import { Catalogue } from '../catalogue/catalogue.ts';
import type { Backend } from './backend.ts';
import { browserBackend } from './browser-backend.ts';
import type { Changes } from './changes.ts';
import { needsScreening } from './follow/unscreened.ts';
import { sweep } from './removal-calls.ts';
import { libraryService } from './service.ts';
import { Store } from './store.ts';

/** Long enough for the first page and its pictures to be served. */
const SWEEP_AFTER_MS = 3000;
const SWEEP_EVERY_MS = 60 * 60 * 1000;

export interface Opening {
  name: string;
  /** False where the browser gives no storage. */
  isKept: boolean;
  /** Calls wait in these ports until the library is open. */
  service: MessagePort;
  browsing: MessagePort;
}

/** Sent through the service's port, so that a change arrives before the reply to the call that made it. */
export type News =
  | { kind: 'changes'; changes: Changes }
  | { kind: 'derived' | 'blocked' }
  | { kind: 'failed'; cause: string; isNewer: boolean };

const failureOf = (error: unknown): News => ({
  kind: 'failed',
  cause: messageOf(error),
  isNewer: error instanceof Error && error.name === 'VersionError',
});

const compiling = Catalogue.create();

async function open({ name, isKept, service, browsing }: Opening, tell: (news: News) => void): Promise<void> {
  const backend: Backend = isKept
    ? browserBackend(name, () => tell({ kind: 'blocked' }))
    : (await import('./memory-backend.ts')).memoryBackend();
  const otherTabs = isKept ? new BroadcastChannel(name) : undefined;
  const catalogue = await compiling;
  const store: Store = new Store(backend, catalogue, {
    onChanges: (changes) => tell({ kind: 'changes', changes }),
    onDerived: () => tell({ kind: 'derived' }),
    onLost: (error) => tell(failureOf(error)),
    onWrite: () => otherTabs?.postMessage('wrote'),
  });
  // If a look or a sweep fails, as on a full disk, the next one tries again.
  otherTabs?.addEventListener('message', () => store.refresh().catch(() => {}));
  await store.open();
  if (needsScreening(store))
    await import('./follow/keeping-out.ts').then(({ screenLibrary }) => screenLibrary(store)).catch(() => {});
  expose(libraryService(store), service);
  expose(new Browsing(catalogue), browsing);
  const sweepQuietly = () => sweep(store).catch(() => {});
  setTimeout(sweepQuietly, SWEEP_AFTER_MS);
  setInterval(sweepQuietly, SWEEP_EVERY_MS);
}

addEventListener(
  'message',
  ({ data }: MessageEvent<Opening>) => {
    const tell = (news: News) => data.service.postMessage(news);
    open(data, tell).catch((error) => tell(failureOf(error)));
  },
  { once: true },
);
