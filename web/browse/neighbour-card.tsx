import type { JSX } from 'preact';
import type { Neighbour } from '../catalogue/page.ts';
import { counted, formatNumber } from '../ui/wording.ts';
import { stripTileWidth } from './grid/layout.ts';
import { Thumbnail } from './grid/thumbnail.tsx';
import { labelName } from './label-names.ts';
import { MoveLink } from './move-link.tsx';
import { toNeighbour, toSample } from './moves.ts';
import { photosOnScreen } from './on-screen.ts';
import { useWalk } from './walk.ts';
import { LabelIcon } from './zone-frame.tsx';

interface NeighbourCardProps {
  neighbour: Neighbour;
  isParent?: boolean;
}

/** A parent or a child. Its samples lead there as a pick; its caption leads there and says nothing more. */
export function NeighbourCard({ neighbour, isParent }: NeighbourCardProps): JSX.Element {
  const walk = useWalk();
  const { samples, change, count } = neighbour;
  const words = `${isParent ? 'drop ' : ''}${change.map(labelName).join('; ')}`;
  return (
    <li class="card">
      <div class="card-samples">
        {samples.map((tile) => (
          <button
            key={tile.id}
            type="button"
            class="tile tile-open"
            style={{ width: `${stripTileWidth(tile.aspect)}px` }}
            onClick={() => walk.go(toSample(walk.place, neighbour, tile.id, photosOnScreen()))}
          >
            <Thumbnail tile={tile} />
          </button>
        ))}
      </div>
      <MoveLink
        class="card-caption"
        title={`${counted(count)}: ${words}`}
        move={toNeighbour(walk.place, neighbour)}
      >
        {change[0] && !isParent && <LabelIcon label={change[0]} />}
        <b>{formatNumber(count)}</b> <span>{words}</span>
      </MoveLink>
    </li>
  );
}
