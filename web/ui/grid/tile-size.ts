import { computed } from '@preact/signals';
import { preference } from '../preference.ts';

const SCALES = [0.72, 1, 1.4, 2, 2.8];

export const LARGEST_TILE_SIZE = SCALES.length - 1;

/** From 0 to `LARGEST_TILE_SIZE`, for every grid. */
export const tileSize = preference('tile size', SCALES.indexOf(1));

export const tileScale = computed(() => SCALES[tileSize.value] ?? 1);

export function setTileSize(size: number): void {
  tileSize.value = Math.max(0, Math.min(LARGEST_TILE_SIZE, size));
}
