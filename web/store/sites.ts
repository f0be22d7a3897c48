// A saved site, and the changes to it. A photo goes out only if its owner has seen and accepted it.
import { union } from '../base/union.ts';
import { queryAt } from '../catalogue/address.ts';
import type { PhotoId } from '../catalogue/photo.ts';
import type { Query } from '../catalogue/query.ts';
import type { Hold, Holds } from './holds.ts';
import type { SavedSite } from './schema.ts';

/** What a tab shows when the user first changes a site. It counts only if no tab has saved the site yet. */
export interface SiteStart {
  id: string;
  /** "library", "album:ID", "page:ADDRESS", or something else for a set that has no name. */
  offer: string;
  shown: PhotoId[];
}

/** Each says only what the user did, so that it undoes nothing that another tab has done. */
export type SiteChange =
  /** `despite` has the reasons against these photos that the user was told. */
  | { kind: 'tick'; ids: PhotoId[]; despite?: Record<PhotoId, Hold[]> }
  | { kind: 'untick'; ids: PhotoId[] }
  /** They are no longer of the site's set. A refusal of one stays. */
  | { kind: 'drop'; ids: PhotoId[] }
  /** An undefined option takes its default. */
  | { kind: 'set'; title?: string; options: Partial<SavedSite['options']> };

function without(ids: PhotoId[], unwanted: PhotoId[]): PhotoId[] {
  const out = new Set(unwanted);
  return ids.filter((id) => !out.has(id));
}

export const albumOfOffer = (offer: unknown): string | undefined => /^album:(.*)/s.exec(String(offer))?.[1];

export const PAGE_OFFER = 'page:';

/** The page that a site was made from, if that has an address. */
export const queryOfOffer = (offer: unknown): Query | undefined =>
  String(offer).startsWith(PAGE_OFFER)
    ? queryAt(new URLSearchParams(String(offer).slice(PAGE_OFFER.length)))
    : undefined;

/** The library and an album have one site each. */
export const isLasting = (offer: unknown): boolean => offer === 'library' || Boolean(albumOfOffer(offer));

/** The id under which a site that comes back belongs among these: its own, or that of its album's site. */
export function placeOf(
  id: string,
  { offer }: SavedSite['options'],
  sites: [string, Omit<SavedSite, 'id'>][],
): string {
  if (sites.some(([other]) => other === id) || !isLasting(offer)) return id;
  return sites.find(([, { options }]) => options.offer === offer)?.[0] ?? id;
}

export const refusedIn = (sites: Pick<SavedSite, 'unticked'>[]): Set<PhotoId> =>
  new Set(sites.flatMap(({ unticked }) => unticked));

/** A photo that is unticked in any other site starts unticked here too. */
export function newSite({ id, offer, shown }: SiteStart, refused: Set<PhotoId>): SavedSite {
  return {
    id,
    title: '',
    photos: shown,
    unticked: shown.filter((it) => refused.has(it)),
    options: { offer },
  };
}

export function withChange(site: SavedSite, change: SiteChange): SavedSite {
  if (change.kind === 'set') {
    const options = Object.entries({ ...site.options, ...change.options }).flatMap(([name, value]) =>
      value === undefined ? [] : [[name, value]],
    );
    return { ...site, title: change.title ?? site.title, options: Object.fromEntries(options) };
  }
  if (change.kind === 'drop') return { ...site, photos: without(site.photos, change.ids) };
  const photos = union(site.photos, change.ids);
  if (change.kind === 'untick') return { ...site, photos, unticked: union(site.unticked, change.ids) };
  const despite = { ...site.despite, ...change.despite };
  return { ...site, photos, unticked: without(site.unticked, change.ids), despite };
}

/** Two records of one site. The first stands, but what either refuses stays out. */
export const joinSites = <Site extends Pick<SavedSite, 'unticked'>>(
  mine: Site | undefined,
  theirs: Site,
): Site => (mine ? { ...mine, unticked: union(mine.unticked, theirs.unticked) } : theirs);

export interface Standing {
  going: PhotoId[];
  /** They joined the set after the site was made, and nobody has ticked or unticked them. */
  unreviewed: PhotoId[];
  /** There is a reason against them that the user has not overruled. */
  held: PhotoId[];
}

export function standingOf(site: Omit<SavedSite, 'id'>, ids: PhotoId[], holds: Holds): Standing {
  const [reviewed, refused] = [new Set(site.photos), new Set(site.unticked)];
  const standing: Standing = { going: [], unreviewed: [], held: [] };
  for (const id of ids) {
    if (holds.get(id)?.some((hold) => !site.despite?.[id]?.includes(hold))) standing.held.push(id);
    else if (!refused.has(id)) standing[reviewed.has(id) ? 'going' : 'unreviewed'].push(id);
  }
  return standing;
}
