// The groups of photos that are a step broader or narrower than the page's own.
import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { toNeighbour } from '../../catalogue/moves.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { useKeys } from '../../ui/keys.ts';
import { useAnswer } from '../../ui/use-answer.ts';
import { type Shown, useWalk } from '../../walk/walk.ts';
import { NeighbourCard, NeighbourStrip } from './neighbour-card.tsx';

/** Each card has canvases of its own, so a long list comes in parts. */
const CARDS_AT_ONCE = 60;

export function Broader({ shown: { id, query, page } }: { shown: Shown }): JSX.Element {
  const walk = useWalk();
  const [first] = page.broader;
  useKeys([{ key: 'b', does: 'Go a step broader', run: () => first && walk.go(toNeighbour(query, first)) }]);
  return (
    <section class="strip broader" aria-label="Broader">
      <h2>Broader</h2>
      {first ? <NeighbourStrip stop={id} neighbours={page.broader} isParent /> : <p>This is everything</p>}
    </section>
  );
}

function AllChildren({ shown: { query }, onClose }: { shown: Shown; onClose(): void }): JSX.Element {
  const { browsing } = useWalk().collection;
  const children = useAnswer(() => browsing.allChildren(query), [query]) ?? [];
  const listed = useSignal(CARDS_AT_ONCE);
  const more = children.length > listed.value && (
    <button type="button" class="button" onClick={() => (listed.value += CARDS_AT_ONCE)}>
      Show more of {children.length}
    </button>
  );
  return (
    <Dialog title="Every narrower group" wide actions={more} onClose={onClose}>
      <ul class="cards">
        {children.slice(0, listed.value).map((child) => (
          <NeighbourCard key={child.change.join()} neighbour={child} />
        ))}
      </ul>
    </Dialog>
  );
}

export function Narrower({ shown }: { shown: Shown }): JSX.Element {
  const { id, page } = shown;
  // Any move makes a new entry, and so closes the dialog.
  const openAt = useSignal<number | undefined>(undefined);
  const open = (at?: number) => {
    openAt.value = at;
  };
  const hasChildren = page.narrower.length > 0;
  useKeys([hasChildren && { key: 'B', does: 'Show every narrower group', run: () => open(id) }]);
  return (
    <>
      <section class="strip narrower" aria-label="Narrower">
        <h2>Narrower</h2>
        {hasChildren && (
          <button type="button" class="strip-all" onClick={() => open(id)}>
            Show all
          </button>
        )}
        {hasChildren ? (
          <NeighbourStrip stop={id} neighbours={page.narrower} />
        ) : (
          <p>Nothing narrows this further</p>
        )}
      </section>
      {openAt.value === id && <AllChildren shown={shown} onClose={() => open()} />}
    </>
  );
}
