// Sizes in CSS pixels. They are worked out here, not in CSS, so that what fits a screen is known without one.
import type { Heading, Spot } from './types.ts';

export const GAP = 3;
const LOWEST_ROW = 92;
const HIGHEST_ROW = 340;
const ROWS_PER_SCREEN = 7;
/** How much of the screen a short list may grow to fill. */
const SHORT_LIST_FILL = 0.7;
const USUAL_ASPECT = 1.3;
/** How many tiles before a flush heading share out the slack, and how much their rows may grow. */
const FLUSH = { tiles: 40, growth: 2 };

const clamp = (value: number, least: number, most: number): number => Math.min(most, Math.max(least, value));

/** Only extreme strips are cropped. */
const gridAspect = (aspect: number): number => clamp(aspect, 1 / 3, 4);

export interface Row {
  /** The positions of its tiles run from `start` up to but without `end`. */
  start: number;
  end: number;
  top: number;
  height: number;
  /** The height of the headings that stand on it. */
  above: number;
}

interface LayoutOptions {
  /** The user's tile size, where 1 is the usual. */
  scale?: number;
  /** In order of position. */
  headings?: Pick<Heading, 'position' | 'height' | 'isFlush'>[];
}

/** The height near `target` at which these few tiles make a whole number of rows, if there is one. */
function flushHeight(
  aspects: ArrayLike<number>,
  start: number,
  stop: number,
  width: number,
  target: number,
): number | undefined {
  if (stop - start > FLUSH.tiles) return undefined;
  let sum = 0;
  for (let at = start; at < stop; at++) sum += gridAspect(aspects[at] as number);
  const rows = Math.max(1, Math.round((sum * target) / width));
  const height = (rows * width - GAP * (stop - start - rows)) / sum;
  return height <= FLUSH.growth * target ? height : undefined;
}

/** Rows that each fill the width with whole photos, for a window onto them of this size. */
export function justify(
  aspects: ArrayLike<number>,
  width: number,
  height: number,
  { scale = 1, headings = [] }: LayoutOptions = {},
): Row[] {
  const filling = Math.sqrt((SHORT_LIST_FILL * width * height) / (USUAL_ASPECT * aspects.length));
  const usual = clamp(Math.max(height / ROWS_PER_SCREEN, filling), LOWEST_ROW, HIGHEST_ROW);
  const target = Math.min(usual * scale, Math.max(LOWEST_ROW, 0.8 * height));
  const rows: Row[] = [];
  for (let start = 0, top = 0, next = 0; start < aspects.length; ) {
    let above = 0;
    while ((headings[next]?.position ?? aspects.length) <= start) above += headings[next++]?.height ?? 0;
    const stop = Math.min(aspects.length, headings[next]?.position ?? aspects.length);
    const flush = headings[next]?.isFlush && flushHeight(aspects, start, stop, width, target);
    const wanted = flush || target;
    let end = start;
    let sum = 0;
    let fitted = Number.POSITIVE_INFINITY;
    while (end < stop && fitted > wanted) {
      sum += gridAspect(aspects[end] as number);
      const lower = (width - GAP * (end - start)) / sum;
      if (fitted / wanted < wanted / lower) break;
      fitted = lower;
      end++;
    }
    const row = {
      start,
      end,
      above,
      top: top + above,
      height: end === stop ? Math.min(fitted, wanted) : fitted,
    };
    rows.push(row);
    start = end;
    top = row.top + row.height + GAP;
  }
  return rows;
}

/** The index of the first item that passes a test which all later ones pass too; the length if none does. */
export function firstThat<Item>(items: Item[], passes: (item: Item) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(items[middle] as Item)) high = middle;
    else low = middle + 1;
  }
  return low;
}

export const rowOf = (rows: Row[], position: number): Row | undefined =>
  rows[firstThat(rows, ({ end }) => end > position)];

/** The height of `count` tiles, of which the rows may hold only the first. */
export function heightOf(rows: Row[], count: number): number {
  const last = rows.at(-1);
  return last ? ((last.top + last.height) * count) / last.end : 0;
}

export function offsetOf(rows: Row[], count: number, { position, part }: Spot): number {
  const row = rowOf(rows, position);
  if (!row) return (heightOf(rows, count) * position) / Math.max(1, count);
  return row.top - row.above + part * (row.above + row.height + GAP);
}

export function spotAt(rows: Row[], count: number, offset: number): Spot {
  const row = rows[firstThat(rows, ({ top, height }) => top + height + GAP > offset)];
  if (!row) return { position: Math.floor((count * offset) / Math.max(1, heightOf(rows, count))), part: 0 };
  return { position: row.start, part: (offset - row.top + row.above) / (row.above + row.height + GAP) };
}

/** A tile's place in the list. */
export interface Cell {
  position: number;
  left: number;
  top: number;
  width: number;
  height: number;
}

/** In whole pixels, so that the canvas and the controls over it agree. */
export function cellsOf({ start, end, top, height }: Row, aspects: ArrayLike<number>): Cell[] {
  const cells: Cell[] = [];
  const upright = { top: Math.round(top), height: Math.round(top + height) - Math.round(top) };
  for (let position = start, left = 0; position < end; position++) {
    const right = left + height * gridAspect(aspects[position] as number);
    cells.push({ position, left: Math.round(left), width: Math.round(right) - Math.round(left), ...upright });
    left = right + GAP;
  }
  return cells;
}
