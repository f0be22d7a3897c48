import type { JSX } from 'preact';
import { formatNumber } from '../../base/wording.ts';
import { labelName } from '../../catalogue/label-names.ts';
import { inOrder, withFilter } from '../../catalogue/moves.ts';
import { TIDYING_LABELS } from '../../catalogue/query.ts';
import { useAnswer } from '../../ui/use-answer.ts';
import { MoveLink } from '../../walk/move-link.tsx';
import { useWalk } from '../../walk/walk.ts';

/** Links to the photos that may be junk. Those that the user removes there can then join the list. */
export function WorthALook(): JSX.Element | null {
  const { collection, query, page } = useWalk();
  const links = useAnswer(async () => {
    const all = TIDYING_LABELS.map(async (label) => {
      const narrowed = withFilter(inOrder(query.value, 'best'), label);
      return { label, narrowed, count: await collection.browsing.count(narrowed) };
    });
    return (await Promise.all(all)).filter(({ count }) => count > 0);
  }, [page.value]);
  if (!links?.length) return null;
  return (
    <nav class="row duplicates-looks" aria-label="Worth a look">
      <span class="quiet">Worth a look</span>
      {links.map(({ label, narrowed, count }) => (
        <MoveLink key={label} class="pill" query={narrowed} view="find">
          {labelName(label)} <span class="quiet">{formatNumber(count)}</span>
        </MoveLink>
      ))}
    </nav>
  );
}
