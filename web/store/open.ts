import type { Catalogue } from '../catalogue/catalogue.ts';
import { memoryBackend, type Stow } from './memory-backend.ts';
import { Store } from './store.ts';

/** An empty library that lasts as long as the process. */
export async function openInMemory(catalogue: Catalogue, stow?: Stow): Promise<Store> {
  const store = new Store(memoryBackend(stow), catalogue);
  await store.open();
  return store;
}
