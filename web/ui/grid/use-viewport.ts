// Which part of a list is in view. The spot is the truth, and the scroll offset follows it through every
// change of layout.
import type { RefObject } from 'preact';
import { useLayoutEffect, useMemo, useReducer, useRef, useState } from 'preact/hooks';
import { heightOf, justify, offsetOf, type Row, rowOf, spotAt } from './layout.ts';
import type { TileList } from './tile-list.ts';
import { tileScale } from './tile-size.ts';
import type { Heading, Spot } from './types.ts';

/** Some browsers cap an element's height at about 10 million pixels. A taller list scrolls faster instead. */
const TALLEST = 8_000_000;
/** Scrolling by less than this changes nothing in the page. */
export const SCROLL_STEP = 240;

export interface Viewport {
  rows: Row[];
  width: number;
  height: number;
  scrollHeight: number;
  /** The offset in the list of the top edge. */
  top: number;
  /** How far the list is ahead of its element, where it is too tall for one. */
  shift: number;
  goTo(spot: Spot): void;
  /** Scrolls as little as brings this tile into view. */
  reveal(position: number): void;
  onScroll(): void;
}

function useSize(scroller: RefObject<HTMLElement | null>): { width: number; height: number } {
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const element = scroller.current as HTMLElement;
    const measure = () =>
      setSize({ width: element.firstElementChild?.clientWidth ?? 0, height: element.clientHeight });
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, []);
  return size;
}

export function useViewport(
  scroller: RefObject<HTMLElement | null>,
  { tiles, spot, headings }: { tiles: TileList; spot: Spot; headings?: Heading[] },
  onMove: (lastInView: number) => void,
): Viewport {
  const { width, height } = useSize(scroller);
  const [, redraw] = useReducer((count: number, _: undefined) => count + 1, 0);
  const scrolled = useRef(0);
  const [aspects, scale, { count }] = [tiles.aspects.value, tileScale.value, tiles];
  const rows = useMemo(
    () => (width > 0 ? justify(aspects, width, height, { scale, headings }) : []),
    [aspects, width, height, scale, headings],
  );
  const fullHeight = heightOf(rows, count);
  const scrollHeight = Math.min(fullHeight, TALLEST);
  const speed = fullHeight > TALLEST ? (fullHeight - height) / (scrollHeight - height) : 1;
  const topOfSpot = () => Math.max(0, Math.min(offsetOf(rows, count, spot), fullHeight - height));
  const top = topOfSpot();
  const report = () => {
    const { position } = spotAt(rows, count, topOfSpot() + height);
    onMove(position);
  };

  useLayoutEffect(() => {
    if (rows.length === 0 || Math.abs(scrolled.current - top / speed) < 1) return;
    const element = scroller.current as HTMLElement;
    element.scrollTop = top / speed;
    scrolled.current = element.scrollTop;
  });
  useLayoutEffect(() => {
    if (rows.length > 0) report();
  }, [rows, spot]);

  const goTo = (next: Spot) => {
    Object.assign(spot, next);
    report();
    redraw(undefined);
  };
  const reveal = (position: number) => {
    const row = rowOf(rows, position);
    const now = topOfSpot();
    if (!row || row.top < now) goTo({ position, part: 0 });
    else if (row.top + row.height > now + height)
      goTo(spotAt(rows, count, row.top + row.height - height + 1));
  };
  const onScroll = () => {
    const { scrollTop } = scroller.current as HTMLElement;
    if (scrollTop === scrolled.current) return;
    scrolled.current = scrollTop;
    // A jump to the end of the estimated height must end at the true one.
    const isAtEnd = aspects.length < count && scrollTop + height >= scrollHeight - 2;
    const now = Math.max(0, scrollTop * speed);
    Object.assign(spot, isAtEnd ? { position: count - 1, part: 0 } : spotAt(rows, count, now));
    report();
    const hasStepped = Math.ceil(now / SCROLL_STEP) !== Math.ceil(top / SCROLL_STEP);
    if (hasStepped || speed > 1) redraw(undefined);
  };
  return { rows, width, height, scrollHeight, top, shift: top - top / speed, goTo, reveal, onScroll };
}
