import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Spot } from '../../walk/walk.ts';
import { reportFailure } from '../notice.tsx';
import { positionAfter } from './arrow-keys.ts';
import { firstRow, GAP, gridAspect, justify } from './layout.ts';
import { PhotoTile, type Ticks } from './photo-tile.tsx';
import type { TileList } from './tile-list.ts';
import './grid.css';

/** Some browsers cap an element's height at about 10 million pixels. A taller list scrolls faster instead. */
const TALLEST = 8_000_000;
/** Once scrolling has begun, rows this far out of view are ready. */
const OVERSCAN = 500;
const ROOM_FOR_WORDS = 100;

interface PhotoGridProps {
  tiles: TileList;
  /** Where to begin. The grid keeps it up to date. */
  spot: Spot;
  plain?: boolean;
  ticks?: Ticks;
}

/** Justified rows, of which only those in view exist. */
export function PhotoGrid({ tiles, spot, plain, ticks }: PhotoGridProps): JSX.Element {
  const scroller = useRef<HTMLDivElement>(null);
  const [{ width, height }, setSize] = useState({ width: 0, height: 0 });
  const [, setScrolled] = useState(0);
  const [active, setActive] = useState({ spot, position: 0, needsFocus: false });

  const aspects = tiles.aspects.value;
  const rows = useMemo(() => (width > 0 ? justify(aspects, width, height) : []), [aspects, width, height]);
  const lastRow = rows.at(-1);
  const isEstimate = aspects.length < tiles.count;
  const fullHeight = lastRow ? ((lastRow.top + lastRow.height) * tiles.count) / aspects.length : 0;
  const scrollHeight = Math.min(fullHeight, TALLEST);
  const speed = fullHeight > TALLEST ? (fullHeight - height) / (scrollHeight - height) : 1;
  const top = spot.top * speed;
  const margin = spot.top > 0 ? OVERSCAN : 0;
  const inView = rows.slice(
    firstRow(rows, (row) => row.top + row.height > top - margin),
    firstRow(rows, (row) => row.top > top + height + margin),
  );
  const [from, to] = [inView[0]?.start ?? 0, inView.at(-1)?.end ?? 0];
  const wanted = active.spot === spot ? active.position : 0;
  const tabStop =
    wanted >= from && wanted < to ? wanted : (inView.find((row) => row.top >= top)?.start ?? from);

  const scrollTo = (offset: number) => {
    scroller.current?.scrollTo(0, offset);
    spot.top = scroller.current?.scrollTop ?? 0;
    setScrolled(spot.top);
  };

  useLayoutEffect(() => {
    const element = scroller.current as HTMLDivElement;
    const measure = () => setSize({ width: element.clientWidth, height: element.clientHeight });
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, []);

  // A jump to the end of the estimated height must end at the true one.
  const wasAtEnd = useRef(false);
  useLayoutEffect(() => {
    if (width > 0) scrollTo(wasAtEnd.current && spot.top > 0 ? scrollHeight : spot.top);
  }, [spot, scrollHeight]);
  useLayoutEffect(() => {
    wasAtEnd.current = isEstimate && spot.top > 0 && spot.top + height >= scrollHeight - 2;
    Object.assign(spot, { from, to });
    if (!active.needsFocus) return;
    const button = scroller.current?.querySelector<HTMLElement>(`[data-position="${wanted}"] button`);
    button?.focus({ preventScroll: true });
    active.needsFocus = !button;
  });

  const needsMore = spot.top > 0 || (width > 0 && to === aspects.length && (isEstimate || !tiles.at(to - 1)));
  useLayoutEffect(() => {
    if (needsMore) tiles.load(from, to).catch(reportFailure);
  }, [tiles, needsMore, from, to]);

  useLayoutEffect(() => {
    if (!active.needsFocus) return;
    const row = rows[firstRow(rows, ({ end }) => end > wanted)];
    if (!row) scrollTo(scrollHeight);
    else if (row.top < top) scrollTo(row.top / speed);
    else if (row.top + row.height > top + height) scrollTo((row.top + row.height - height) / speed + 1);
  }, [active, rows]);

  const onKeyDown = (event: KeyboardEvent) => {
    const tile = (event.target as Element).closest<HTMLElement>('[data-position]');
    if (!tile || event.altKey || event.ctrlKey || event.metaKey) return;
    const shortcut = { m: '.tile-more', x: '.tile-select' }[event.key];
    if (shortcut) return tile.querySelector<HTMLElement>(shortcut)?.click();
    const position = positionAfter(event.key, Number(tile.dataset.position), rows, tiles.count);
    if (position === undefined) return;
    event.preventDefault();
    setActive({ spot, position, needsFocus: true });
  };
  const onScroll = () => {
    spot.top = scroller.current?.scrollTop ?? 0;
    setScrolled(spot.top);
  };

  const cells = inView.flatMap((row) => {
    let left = 0;
    return Array.from({ length: row.end - row.start }, (_, column) => {
      const position = row.start + column;
      const tile = tiles.at(position);
      const tileWidth = row.height * gridAspect(aspects[position] as number);
      const style = {
        left: `${left}px`,
        top: `${row.top - top + spot.top}px`,
        width: `${tileWidth}px`,
        height: `${row.height}px`,
      };
      left += tileWidth + GAP;
      if (!tile) return <div key={position} class="tile" style={style} />;
      const tabIndex = position === tabStop ? 0 : -1;
      const narrow = tileWidth < ROOM_FOR_WORDS;
      return (
        <PhotoTile key={tile.id} {...{ tile, tiles, position, style, narrow, tabIndex, plain, ticks }} />
      );
    });
  });
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only gathers the key presses of its buttons.
    <div ref={scroller} class="grid" data-scrolls onScroll={onScroll} onKeyDown={onKeyDown}>
      <div style={{ height: `${scrollHeight}px` }}>{cells}</div>
    </div>
  );
}
