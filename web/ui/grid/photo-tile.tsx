import type { Signal } from '@preact/signals';
import type { CSSProperties, JSX } from 'preact';
import type { Tile } from '../../catalogue/page.ts';
import type { PhotoId } from '../../catalogue/photo.ts';
import { useWalk } from '../../walk/walk.ts';
import { Thumbnail } from './thumbnail.tsx';
import type { TileList } from './tile-list.ts';

/** What the tiles' checkboxes stand for. */
export interface Ticks {
  verb: string;
  has(id: PhotoId): boolean;
  toggle(id: PhotoId): void;
}

interface PhotoTileProps {
  tile: Tile;
  tiles: TileList;
  position: number;
  style: CSSProperties;
  /** Too narrow for the words on its button. */
  narrow?: boolean;
  /** In a grid, Tab stops at one tile and the arrow keys reach the others. */
  tabIndex?: number;
  /** Leaves out "More like", where the tiles are not a page. */
  plain?: boolean;
  /** By default, the library's selection. */
  ticks?: Ticks;
}

export function toggleSelected(selection: Signal<ReadonlySet<PhotoId>>, id: PhotoId): void {
  const next = new Set(selection.value);
  if (!next.delete(id)) next.add(id);
  selection.value = next;
}

const ticksOf = (selection: Signal<ReadonlySet<PhotoId>>): Ticks => ({
  verb: 'Select',
  has: (id) => selection.value.has(id),
  toggle: (id) => toggleSelected(selection, id),
});

export function PhotoTile(props: PhotoTileProps): JSX.Element {
  const { tile, tiles, position, style, narrow, tabIndex, plain } = props;
  const walk = useWalk();
  const ticks = props.ticks ?? (walk.ownership && ticksOf(walk.ownership.selection));
  const open = () => {
    walk.viewing.value = { tiles, position };
  };
  return (
    <div class={narrow ? 'tile narrow' : 'tile'} style={style} data-position={position}>
      <button type="button" class="tile-open" tabIndex={tabIndex} onClick={open}>
        <Thumbnail tile={tile} />
      </button>
      {!plain && (
        <button
          type="button"
          class="tile-more"
          aria-label={`More like ${tile.name}`}
          tabIndex={tabIndex}
          onClick={() => walk.pick(tile.id)}
        />
      )}
      {ticks && (
        <input
          type="checkbox"
          class="tile-select"
          aria-label={`${ticks.verb} ${tile.name}`}
          tabIndex={tabIndex}
          checked={ticks.has(tile.id)}
          onChange={() => ticks.toggle(tile.id)}
        />
      )}
    </div>
  );
}
