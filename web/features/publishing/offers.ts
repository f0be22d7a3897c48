// The sets of photos that the dialog offers, and the saved site that each belongs to.
import { fieldsOf } from '../../catalogue/address.ts';
import type { PhotoId } from '../../catalogue/photo.ts';
import { albumOf, type Query } from '../../catalogue/query.ts';
import type { SavedSite } from '../../library/library.ts';
import { UNTITLED } from '../../site/site.ts';
import { PAGE_OFFER, queryOfOffer } from '../../store/sites.ts';
import { settingsOf } from './saved-site.ts';

/** A set of photos that a site can be made from. */
export interface Offer {
  /** Tells it from the others in the dialog. */
  key: string;
  name: string;
  siteId: string;
  /** What a new site notes of its set: "library", "album:ID", "page:ADDRESS", "page" or "selection". */
  origin: string;
  /** In the order of the album or, for other sets, of time. */
  ids: PhotoId[];
  album?: { id: string; cover?: PhotoId };
  /** The site's photos that this set lacks. Publishing the set takes them out of the site. */
  dropped?: PhotoId[];
  /** The set, with the photos of the selection or the page added. */
  wider?: { name: string; ids: PhotoId[] };
}

/** The library as the user is looking at it. */
export interface Scene {
  query: Query;
  /** In the order of time. */
  all: PhotoId[];
  selected: PhotoId[];
  albums: { id: string; name: string; cover?: PhotoId; ids: PhotoId[] }[];
  sites: SavedSite[];
  idsAt(query: Query): Promise<PhotoId[]>;
}

/** A page of picks or close matches has no address that would give its photos again. */
function originOf(query: Query): string {
  const isFiltered = query.steps.length + query.palette.length + Object.keys(query.painting).length === 0;
  return isFiltered ? PAGE_OFFER + fieldsOf({ ...query, order: 'best' }) : 'page';
}

/** The same in every tab, so that two tabs which begin a site of one set begin one site. */
function newSiteId(ids: PhotoId[], sites: SavedSite[]): string {
  let sum = ids.reduce((total, id) => (total + Number.parseInt(id.slice(0, 8), 16)) >>> 0, 0);
  while (sites.some(({ id }) => id === `set:${sum}`)) sum++;
  return `set:${sum}`;
}

/** A site of the very same photos, or else of the same page, or else of mostly the same photos. */
function siteLike({ ids, origin }: Pick<Offer, 'ids' | 'origin'>, saved: Offer[]): Offer | undefined {
  const members = new Set(ids);
  const shares = new Map(
    saved.map((site) => [
      site,
      site.ids.filter((id) => members.has(id)).length / Math.max(ids.length, site.ids.length),
    ]),
  );
  const likeness = (site: Offer) => shares.get(site) ?? 0;
  const ranked = saved.toSorted((a, b) => likeness(b) - likeness(a));
  return (
    ranked.find((site) => likeness(site) === 1) ??
    ranked.find((site) => origin.startsWith(PAGE_OFFER) && site.origin === origin) ??
    ranked.find((site) => likeness(site) >= 0.5)
  );
}

/** The first is what the user most likely came for. */
export async function offersIn({ query, all, selected, albums, sites, idsAt }: Scene): Promise<Offer[]> {
  const inTime = (ids: PhotoId[]) => {
    const wanted = new Set(ids);
    return all.filter((id) => wanted.has(id));
  };
  const lasting = [
    { origin: 'library', name: 'The whole library', ids: all },
    ...albums.map(({ id, name, cover, ids }) => ({
      origin: `album:${id}`,
      name: `Album: ${name}`,
      ids,
      album: { id, cover },
    })),
  ].map((set): Offer => {
    const site = sites.find((it) => settingsOf(it).offer === set.origin);
    return { ...set, key: set.origin, siteId: site?.id ?? set.origin };
  });
  const here = await idsAt(query);
  const opened = lasting.filter(({ album }) => album && album.id === albumOf(query));
  const isWholeAlbum = opened.some(({ ids }) => inTime(ids).length === here.length);
  const isPart = !isWholeAlbum && here.length < all.length;
  const atHand = [
    { key: 'selection', origin: 'selection', name: 'The selection', ids: inTime(selected) },
    {
      key: 'page',
      origin: originOf(query),
      name: 'The photos on this page',
      ids: isPart ? inTime(here) : [],
    },
  ].filter(({ ids }) => ids.length > 0);

  async function offerOf(site: SavedSite): Promise<Offer> {
    const { offer: origin } = settingsOf(site);
    const page = queryOfOffer(origin);
    const ids = inTime([...site.photos, ...(page ? await idsAt(page) : [])]);
    const wider = atHand
      .map((set) => ({ name: set.name, ids: inTime([...ids, ...set.ids]) }))
      .find((set) => set.ids.length > ids.length);
    const name = `Site: ${site.title.trim() || UNTITLED}`;
    return { key: `site:${site.id}`, siteId: site.id, origin, name, ids, wider };
  }
  const saved = await Promise.all(
    sites
      .toSorted((a, b) => settingsOf(b).changed - settingsOf(a).changed)
      .map(async (site) => lasting.find(({ siteId }) => siteId === site.id) ?? offerOf(site)),
  );
  const unnamed = saved.filter((offer) => !lasting.includes(offer));
  const repeated = new Set<Offer>();
  const ofSets = atHand.flatMap((set): Offer[] => {
    const fresh = { ...set, siteId: newSiteId(set.ids, sites) };
    const site = siteLike(set, unnamed);
    if (!site) return [fresh];
    const members = new Set(set.ids);
    const known = { ...set, siteId: site.siteId, dropped: site.ids.filter((id) => !members.has(id)) };
    if (known.dropped.length > 0 || site.ids.length < set.ids.length)
      return [known, { ...fresh, key: `new ${set.key}`, name: `${set.name}, as a new site` }];
    if (!site.wider) repeated.add(site);
    return [known];
  });
  const first = isWholeAlbum ? [...opened, ...ofSets] : [...ofSets, ...opened];
  return [...new Set([...first, ...saved, ...lasting])].filter(
    (offer) =>
      !repeated.has(offer) &&
      (offer.ids.length > 0 || offer.ids === all || [...first, ...saved].includes(offer)),
  );
}
