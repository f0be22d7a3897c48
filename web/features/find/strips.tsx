// The rows of photos above and below the node's own.
import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { Dialog } from '../../ui/dialog.tsx';
import { stripTileWidth } from '../../ui/grid/layout.ts';
import { PhotoTile } from '../../ui/grid/photo-tile.tsx';
import { TileList } from '../../ui/grid/tile-list.ts';
import { useAnswer } from '../../ui/use-answer.ts';
import { useWalk, type View } from '../../walk/walk.ts';
import { NeighbourCard } from './neighbour-card.tsx';

/** The top node has no parents, which leaves room to say what to do. */
function Hint({ view: { place } }: { view: View }): JSX.Element {
  const isSteered =
    place.example || place.choices.some(({ picked }) => picked) || Object.keys(place.painting).length > 0;
  return isSteered ? (
    <p class="hint">
      <strong>The likeliest photos now come first</strong>
      <span class="quiet">
        Not here yet? Choose <i class="more-mark" /> More like on the one nearest in colour and layout.
      </span>
    </p>
  ) : (
    <p class="hint">
      <strong>Which photo looks most like the one you want?</strong>
      <span class="quiet">
        Choose its <i class="more-mark" /> More like button. Colours and layout count, subjects don’t, and
        each pick brings you closer.
      </span>
    </p>
  );
}

export function Broader({ view }: { view: View }): JSX.Element {
  const { id, page } = view;
  return (
    <section class="strip broader" aria-label="Broader">
      <h2>Broader</h2>
      {page.broader.length > 0 ? (
        <ul key={id} data-scrolls>
          {page.broader.map((parent) => (
            <NeighbourCard key={parent.labels.join()} neighbour={parent} isParent />
          ))}
        </ul>
      ) : (
        <Hint view={view} />
      )}
    </section>
  );
}

export function JustOutside({ view: { id, page } }: { view: View }): JSX.Element | null {
  const tiles = useMemo(() => new TileList(page.nearby), [page]);
  if (tiles.count === 0) return null;
  return (
    <section class="strip nearby" aria-label="Just outside">
      <h2>Just outside</h2>
      <div key={id} data-scrolls>
        {page.nearby.map((tile, position) => (
          <PhotoTile
            key={tile.id}
            {...{ tile, tiles, position }}
            style={{ width: `${stripTileWidth(tile.aspect)}px` }}
          />
        ))}
      </div>
      <p class="quiet">Close in look, but without one of the labels</p>
    </section>
  );
}

function AllChildren({ view: { place }, onClose }: { view: View; onClose(): void }): JSX.Element {
  const { browsing } = useWalk().collection;
  const children = useAnswer(() => browsing.allChildren(place), [place]);
  return (
    <Dialog title="Every narrower group" wide onClose={onClose}>
      <ul class="cards">
        {children?.map((child) => (
          <NeighbourCard key={child.labels.join()} neighbour={child} />
        ))}
      </ul>
    </Dialog>
  );
}

export function Narrower({ view }: { view: View }): JSX.Element {
  const { id, page } = view;
  // Any move makes a new entry, and so closes the dialog.
  const openAt = useSignal<number | undefined>(undefined);
  const open = (at?: number) => {
    openAt.value = at;
  };
  return (
    <>
      <section class="strip narrower" aria-label="Narrower">
        <h2>Narrower</h2>
        {page.narrower.length > 0 ? (
          <>
            <ul key={id} data-scrolls>
              {page.narrower.map((child) => (
                <NeighbourCard key={child.labels.join()} neighbour={child} />
              ))}
            </ul>
            <button type="button" class="strip-all" onClick={() => open(id)}>
              Show all
            </button>
          </>
        ) : (
          <p class="hint quiet">No label narrows this down further.</p>
        )}
      </section>
      {openAt.value === id && <AllChildren view={view} onClose={() => open()} />}
    </>
  );
}
