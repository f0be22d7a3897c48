import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { counted, formatNumber } from '../../base/wording.ts';
import { toNeighbour, toSample } from '../../catalogue/moves.ts';
import type { Neighbour, Tile } from '../../catalogue/page.ts';
import { Thumbnail } from '../../ui/grid/thumbnail.tsx';
import { LabelIcon } from '../../walk/label-icon.tsx';
import { MoveLink } from '../../walk/move-link.tsx';
import { photosOnScreen } from '../../walk/on-screen.ts';
import { useWalk } from '../../walk/walk.ts';

const SAMPLES = 2;

interface NeighbourCardProps {
  neighbour: Neighbour;
  isParent?: boolean;
}

/** A parent or a child. Its samples lead there as a pick; its caption leads there and says nothing more. */
export function NeighbourCard({ neighbour, isParent }: NeighbourCardProps): JSX.Element {
  const walk = useWalk();
  const { samples, change, count, words, isLikeliest } = neighbour;
  const query = walk.query.value;
  const picking = ({ id }: Tile) => toSample(query, neighbour, id, photosOnScreen());
  return (
    <li class={isLikeliest ? 'card likeliest' : 'card'}>
      <div class="card-samples">
        {samples.slice(0, SAMPLES).map((tile, at) => (
          <button
            key={at}
            type="button"
            onPointerEnter={() => walk.prepare(picking(tile))}
            onClick={({ detail }) => detail < 2 && walk.go(picking(tile))}
          >
            <Thumbnail tile={tile} small />
          </button>
        ))}
      </div>
      <MoveLink
        class="card-caption"
        title={`${counted(count)}: ${words}${isLikeliest ? '. Your picks point here' : ''}`}
        query={toNeighbour(query, neighbour)}
      >
        {change[0] && !isParent && <LabelIcon label={change[0]} />}
        <bdi>{words}</bdi> <span class="quiet">{formatNumber(count)}</span>
      </MoveLink>
    </li>
  );
}

interface NeighbourStripProps {
  /** Changes with every move. */
  stop: number;
  neighbours: Neighbour[];
  isParent?: boolean;
}

/** Its cards and their canvases are reused from page to page, which is quicker than making them. */
export function NeighbourStrip({ stop, neighbours, isParent }: NeighbourStripProps): JSX.Element {
  const list = useRef<HTMLUListElement>(null);
  const isScrolled = useRef(false);
  useLayoutEffect(() => {
    if (isScrolled.current) list.current?.scrollTo(0, 0);
  }, [stop]);
  const onScroll = () => {
    isScrolled.current = list.current?.scrollLeft !== 0;
  };
  // A mouse's wheel has only one direction.
  const onWheel = ({ deltaX, deltaY }: WheelEvent) => deltaX === 0 && list.current?.scrollBy(deltaY, 0);
  return (
    <ul ref={list} data-scrolls onScroll={onScroll} onWheel={onWheel}>
      {neighbours.map((neighbour, at) => (
        <NeighbourCard key={at} neighbour={neighbour} isParent={isParent} />
      ))}
    </ul>
  );
}
