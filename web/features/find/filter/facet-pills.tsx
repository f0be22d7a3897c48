import type { JSX } from 'preact';
import { FacetButton, useFacets } from './facets.tsx';

const FIRST_PILLS = 30;

export function FacetPills({ family, heading }: { family: string; heading: string }): JSX.Element | null {
  const facets = useFacets(family, FIRST_PILLS);
  if (!facets?.total) return null;
  return (
    <fieldset>
      <legend>{heading}</legend>
      <div class="row">
        {facets.values.map((facet) => (
          <FacetButton key={facet.label} facet={facet} look="pill" />
        ))}
        {facets.more}
      </div>
    </fieldset>
  );
}
