// What the pointer and the keyboard do to a grid's tiles. The grid listens once, for all of them.
import type { HTMLAttributes, RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Tile } from '../../catalogue/page.ts';
import type { PhotoId } from '../../catalogue/photo.ts';
import { useKeys } from '../keys.ts';
import { reportFailure } from '../notice.tsx';
import { positionAfter } from './arrow-keys.ts';
import type { TileActions } from './photo-tile.tsx';
import type { TileList } from './tile-list.ts';
import type { Spot } from './types.ts';
import { type Drag, positionOf, useDrag } from './use-drag.ts';
import type { Viewport } from './use-viewport.ts';

/** A pointer that rests on a tile this long is not just passing. */
const DWELL_MS = 140;

/** A key that acts on the tile under the pointer, or else the one with the focus. */
export interface TileKey {
  key: string;
  does: string;
  run(tile: Tile): unknown;
}

export interface InputProps {
  tiles: TileList;
  /** Where to begin. The grid keeps it up to date, and another object is another list. */
  spot: Spot;
  actions: TileActions;
  keys?: (TileKey | false | undefined)[];
  /** Lets tiles be dragged to a new place: before a photo, or to the end. */
  onReorder?(ids: PhotoId[], before: PhotoId | undefined): void;
}

interface TileInput {
  events: HTMLAttributes<HTMLDivElement>;
  /** The tile that the keyboard was last on. */
  active: number;
  /** Puts the keyboard on a tile, once it is there. */
  focus(position: number): void;
  previewOf(position: number): boolean | undefined;
  landingOf(position: number): 'before' | 'after' | undefined;
}

export function useTileInput(
  scroller: RefObject<HTMLElement | null>,
  { tiles, spot, actions, keys = [], onReorder }: InputProps,
  viewport: Viewport,
): TileInput {
  const { ticks } = actions;
  const [active, setActive] = useState({ position: 0, needsFocus: false });
  const { current: last } = useRef<{ pointed?: number; ticked?: number; dwell?: number; isTouch?: boolean }>(
    {},
  );

  const isTicked = (position: number) => {
    const tile = tiles.at(position);
    return Boolean(tile && ticks?.has(tile.id));
  };
  const tickRange = (from: number, to: number, isOn: boolean) => {
    last.ticked = to;
    const tile = from === to ? tiles.at(to) : undefined;
    const ticking = tile
      ? actions.tick([tile], isOn)
      : tiles.slice(Math.min(from, to), Math.max(from, to) + 1).then((range) => actions.tick(range, isOn));
    ticking.catch(reportFailure);
  };
  const toggle = (position: number, isRange = false) => {
    const from = isRange ? (last.ticked ?? position) : position;
    tickRange(from, position, !isTicked(position));
  };
  const focus = (position: number) => {
    setActive({ position, needsFocus: true });
    viewport.reveal(position);
  };
  const latestFocus = useRef(focus);
  latestFocus.current = focus;
  const reorder = async (from: number, to: number) => {
    const moved = tiles.at(from);
    if (!moved || to < 0 || to >= tiles.count) return;
    const before = to > from ? to + 1 : to;
    onReorder?.([moved.id], (await tiles.slice(before, before + 1))[0]?.id);
  };

  const isReordering = (drag: Drag) => onReorder && !drag.isFromCheckbox && drag.from !== drag.to;
  const endDrag = (drag: Drag) => {
    if (isReordering(drag)) reorder(drag.from, drag.to).catch(reportFailure);
    else if (ticks) tickRange(drag.from, drag.to, !isTicked(drag.from));
  };
  const drag = useDrag(scroller, ticks || onReorder ? endDrag : undefined);

  useLayoutEffect(() => {
    if (!active.needsFocus) return;
    const button = scroller.current?.querySelector<HTMLElement>(
      `[data-position="${active.position}"] button`,
    );
    button?.focus({ preventScroll: true });
    active.needsFocus = !button;
  });

  const onClick = (event: MouseEvent) => {
    const control = event.target as Element;
    const position = positionOf(control);
    const tile = position === undefined ? undefined : tiles.at(position);
    if (position === undefined || !tile) return;
    if (control.matches('.tile-select')) {
      // A finger starts selecting with a long press, so that a tap on an unseen checkbox selects nothing.
      const isStray = last.isTouch && event.detail > 0 && !ticks?.isUnderWay();
      if (!isStray) return toggle(position, event.shiftKey);
      event.preventDefault();
    }
    // The second click of a double click would land on the next page's tile.
    if (event.detail > 1) return;
    if (control.matches('.tile-more')) actions.moreLike?.(tile);
    else if (control.matches('.tile-stack')) actions.openStack?.(tile);
    else if (ticks && (event.shiftKey || event.ctrlKey || event.metaKey)) toggle(position, event.shiftKey);
    else actions.open(tile, position, (at) => latestFocus.current(at));
  };
  const prepare = (position: number | undefined, delay: number) => {
    clearTimeout(last.dwell);
    const tile = tiles.at(position ?? -1);
    if (tile && !drag) last.dwell = window.setTimeout(() => actions.prepare?.(tile), delay);
  };
  const onPointerOver = ({ target }: PointerEvent) =>
    prepare(positionOf(target), (target as Element).matches('.tile-more') ? 0 : DWELL_MS);
  // In a new list no range has begun, and a pointer that has not moved is on another photo.
  useLayoutEffect(() => {
    last.ticked = undefined;
    prepare(last.pointed, DWELL_MS);
    return () => clearTimeout(last.dwell);
  }, [spot]);
  const onKeyDown = (event: KeyboardEvent) => {
    const from = positionOf(event.target);
    if (from === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    const to = positionAfter(event.key, from, viewport.rows, tiles.count);
    if (to === undefined) return;
    event.preventDefault();
    if (event.shiftKey && ticks) tickRange(from, to, true);
    focus(to);
  };

  const onTile = (run: (tile: Tile, position: number) => unknown) => () => {
    const isInside = scroller.current?.contains(document.activeElement);
    const position = last.pointed ?? (isInside ? positionOf(document.activeElement) : undefined) ?? -1;
    const tile = tiles.at(position);
    return tile && run(tile, position);
  };
  const moveBy = (step: number) =>
    onTile(async (_, position) => {
      await reorder(position, position + step);
      focus(Math.max(0, Math.min(tiles.count - 1, position + step)));
    });
  const enter = () => scroller.current?.querySelector<HTMLElement>('[tabindex="0"]')?.focus();
  useKeys(
    [
      { key: 'g', does: 'Go to the photos', run: enter },
      { key: '← ↑ ↓ →', does: ticks ? 'Move among the photos; with Shift, select' : 'Move among the photos' },
      { key: 'Enter', does: 'Open the photo' },
      actions.moreLike && { key: 'm', does: 'More like the photo', run: onTile(actions.moreLike) },
      ticks && { key: 'x', does: `${ticks.verb} the photo`, run: onTile((_, at) => toggle(at)) },
      ticks && { key: 'X', does: `${ticks.verb} up to the photo`, run: onTile((_, at) => toggle(at, true)) },
      { key: 's', does: 'Open the stack', run: onTile((tile) => tile.stack && actions.openStack?.(tile)) },
      onReorder && { key: '[', does: 'Move the photo earlier', run: moveBy(-1) },
      onReorder && { key: ']', does: 'Move the photo later', run: moveBy(1) },
      ...keys.map((key) => key && { ...key, run: onTile(key.run) }),
    ],
    scroller,
  );

  const pointAt = (position?: number) => {
    last.pointed = position;
  };
  return {
    events: {
      onClick,
      onKeyDown,
      onPointerOver,
      onPointerDown: ({ pointerType }) => {
        last.isTouch = pointerType === 'touch';
      },
      onPointerMove: ({ target, pointerType }) =>
        pointAt(pointerType === 'touch' ? undefined : positionOf(target)),
      onPointerLeave: () => {
        clearTimeout(last.dwell);
        pointAt();
      },
      onFocusIn: ({ target }) =>
        pointAt((target as Element).matches(':hover') ? positionOf(target) : undefined),
    },
    active: active.position,
    focus,
    previewOf(position) {
      if (!drag || !ticks || isReordering(drag)) return undefined;
      return (position - drag.from) * (position - drag.to) <= 0 ? !isTicked(drag.from) : undefined;
    },
    landingOf(position) {
      if (drag?.to !== position || !isReordering(drag)) return undefined;
      return drag.to > drag.from ? 'after' : 'before';
    },
  };
}
