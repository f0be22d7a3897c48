import { type SavedSite, SITES } from './schema.ts';
import type { Store } from './store.ts';

export function siteCalls(store: Store) {
  return {
    saveSite: ({ id, ...site }: SavedSite) => store.write((draft) => draft.table(SITES).set(id, site)),
    deleteSite: (id: string) => store.write((draft) => draft.table(SITES).delete(id)),
  };
}
