import type { JSX } from 'preact';
import { counted, formatNumber } from '../../base/wording.ts';
import { labelName } from '../../catalogue/label-names.ts';
import { toNeighbour, toSample } from '../../catalogue/moves.ts';
import type { Neighbour } from '../../catalogue/page.ts';
import { stripTileWidth } from '../../ui/grid/layout.ts';
import { Thumbnail } from '../../ui/grid/thumbnail.tsx';
import { LabelIcon } from '../../ui/zone-frame.tsx';
import { MoveLink } from '../../walk/move-link.tsx';
import { photosOnScreen } from '../../walk/on-screen.ts';
import { useWalk } from '../../walk/walk.ts';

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
