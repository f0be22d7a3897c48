import { useRef } from 'preact/hooks';
import type { PhotoId } from '../../catalogue/photo.ts';
import { albumOf, emptyQuery, FAVOURITES, type Query } from '../../catalogue/query.ts';
import { library } from '../../library/library.ts';
import { UNTITLED } from '../../site/site.ts';
import { useAnswer } from '../../ui/use-answer.ts';
import { type Offer, settingsOf, siteFor } from './saved-site.ts';

const { browsing, selection, albums, sites, revision } = library;

async function albumOffers(): Promise<Offer[]> {
  const all = [{ id: FAVOURITES, name: 'Favourites', cover: undefined }, ...albums.peek()];
  return Promise.all(
    all.map(async ({ id, name, cover }) => ({
      key: `album:${id}`,
      name: `Album: ${name}`,
      ids: await library.albumPhotos(id),
      album: { name, cover },
    })),
  );
}

/** The first is what the user most likely came for. `all` is the library in the order of time. */
async function offersAt(query: Query, all: PhotoId[]): Promise<Offer[]> {
  const inTime = (ids: PhotoId[]) => {
    const wanted = new Set(ids);
    return all.filter((id) => wanted.has(id));
  };
  const here = await browsing.ids(query, 'close');
  const ofAlbums = await albumOffers();
  const opened = ofAlbums.find(({ key }) => key === `album:${albumOf(query)}`);
  const isWholeAlbum = opened && inTime(opened.ids).length === here.length;
  const atHand = [
    { key: 'selection', name: 'The selection', ids: inTime(selection.ids()) },
    isWholeAlbum
      ? opened
      : { key: 'page', name: 'The photos on this page', ids: here.length < all.length ? inTime(here) : [] },
  ].filter(({ ids }) => ids.length > 0);
  const lasting = [{ key: 'library', name: 'The whole library', ids: all }, ...ofAlbums];
  const offerOf = new Map([...lasting, ...atHand].map((offer) => [siteFor(offer, sites.peek()), offer]));
  const saved = sites
    .peek()
    .toSorted((a, b) => settingsOf(b).changed - settingsOf(a).changed)
    .map(
      (site) =>
        offerOf.get(site) ?? {
          key: `site:${site.id}`,
          name: `Site: ${site.title.trim() || UNTITLED}`,
          ids: inTime(site.photos),
        },
    );
  return [...new Set([...atHand, ...saved, ...lasting])].filter(
    (offer) => offer.ids.length > 0 || offer.ids === all || saved.includes(offer),
  );
}

/** A set that loses nothing stays the same object, so its plan stands. */
function within(offer: Offer, allowed: Set<PhotoId>): Offer {
  const ids = offer.ids.filter((id) => allowed.has(id));
  return ids.length < offer.ids.length ? { ...offer, ids } : offer;
}

/**
 * The sets that can be published. None holds a photo of a left-out folder, and while the dialog is open they
 * can only shrink: a photo that is removed goes, and one that an import adds was never shown here. A set that
 * is left empty stays on offer, or a larger one would take its place unasked.
 */
export function useOffers(query: Query): Offer[] | undefined {
  const offers = useRef<Promise<Offer[]>>(undefined);
  return useAnswer(async () => {
    const all = await browsing.ids({ ...emptyQuery, order: 'oldest' }, 'all');
    const allowed = new Set(all);
    offers.current = (offers.current ?? offersAt(query, all)).then((known) =>
      known.map((offer) => within(offer, allowed)),
    );
    return offers.current;
  }, [revision.value]);
}
