import { Ban, LoaderCircle, RotateCcw } from 'lucide-preact';
import type { JSX } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import { countedWithVideos, formatNumber } from '../../../base/wording.ts';
import { noneOf, without } from '../../../catalogue/moves.ts';
import { emptyQuery } from '../../../catalogue/query.ts';
import { useKeys } from '../../../ui/keys.ts';
import { reportFailure } from '../../../ui/notice.tsx';
import { type Shown, useWalk } from '../../../walk/walk.ts';
import { countPick, isLearning } from '../hint.ts';
import { passedOver } from '../passed-over.ts';
import { isCramped } from '../screen.ts';
import { OtherReading } from '../search/other-reading.tsx';
import { latestChip } from './chip-order.ts';
import { ListControls } from './list-controls.tsx';
import { Trail } from './trail.tsx';
import './query-bar.css';

/** How many close matches there were before, if this page came by a pick from the one before. */
function useBeforePick(shown: Shown): number | undefined {
  const previous = useRef(shown);
  const before = useMemo(() => {
    const { query, page } = previous.current;
    const step = shown.query.steps[query.steps.length];
    if (step?.kind !== 'pick') return undefined;
    queueMicrotask(countPick);
    return page.close;
  }, [shown.id]);
  previous.current = shown;
  return before;
}

function Summary({ shown }: { shown: Shown }): JSX.Element {
  const { count, close, chips } = shown.page;
  const before = useBeforePick(shown) ?? 0;
  const awaited = useWalk().awaited.value;
  const all = countedWithVideos(count, shown.page.videos);
  const words = () => {
    if (awaited) {
      return (
        <>
          <LoaderCircle class="spinning" size={15} /> Reading <q>{awaited}</q>
        </>
      );
    }
    if (chips.length === 0 && shown.view === 'find' && isLearning.value) {
      return (
        <>
          <span class="spacious">Looking for a photo? </span>
          <span class="spacious">Press </span>
          <i class="more-mark" /> <b>More like</b>
          <span class="spacious"> on</span> the closest one<span class="spacious">, and repeat.</span>
        </>
      );
    }
    if (chips.length === 0) return `All ${all}`;
    if (close === count) return <b>{all}</b>;
    return (
      <>
        <b>
          {formatNumber(close)} close<span class="spacious"> {close === 1 ? 'match' : 'matches'}</span>
        </b>
        <span class="spacious">
          {before > close ? `, down from ${formatNumber(before)}` : ` among ${all}`}
        </span>
      </>
    );
  };
  return (
    <p class="summary quiet" aria-live="polite" data-count={count} data-close={close}>
      {words()}
    </p>
  );
}

/** The trail of chips, what they come to, and what can be done with all of it. */
export function QueryBar(): JSX.Element {
  const walk = useWalk();
  const shown = walk.shown.value;
  const canRefuse = shown?.view === 'find' && shown.page.count > 0;
  const startOver = () => walk.go(emptyQuery);
  const refuse = async () => shown && walk.go(noneOf(shown.query, await passedOver(shown)));
  const last = shown && latestChip(shown.page.chips);
  useKeys([
    canRefuse && { key: 'n', does: 'None of these', run: refuse },
    last && {
      key: 'Backspace',
      does: 'Remove the latest chip',
      run: () => walk.go(without(walk.query.peek(), last.part)),
    },
    { key: 'r', does: 'Start over', run: startOver },
  ]);
  return (
    <div class="query-bar" data-stop={shown?.id}>
      <button
        type="button"
        class={shown?.page.chips.length ? 'button plain tool' : 'button plain tool quiet'}
        title="Start over"
        onPointerEnter={() => walk.prepare(emptyQuery)}
        onClick={startOver}
      >
        <RotateCcw />
        <span>Start over</span>
      </button>
      {shown && <Trail shown={shown} />}
      {shown && <OtherReading shown={shown} />}
      {shown && <Summary shown={shown} />}
      {canRefuse && (
        <button
          type="button"
          class="button plain refuse"
          title="Send the photos that you have seen here to the back"
          onClick={({ detail }) => detail < 2 && refuse().catch(reportFailure)}
        >
          <Ban />
          <span>None of these</span>
        </button>
      )}
      {!isCramped.value && <ListControls />}
    </div>
  );
}
