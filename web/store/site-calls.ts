import type { PhotoId } from '../catalogue/photo.ts';
import { restackNow } from './organise.ts';
import { type SavedSite, SITES } from './schema.ts';
import {
  joinSites,
  newSite,
  placeOf,
  refusedIn,
  type SiteChange,
  type SiteStart,
  standingOf,
  withChange,
} from './sites.ts';
import type { Store } from './store.ts';
import { mayHaveBorrowedPreview } from './upgrades/earlier-facts.ts';
import { unscreenedIn } from './upgrades/unscreened.ts';

export function siteCalls(store: Store) {
  return {
    async holds() {
      const { holdsInLibrary } = await import('./holds.ts');
      await restackNow(store);
      return store.read(holdsInLibrary);
    },
    needingOriginals: () =>
      store.read((view) =>
        [...view.among((core) => core.mentioning('hasBorrowedPreview')), ...unscreenedIn(view)].filter(
          mayHaveBorrowedPreview,
        ),
      ),

    changeSite: (start: SiteStart, changes: SiteChange[]) =>
      store.write((draft) => {
        const sites = draft.table(SITES);
        const stored = sites.get(start.id);
        const before = stored
          ? { ...stored, id: start.id }
          : newSite(start, refusedIn(sites.entries().map(([, site]) => site)));
        const { id, ...site } = changes.reduce(withChange, before);
        sites.set(id, site);
      }),

    /** Whether all these photos may go out in the site, whatever any tab has done meanwhile. */
    async mayGoOut(id: string, ids: PhotoId[]) {
      // The opening's own try fails on a full disk.
      await (await import('./follow/keeping-out.ts')).screenLibrary(store);
      const { holdsInLibrary } = await import('./holds.ts');
      await restackNow(store);
      return store.read((view) => {
        const site = view.table(SITES).get(id);
        const going = site && standingOf(site, view.present(ids), holdsInLibrary(view)).going;
        return going?.length === ids.length;
      });
    },

    /** Resolves to what `saveSite` takes. */
    deleteSite: (id: string) =>
      store.write((draft): SavedSite | undefined => {
        const site = draft.table(SITES).get(id);
        draft.table(SITES).delete(id);
        return site && { ...site, id };
      }),

    /** Puts back a site that was forgotten. What was unticked in its successor stays so. */
    saveSite: ({ id, ...site }: SavedSite) =>
      store.write((draft) => {
        const sites = draft.table(SITES);
        const place = placeOf(id, site.options, sites.entries());
        sites.set(place, joinSites(site, sites.get(place) ?? site));
      }),
  };
}
