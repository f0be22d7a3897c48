import { LayoutGrid } from 'lucide-preact';
import type { JSX } from 'preact';
import { LARGEST_TILE_SIZE, setTileSize, tileSize } from '../../ui/grid/tile-size.ts';
import { useKeys } from '../../ui/keys.ts';

export function TileSizeRow(): JSX.Element {
  const by = (step: number) => () => setTileSize(tileSize.value + step);
  useKeys([
    { key: '+', does: 'Larger tiles', run: by(1) },
    { key: '-', does: 'Smaller tiles', run: by(-1) },
  ]);
  return (
    <label class="menu-row">
      <LayoutGrid />
      <span>Tile size</span>
      <input
        type="range"
        max={LARGEST_TILE_SIZE}
        value={tileSize.value}
        onInput={({ currentTarget }) => setTileSize(currentTarget.valueAsNumber)}
      />
    </label>
  );
}
