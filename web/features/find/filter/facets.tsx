import { Check } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { formatNumber } from '../../../base/wording.ts';
import { toggleFilter } from '../../../catalogue/moves.ts';
import type { Facet, FacetOptions, Facets } from '../../../catalogue/page.ts';
import { useAnswer } from '../../../ui/use-answer.ts';
import { useWalk } from '../../../walk/walk.ts';

const MORE_AT_ONCE = 100;

interface Listed extends Facets {
  /** The button for those past the limit, if there are any. */
  more: JSX.Element | false;
}

/** The first values of a family under the page's query. */
export function useFacets(
  family: string,
  first: number,
  { under, search }: FacetOptions = {},
): Listed | undefined {
  const walk = useWalk();
  const [limit, setLimit] = useState(first);
  const facets = useAnswer(
    () =>
      walk.collection.browsing.facets(walk.query.peek(), family, { under, search, limit, withLeftOut: true }),
    [walk.page.value, under, search, limit],
  );
  if (!facets) return undefined;
  const unlisted = facets.total - facets.values.length;
  const more = unlisted > 0 && (
    <button type="button" class="facets-more" onClick={() => setLimit(limit + MORE_AT_ONCE)}>
      {unlisted > MORE_AT_ONCE
        ? `Show ${MORE_AT_ONCE} more of ${formatNumber(unlisted)}`
        : `Show ${unlisted} more`}
    </button>
  );
  return { ...facets, more };
}

/** A chosen value has a tick in place of its count, which would be that of the page without it. */
export function FacetButton({ facet, look }: { facet: Facet; look: string }): JSX.Element {
  const walk = useWalk();
  return (
    <button
      type="button"
      class={look}
      aria-pressed={facet.isChosen}
      disabled={facet.isLeftOut && !facet.isChosen}
      onClick={() => walk.go(toggleFilter(walk.latest, facet))}
    >
      <bdi>{facet.words}</bdi> {facet.isChosen && <Check size={15} />}
      {!facet.isChosen && !facet.isLeftOut && <span class="quiet">{formatNumber(facet.count)}</span>}
    </button>
  );
}
