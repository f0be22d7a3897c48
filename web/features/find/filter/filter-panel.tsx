import type { JSX } from 'preact';
import { countedWithVideos } from '../../../base/wording.ts';
import { hidingScreenshots } from '../../../catalogue/moves.ts';
import { TIDYING_LABELS } from '../../../catalogue/query.ts';
import { Panel } from '../../../ui/panel.tsx';
import { useWalk } from '../../../walk/walk.ts';
import { FacetPills } from './facet-pills.tsx';
import { FacetTree } from './facet-tree.tsx';
import { FixedPills } from './fixed-pills.tsx';
import './filter.css';

const SHAPES = ['orientation:landscape', 'orientation:portrait', 'orientation:square'];

/** Values of one kind add up, and kinds narrow each other. Each count is what pressing it gives. */
export function FilterPanel({ onClose }: { onClose(): void }): JSX.Element {
  const walk = useWalk();
  const { filters, withoutScreenshots } = walk.query.value;
  const foot = (
    <>
      <p class="quiet">{countedWithVideos(walk.page.value?.count ?? 0, walk.page.value?.videos)}</p>
      <button
        type="button"
        class="button"
        disabled={filters.length === 0 && !withoutScreenshots}
        onClick={() => walk.go(hidingScreenshots({ ...walk.latest, filters: [] }, false))}
      >
        Clear
      </button>
    </>
  );
  return (
    <Panel title="Filter" foot={foot} onClose={onClose}>
      <div class="facets">
        <FacetPills family="year" heading="Year" />
        <FacetPills family="month" heading="Month" />
        <FacetTree family="town" heading="Place" noun="place" />
        <FacetTree family="person" heading="Person" noun="person" />
        <FacetTree family="folder" heading="Folder" noun="folder" />
        <FacetPills family="album" heading="Album" />
        <FacetTree family="subject" heading="Subject" noun="subject" />
        <FacetPills family="medium" heading="Kind" />
        <FixedPills labels={SHAPES} heading="Shape" />
        <FacetPills family="time" heading="Time of day" />
        <FacetTree family="camera" heading="Camera" noun="camera" />
        <FacetPills family="rating" heading="Rating" />
        <FacetTree family="keyword" heading="Keyword" noun="keyword" />
        {walk.ownership && <FixedPills labels={TIDYING_LABELS} heading="Tidying" />}
        {walk.ownership && (
          <label class="switch">
            Leave out screenshots
            <input
              type="checkbox"
              role="switch"
              aria-checked={withoutScreenshots}
              checked={withoutScreenshots}
              onChange={({ currentTarget }) => walk.go(hidingScreenshots(walk.latest, currentTarget.checked))}
            />
          </label>
        )}
      </div>
    </Panel>
  );
}
