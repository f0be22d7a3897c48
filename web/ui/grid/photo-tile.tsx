import type { JSX } from 'preact';
import { counted, formatNumber } from '../../base/wording.ts';
import type { Tile } from '../../catalogue/page.ts';
import type { PhotoId } from '../../catalogue/photo.ts';
import { MediumMark } from '../medium-mark.tsx';
import type { Cell } from './layout.ts';
import type { Ticks } from './types.ts';

/** A tile this wide has room for the words on its button, and one this wide shows them always. */
const ROOM_FOR_WORDS = 92;
const AMPLE_ROOM = 300;

/** What a tile can do. The grid calls these, since it hears the events of all its tiles. */
export interface TileActions {
  /** `goTo` brings a tile into view and gives it the focus. */
  open(tile: Tile, position: number, goTo: (position: number) => void): void;
  moreLike?(tile: Tile): void;
  /** "More like" is likely to follow. */
  prepare?(tile: Tile): void;
  openStack?(tile: Tile): void;
  isHearted?(id: PhotoId): boolean;
  ticks?: Ticks;
  /** Ticks or unticks every photo that these tiles stand for. */
  tick(tiles: Tile[], isTicked: boolean): Promise<void>;
}

interface PhotoTileProps extends Cell {
  tile: Tile;
  actions: TileActions;
  /** Tab stops at one tile, and the arrow keys reach the others. */
  isTabStop: boolean;
  isMarked: boolean;
  /** Stands in for its tick while a range is being dragged. */
  preview?: boolean;
  /** A dragged tile would land on this side of it. */
  landing?: 'before' | 'after';
}

/** The name and controls of a picture that the grid's canvas draws beneath. */
export function PhotoTile(props: PhotoTileProps): JSX.Element {
  const { tile, position, left, top, width, height, actions } = props;
  const { ticks } = actions;
  const tabIndex = props.isTabStop ? 0 : -1;
  const isTicked = props.preview ?? ticks?.has(tile.id);
  const classes = [
    'tile',
    width >= ROOM_FOR_WORDS && 'wide',
    width >= AMPLE_ROOM && 'ample',
    isTicked && 'ticked',
    props.isMarked && 'marked',
    props.landing,
  ];
  return (
    <div
      class={classes.filter(Boolean).join(' ')}
      style={{ left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` }}
      data-position={position}
      aria-current={props.isMarked || undefined}
    >
      <button type="button" class="tile-open" tabIndex={tabIndex}>
        <span role="img" aria-label={tile.name} data-photo={tile.id} />
      </button>
      <MediumMark seconds={tile.seconds} isLive={tile.isLive} stack={tile.stack} />
      {actions.moreLike && (
        <button type="button" class="tile-more" aria-label={`More like ${tile.name}`} tabIndex={tabIndex} />
      )}
      {ticks && (
        <input
          type="checkbox"
          class="tile-select"
          aria-label={`${ticks.verb} ${tile.name}${tile.stack ? ` and its stack, ${counted(tile.stack)}` : ''}`}
          tabIndex={tabIndex}
          checked={isTicked}
        />
      )}
      {tile.stack && (
        <button
          type="button"
          class="tile-stack"
          aria-label={`Open the stack of ${isTicked ? 'all ' : ''}${counted(tile.stack)} with ${tile.name}`}
          tabIndex={tabIndex}
        >
          {isTicked && 'all '}
          {formatNumber(tile.stack)}
        </button>
      )}
      {tile.caption && <span class="tile-caption">{tile.caption}</span>}
      {actions.isHearted?.(tile.id) && <i class="tile-heart" title="Favourite" />}
    </div>
  );
}
