// The settings of a saved site.
import * as v from 'valibot';
import type { SavedSite } from '../../library/library.ts';
import { KINDS, PRIVATE_DEFAULTS } from '../../site/site.ts';
import type { SiteChange } from '../../store/sites.ts';

/** A backup may hold anything here. What is not understood gives the private default. */
const settingsSchema = v.object({
  kind: v.fallback(v.picklist(KINDS), PRIVATE_DEFAULTS.kind),
  side: v.fallback(v.optional(v.pipe(v.number(), v.integer(), v.minValue(0))), undefined),
  withNames: v.fallback(v.boolean(), PRIVATE_DEFAULTS.withNames),
  withDates: v.fallback(v.boolean(), PRIVATE_DEFAULTS.withDates),
  withTowns: v.fallback(v.boolean(), PRIVATE_DEFAULTS.withTowns),
  withCaptions: v.fallback(v.boolean(), PRIVATE_DEFAULTS.withCaptions),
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

export const setting = ({ title, ...options }: Partial<Settings>): SiteChange => ({
  kind: 'set',
  title,
  options,
});
