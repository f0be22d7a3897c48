import type { Signal } from '@preact/signals';
import type { CSSProperties, JSX } from 'preact';
import type { Tile } from '../../catalogue/page.ts';
import type { PhotoId } from '../../catalogue/photo.ts';
import { useWalk } from '../walk.ts';
import { Thumbnail } from './thumbnail.tsx';
import type { TileList } from './tile-list.ts';

interface PhotoTileProps {
  tile: Tile;
  tiles: TileList;
  position: number;
  style: CSSProperties;
  /** In a grid, Tab stops at one tile and the arrow keys reach the others. */
  tabIndex?: number;
  /** Leaves out "More like", where the tiles are not a page. */
  plain?: boolean;
}

export function toggleSelected(selection: Signal<ReadonlySet<PhotoId>>, id: PhotoId): void {
  const next = new Set(selection.value);
  if (!next.delete(id)) next.add(id);
  selection.value = next;
}

export function PhotoTile({ tile, tiles, position, style, tabIndex, plain }: PhotoTileProps): JSX.Element {
  const walk = useWalk();
  const selection = walk.ownership?.selection;
  const open = () => {
    walk.viewing.value = { tiles, position };
  };
  return (
    <div class="tile" style={style} data-position={position}>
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
      {selection && (
        <input
          type="checkbox"
          class="tile-select"
          aria-label={`Select ${tile.name}`}
          tabIndex={tabIndex}
          checked={selection.value.has(tile.id)}
          onChange={() => toggleSelected(selection, tile.id)}
        />
      )}
    </div>
  );
}
