// The search box's calls. Their code, and the other names of towns, come when they are first needed.
import type { Browsing } from '../catalogue/browsing.ts';
import type { Query } from '../catalogue/query.ts';
import type { Search } from '../catalogue/search/search.ts';
import { otherNames } from '../catalogue/search/town-names.ts';

/** The pages as a worker serves them, where every answer is awaited anyway. */
export function withSearch(browsing: Browsing, locale: string): Browsing {
  let search: Search | undefined;
  const asking = (call: 'suggest' | 'enter') => async (query: Query, text: string) => {
    const { Search } = await import('../catalogue/search/search.ts');
    search ??= new Search(browsing, { locale });
    const answer = search[call](query, text);
    if (otherNames.lines || !otherNames.isWanted) return answer;
    // Without them, a town is still found by its own name.
    otherNames.lines = (await import('#data/town-names').catch(() => undefined))?.otherNames;
    return search[call](query, text);
  };
  return Object.assign(Object.create(browsing), { suggest: asking('suggest'), enter: asking('enter') });
}
