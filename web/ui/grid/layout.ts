// Sizes in CSS pixels. They are worked out here, not in CSS, so that what fits a screen is known without one.

export const GAP = 4;
export const STRIP_TILE_HEIGHT = 72;
const LOWEST_ROW = 96;
const HIGHEST_ROW = 240;
const ROWS_PER_SCREEN = 5.5;
/** How much of the screen a short list may grow to fill. */
const SHORT_LIST_FILL = 0.65;

const clamp = (value: number, least: number, most: number): number => Math.min(most, Math.max(least, value));

/** Only extreme strips are cropped. */
export const gridAspect = (aspect: number): number => clamp(aspect, 1 / 3, 4);

export const stripTileWidth = (aspect: number): number =>
  Math.round(STRIP_TILE_HEIGHT * clamp(aspect, 2 / 3, 3 / 2));

export interface Row {
  /** The positions of its tiles run from `start` up to but without `end`. */
  start: number;
  end: number;
  top: number;
  height: number;
}

/** Rows that each fill the width with whole photos, for a window onto them of this size. */
export function justify(aspects: ArrayLike<number>, width: number, height: number): Row[] {
  const filling = Math.sqrt((SHORT_LIST_FILL * width * height) / (1.3 * aspects.length));
  const target = clamp(Math.max(height / ROWS_PER_SCREEN, filling), LOWEST_ROW, HIGHEST_ROW);
  const rows: Row[] = [];
  for (let start = 0, top = 0; start < aspects.length; ) {
    let end = start;
    let sum = 0;
    let fitted = Number.POSITIVE_INFINITY;
    while (end < aspects.length && fitted > target) {
      sum += gridAspect(aspects[end] as number);
      const lower = (width - GAP * (end - start)) / sum;
      if (fitted / target < target / lower) break;
      fitted = lower;
      end++;
    }
    const row = { start, end, top, height: end === aspects.length ? Math.min(fitted, target) : fitted };
    rows.push(row);
    start = end;
    top += row.height + GAP;
  }
  return rows;
}

/** The first row that passes a test which all later rows pass too; `rows.length` if none does. */
export function firstRow(rows: Row[], passes: (row: Row) => boolean): number {
  let [low, high] = [0, rows.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(rows[middle] as Row)) high = middle;
    else low = middle + 1;
  }
  return low;
}
