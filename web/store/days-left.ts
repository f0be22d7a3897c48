import { KEPT_DAYS } from './schema.ts';

const DAY_MS = 24 * 60 * 60 * 1000;

/** For what was removed at this time. */
export const daysLeftSince = (at: number): number =>
  Math.min(KEPT_DAYS, Math.ceil(KEPT_DAYS - (Date.now() - at) / DAY_MS));
