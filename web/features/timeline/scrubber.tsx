import type { ReadonlySignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Section } from '../../catalogue/timeline.ts';
import { monthTitle } from './headings.tsx';

/** A year's name is left out if it would stand nearer than this share of the track to the one before. */
const LEAST_GAP = 0.04;
/** A month takes this much of the track beside its photos' share, in average months, so that each can be hit. */
const MONTH_ROOM = 0.5;
const NAME_HEIGHT = 18;

interface Stop {
  month: string;
  position: number;
  /** How far down the track it begins, from 0 to 1. */
  share: number;
}

function stopsOf(sections: Section[]): Stop[] {
  const months = sections.filter(({ month }) => month !== undefined);
  const tiles = sections.at(-1)?.to ?? 1;
  return months.map(({ month = '', from }, index) => ({
    month,
    position: from,
    share: (from / tiles + (MONTH_ROOM * index) / months.length) / (1 + MONTH_ROOM),
  }));
}

function yearsOf(stops: Stop[], height: number): Stop[] {
  const gap = Math.max(LEAST_GAP, NAME_HEIGHT / height);
  const years: Stop[] = [];
  for (const [index, stop] of stops.entries()) {
    const isNewYear = stop.month.slice(0, 4) !== stops[index - 1]?.month.slice(0, 4);
    if (isNewYear && stop.share - (years.at(-1)?.share ?? -1) >= gap) years.push(stop);
  }
  return years;
}

interface ScrubberProps {
  sections: Section[];
  /** The first tile in view. */
  top: ReadonlySignal<number>;
  onJump(position: number): void;
}

/** Drags through the years, a month at a step. */
export function Scrubber({ sections, top, onJump }: ScrubberProps): JSX.Element {
  const stops = useMemo(() => stopsOf(sections), [sections]);
  const track = useRef<HTMLDivElement>(null);
  const [height, setHeight] = useState(Number.POSITIVE_INFINITY);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setHeight(entry?.contentRect.height ?? 0));
    observer.observe(track.current as HTMLElement);
    return () => observer.disconnect();
  }, []);
  const years = useMemo(() => yearsOf(stops, height), [stops, height]);
  const [pointed, setPointed] = useState<Stop>();
  const at = Math.max(
    0,
    stops.findLastIndex(({ position }) => position <= top.value),
  );
  const current = stops[at] as Stop;
  const placed = ({ share }: Stop) => ({ top: `${100 * share}%` });

  const point = ({ clientY, buttons, pointerId }: PointerEvent) => {
    const box = (track.current as HTMLElement).getBoundingClientRect();
    // A year's name is centred on its first month, and all of the name must lead there.
    const wanted = (clientY - box.top) / box.height;
    const named = years.find(({ share }) => Math.abs(share - wanted) < LEAST_GAP / 4);
    const stop = named ?? stops.findLast(({ share }) => share <= wanted) ?? (stops[0] as Stop);
    setPointed(stop);
    if (!buttons) return;
    track.current?.setPointerCapture(pointerId);
    onJump(stop.position);
  };
  const step = (event: KeyboardEvent) => {
    const year = current.month.slice(0, 4);
    const isOtherYear = ({ month }: Stop) => month.slice(0, 4) !== year;
    const stop = {
      ArrowUp: stops[at - 1],
      ArrowDown: stops[at + 1],
      PageUp: stops.slice(0, at).findLast(isOtherYear),
      PageDown: stops.slice(at).find(isOtherYear),
      Home: stops[0],
      End: stops.at(-1),
    }[event.key];
    if (!stop) return;
    event.preventDefault();
    onJump(stop.position);
  };
  return (
    <div
      ref={track}
      class="scrubber"
      role="slider"
      tabIndex={0}
      aria-label="Year and month"
      aria-orientation="vertical"
      aria-valuemin={0}
      aria-valuemax={stops.length - 1}
      aria-valuenow={stops.length - 1 - at}
      aria-valuetext={monthTitle(current.month)}
      onPointerDown={point}
      onPointerMove={point}
      onPointerLeave={() => setPointed(undefined)}
      onKeyDown={step}
    >
      {years.map((year) => (
        <span key={year.position} class="scrubber-year" style={placed(year)}>
          {year.month.slice(0, 4) || 'None'}
        </span>
      ))}
      <i style={placed(current)} />
      <span class="scrubber-month" style={placed(pointed ?? current)} data-shown={pointed && ''}>
        {monthTitle((pointed ?? current).month)}
      </span>
    </div>
  );
}
