import type { JSX } from 'preact';
import { labelName } from '../../../catalogue/label-names.ts';
import { toggleFilter } from '../../../catalogue/moves.ts';
import { useAnswer } from '../../../ui/use-answer.ts';
import { useWalk } from '../../../walk/walk.ts';
import { FacetButton } from './facets.tsx';

/** Labels that every library has. Those that would add no photo are left out. */
export function FixedPills({ labels, heading }: { labels: string[]; heading: string }): JSX.Element | null {
  const walk = useWalk();
  const { browsing } = walk.collection;
  const facets = useAnswer(async () => {
    const query = walk.query.peek();
    const others = query.filters.filter((group) => !group.every((label) => labels.includes(label)));
    const all = labels.map(async (label) => {
      const own = await browsing.count({ ...query, filters: [...others, [label]] });
      const count =
        others.length < query.filters.length ? await browsing.count(toggleFilter(query, { label })) : own;
      const isChosen = query.filters.flat().includes(label);
      return {
        label,
        words: labelName(label),
        own,
        count,
        isChosen,
        hasChildren: false,
        isLeftOut: false,
        replaces: [],
      };
    });
    return (await Promise.all(all)).filter(({ own, isChosen }) => own > 0 || isChosen);
  }, [walk.page.value]);
  if (!facets?.length) return null;
  return (
    <fieldset>
      <legend>{heading}</legend>
      <div class="row">
        {facets.map((facet) => (
          <FacetButton key={facet.label} facet={facet} look="pill" />
        ))}
      </div>
    </fieldset>
  );
}
