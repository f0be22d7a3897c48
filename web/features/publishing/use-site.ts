import { useMemo, useRef, useState } from 'preact/hooks';
import { service } from '../../library/connection.ts';
import { library, type SavedSite } from '../../library/library.ts';
import { reportFailure } from '../../ui/notice.tsx';
import { newSite, type Offer, settingsOf, siteFor, withSettings } from './saved-site.ts';

export interface OpenSite {
  offer: Offer;
  site: SavedSite;
  isSaved: boolean;
  /** Shows the change at once, and stores it. */
  change(changed: (site: SavedSite) => SavedSite): void;
  open(key: string): void;
  forget(): void;
}

const unstored = new Map<string, SavedSite>();
let storing = Promise.resolve();

/** One write at a time, of the latest state: a large site takes longer to store than a key to press. */
function store(site: SavedSite): void {
  unstored.set(site.id, site);
  storing = storing
    .then(async () => {
      const latest = unstored.get(site.id);
      if (unstored.delete(site.id) && latest) await service.saveSite(latest);
    })
    .catch(reportFailure);
}

/** The site in the dialog. It is stored from its first change on, so closing the dialog or the tab loses nothing. */
export function useSite(offers: Offer[], key: string | undefined, setKey: (key: string) => void): OpenSite {
  const offer = offers.find((each) => each.key === key) ?? (offers[0] as Offer);
  const [forgotten, setForgotten] = useState(0);
  const [, redraw] = useState<SavedSite>();
  /** The title and options of a site that was only begun, which go along to the next choice of photos. */
  const carried = useRef<SavedSite>(undefined);
  const state = useMemo(() => {
    const saved = siteFor(offer, library.sites.peek());
    const fresh = () => {
      const site = newSite(offer, library.sites.peek());
      const begun = carried.current && { ...settingsOf(carried.current), cover: undefined };
      return withSettings(site, { ...begun, offer: offer.key });
    };
    return { site: saved ?? fresh(), isSaved: Boolean(saved), isNew: !saved };
  }, [offer.key, forgotten]);
  const remove = () => storing.then(() => service.deleteSite(state.site.id));

  return {
    offer,
    site: state.site,
    isSaved: state.isSaved,
    change(changed) {
      state.site = withSettings(changed(state.site), { changed: Date.now() });
      state.isSaved = true;
      redraw(state.site);
      store(state.site);
    },
    open(next) {
      const isOnlyBegun = state.isNew && state.site.unticked.length === 0;
      carried.current = state.isNew ? state.site : undefined;
      if (isOnlyBegun && state.isSaved) remove().catch(reportFailure);
      setKey(next);
    },
    forget() {
      carried.current = undefined;
      remove().then(() => setForgotten(forgotten + 1), reportFailure);
    },
  };
}
