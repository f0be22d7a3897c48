// A site as its owner left it. Of the photos on offer, only those that were reviewed and stayed ticked go out.
import * as v from 'valibot';
import type { PhotoId } from '../../catalogue/photo.ts';
import type { SavedSite } from '../../library/library.ts';
import { KINDS, PRIVATE_DEFAULTS } from '../../site/site.ts';

/** A set of photos that a site can be made from. */
export interface Offer {
  /** "library", "album:ID", or something else for a set that will not be found again. */
  key: string;
  name: string;
  /** In the order of the album or, for other sets, of time. */
  ids: PhotoId[];
  album?: { name: string; cover?: PhotoId };
}

/** A backup may hold anything here. What is not understood gives the private default. */
const settingsSchema = v.object({
  kind: v.fallback(v.picklist(KINDS), PRIVATE_DEFAULTS.kind),
  side: v.fallback(v.optional(v.pipe(v.number(), v.integer(), v.minValue(0))), undefined),
  withNames: v.fallback(v.boolean(), PRIVATE_DEFAULTS.withNames),
  withDates: v.fallback(v.boolean(), PRIVATE_DEFAULTS.withDates),
  withTowns: v.fallback(v.boolean(), PRIVATE_DEFAULTS.withTowns),
  withSubjects: v.fallback(v.boolean(), true),
  /** Only an album has an order of its own to follow instead. */
  byTime: v.fallback(v.boolean(), false),
  cover: v.fallback(v.optional(v.string()), undefined),
  offer: v.fallback(v.string(), ''),
  changed: v.fallback(v.number(), 0),
});

export type Settings = v.InferOutput<typeof settingsSchema> & { title: string };

export const settingsOf = ({ title, options }: SavedSite): Settings => ({
  ...v.parse(settingsSchema, options),
  title,
});

export function withSettings(site: SavedSite, change: Partial<Settings>): SavedSite {
  const { title, ...settings } = { ...settingsOf(site), ...change };
  const entries = Object.entries(settings).filter(([, value]) => value !== undefined);
  return { ...site, title, options: Object.fromEntries(entries) as SavedSite['options'] };
}

const isLasting = (key: string): boolean => key === 'library' || key.startsWith('album:');

/** The saved site that was made from this offer, if there is one. */
export function siteFor(offer: Offer, sites: SavedSite[]): SavedSite | undefined {
  if (isLasting(offer.key)) return sites.find((site) => settingsOf(site).offer === offer.key);
  const ids = new Set(offer.ids);
  const holdsJustThese = (site: SavedSite) =>
    !isLasting(settingsOf(site).offer) &&
    site.photos.length === ids.size &&
    site.photos.every((id) => ids.has(id));
  return sites.find(({ id }) => offer.key === `site:${id}`) ?? sites.find(holdsJustThese);
}

/** A photo that is unticked in any other site starts unticked here too. */
export function newSite(offer: Offer, others: SavedSite[]): SavedSite {
  const withheld = new Set(others.flatMap(({ unticked }) => unticked));
  return {
    id: crypto.randomUUID(),
    title: '',
    photos: offer.ids,
    unticked: offer.ids.filter((id) => withheld.has(id)),
    options: { offer: offer.key },
  };
}

export interface Standing {
  going: PhotoId[];
  /** They joined the offer after the site was made, and nobody has ticked them. */
  unreviewed: PhotoId[];
}

export function standingOf(
  { photos, unticked }: Pick<SavedSite, 'photos' | 'unticked'>,
  ids: PhotoId[],
): Standing {
  const [reviewed, withheld] = [new Set(photos), new Set(unticked)];
  return {
    going: ids.filter((id) => reviewed.has(id) && !withheld.has(id)),
    unreviewed: ids.filter((id) => !reviewed.has(id)),
  };
}

export function withTicks(site: SavedSite, ids: PhotoId[], isTicked: boolean): SavedSite {
  const changed = new Set(ids);
  const others = site.unticked.filter((id) => !changed.has(id));
  return {
    ...site,
    photos: [...new Set([...site.photos, ...ids])],
    unticked: isTicked ? others : [...others, ...changed],
  };
}
