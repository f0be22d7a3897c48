// The ways into renewal.ts, which is loaded only where some photo may be of an earlier release.
import { FACTS_VERSION } from '../../catalogue/photo.ts';
import type { Store } from '../store.ts';
import { RENEWED } from './earlier-facts.ts';
import type * as renewal from './renewal.ts';

/** A large library or a slow connection does not hold up the first page for longer. */
const PATIENCE_MS = 2000;

const isRenewed = ({ view }: Store, what: 'towns' | 'facts'): boolean =>
  view.size === 0 || view.table(RENEWED).get(what) === FACTS_VERSION;

/** If it fails, the next opening tries again. */
export async function renewOnOpening(store: Store): Promise<void> {
  if (isRenewed(store, 'towns')) return;
  const renewing = import('./renewal.ts').then(({ renewTowns }) => renewTowns(store)).catch(() => {});
  await Promise.race([renewing, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
}

/** The backup may be of an earlier release. */
export async function renewAfterRestoring(store: Store): Promise<void> {
  try {
    await store.write((draft) => {
      for (const what of ['towns', 'facts']) draft.table(RENEWED).delete(what);
    });
    await (await import('./renewal.ts')).renewTowns(store);
  } catch {
    // The photos are there all the same, and the next opening tries again.
  }
}

export function renewalCalls(store: Store) {
  const load = () => import('./renewal.ts');
  return {
    /** False if it is known that none does. */
    mayAwaitFacts: () => store.read(() => !isRenewed(store, 'facts')),
    countAwaitingFacts: async () => (isRenewed(store, 'facts') ? 0 : (await load()).countAwaiting(store)),
    awaitingFacts: async () => (await load()).awaiting(store),
    renewFacts: async (read: Parameters<typeof renewal.renewFacts>[1]) =>
      (await load()).renewFacts(store, read),
    renewSidecars: async (read: Parameters<typeof renewal.renewSidecars>[1]) =>
      (await load()).renewSidecars(store, read),
  };
}
