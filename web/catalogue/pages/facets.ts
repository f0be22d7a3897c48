// The values of one family, as the filter panel lists them.
import type { Catalogue } from '../catalogue.ts';
import { ownName } from '../label-names.ts';
import { groupFor, toggleFilter } from '../moves.ts';
import type { FacetOptions, Facets } from '../page.ts';
import type { Query } from '../query.ts';
import { phraseOf } from '../search/folding.ts';
import type { Entry, Lexicon } from '../search/lexicon.ts';
import type { CoreQuery } from './core-query.ts';

const USUAL_LIMIT = 100;
const TIMES_OF_DAY = ['time:morning', 'time:afternoon', 'time:evening', 'time:night'];

const naturally = new Intl.Collator('en', { numeric: true }).compare;
const highestFirst = (a: Entry, b: Entry): number =>
  Number(a.label === 'year:undated') - Number(b.label === 'year:undated') || naturally(b.label, a.label);

/** Other families have their commonest values first. */
const ORDERS: Record<string, (a: Entry, b: Entry) => number> = {
  year: highestFirst,
  rating: highestFirst,
  month: (a, b) => naturally(a.label, b.label),
  time: (a, b) => TIMES_OF_DAY.indexOf(a.label) - TIMES_OF_DAY.indexOf(b.label),
  folder: (a, b) => naturally(a.label, b.label),
  album: (a, b) => naturally(a.phrase, b.phrase),
};

export function facetsOf(
  {
    catalogue,
    lexicon,
    inCoreTerms,
  }: { catalogue: Catalogue; lexicon: Lexicon; inCoreTerms(query: Query): CoreQuery },
  query: Query,
  kind: string,
  { under, search = '', limit = USUAL_LIMIT, withLeftOut = false }: FacetOptions,
): Facets {
  const entries = lexicon.ofKind(kind);
  const group = groupFor(query, kind);
  const { own, pressed } = catalogue.navigator.facetCounts(inCoreTerms(query), group, withLeftOut);
  const ownOf = ({ number }: Entry): number => own[number] ?? 0;
  const chosen = new Set(query.filters.flat());
  const listed = entries.filter(
    (entry) => chosen.has(entry.label) || (ownOf(entry) > 0 && (withLeftOut || lexicon.isInUse(entry))),
  );
  const outers = new Set(listed.map(({ outer }) => outer));
  const sought = phraseOf(search).split(' ');
  const outer =
    under === undefined ? undefined : (entries.find(({ label }) => label === under)?.number ?? -1);
  const matching = listed
    .filter((entry) =>
      search.trim() ? sought.every((word) => entry.phrase.includes(word)) : entry.outer === outer,
    )
    .sort(ORDERS[kind] ?? ((a, b) => ownOf(b) - ownOf(a) || naturally(a.label, b.label)));

  const alternatives = entries.filter(({ label }) => query.filters[group]?.includes(label));
  const areNested = (a: Entry, b: Entry): boolean =>
    lexicon.outersOf(a).includes(b.number) || lexicon.outersOf(b).includes(a.number);
  const values = matching.slice(0, limit).map((entry) => {
    const { label, number } = entry;
    const isChosen = chosen.has(label);
    return {
      label,
      words: search.trim() || kind === 'album' ? lexicon.wordsFor(label) : ownName(label),
      count: isChosen
        ? catalogue.navigator.count(inCoreTerms(toggleFilter(query, entry)))
        : (pressed[number] ?? 0),
      own: ownOf(entry),
      isChosen,
      hasChildren: outers.has(number),
      isLeftOut: catalogue.core.isLeftOut(number),
      replaces: alternatives.filter((other) => areNested(entry, other)).map((other) => other.label),
    };
  });
  return { values, total: matching.length };
}
