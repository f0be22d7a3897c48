import { useRef } from 'preact/hooks';
import type { PhotoId } from '../../catalogue/photo.ts';
import { emptyQuery, FAVOURITES, type Query } from '../../catalogue/query.ts';
import { service } from '../../library/connection.ts';
import { library } from '../../library/library.ts';
import type { Holds } from '../../store/holds.ts';
import { useAnswer } from '../../ui/use-answer.ts';
import { type Offer, offersIn } from './offers.ts';

const { browsing, selection, albums, sites, revision } = library;

export interface Choice {
  offers: Offer[];
  holds: Holds;
  /** They can go out only from their originals, which are not at hand. */
  away: Set<PhotoId>;
}

async function offersAt(query: Query, all: PhotoId[]): Promise<Offer[]> {
  const named = [{ id: FAVOURITES, name: 'Favourites' }, ...albums.peek()];
  return offersIn({
    query,
    all,
    selected: selection.ids(),
    albums: await Promise.all(
      named.map(async (album) => ({ ...album, ids: await service.albumPhotos(album.id) })),
    ),
    sites: sites.peek(),
    idsAt: (page) => browsing.ids(page, 'close'),
  });
}

async function within(offer: Offer, all: Set<PhotoId>): Promise<Offer> {
  const members = offer.album && new Set(await service.albumPhotos(offer.album.id));
  const allowed = (ids: PhotoId[]) => ids.filter((id) => all.has(id) && (members?.has(id) ?? true));
  const { ids, wider } = offer;
  return { ...offer, ids: allowed(ids), wider: wider && { ...wider, ids: allowed(wider.ids) } };
}

async function withoutOriginals(): Promise<Set<PhotoId>> {
  const photos = await service.needingOriginals();
  const atHand = await library.atHand(photos);
  return new Set(photos.flatMap(({ id }, at) => (atHand[at] ? [] : id)));
}

/**
 * The sets that can be published. None holds a photo that lies only in left-out folders, and while the dialog
 * is open they can only shrink: a photo that is removed goes, and one that an import adds was never shown here.
 * A set that is left empty stays on offer, or a larger one would take its place unasked.
 */
export function useOffers(query: Query): Choice | undefined {
  const offers = useRef<Promise<Offer[]>>(undefined);
  const away = useRef<Promise<Set<PhotoId>>>(undefined);
  return useAnswer(async () => {
    const all = await browsing.ids({ ...emptyQuery, order: 'oldest' }, 'all');
    const allowed = new Set(all);
    away.current ??= withoutOriginals();
    offers.current = (offers.current ?? offersAt(query, all)).then((known) =>
      Promise.all(known.map((offer) => within(offer, allowed))),
    );
    return { offers: await offers.current, holds: await service.holds(), away: await away.current };
  }, [revision.value, albums.value]);
}
