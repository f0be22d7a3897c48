import type { Browsing } from '../catalogue/browsing.ts';
import type { Query } from '../catalogue/query.ts';
import { otherNames } from '../catalogue/search/town-names.ts';

/** Asks again with the other names of towns, the first time that a search has met a town. */
async function knowingTowns<Answer>(ask: () => Answer): Promise<Answer> {
  const answer = await ask();
  if (otherNames.lines || !otherNames.isWanted) return answer;
  // Without them, a town is still found by its own name.
  otherNames.lines = (await import('#data/town-names').catch(() => undefined))?.otherNames;
  return ask();
}

/** The pages as a worker serves them, where every answer is awaited anyway. */
export const withTownSearch = (browsing: Browsing): object =>
  Object.assign(Object.create(browsing), {
    suggest: (query: Query, text: string) => knowingTowns(() => browsing.suggest(query, text)),
    understand: (query: Query, text: string) => knowingTowns(() => browsing.understand(query, text)),
  });
