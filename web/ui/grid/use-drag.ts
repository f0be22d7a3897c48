// Dragging across tiles: with a mouse at once, with a finger from a checkbox or after a long press.
import type { RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

const LONG_PRESS_MS = 420;
/** A finger that moves further than this is scrolling, and a mouse is dragging. */
const SLOP = 10;
/** Within this many pixels of an edge the list scrolls, by up to this many a frame. */
const EDGE = 36;
const EDGE_SPEED = 22;

export interface Drag {
  from: number;
  to: number;
  isFromCheckbox: boolean;
}

export function positionOf(target: EventTarget | null): number | undefined {
  const position = (target as Element | null)?.closest<HTMLElement>('[data-position]')?.dataset.position;
  return position === undefined ? undefined : Number(position);
}

function follow(
  element: HTMLElement,
  down: PointerEvent,
  show: (drag?: Drag) => void,
  onEnd: (drag: Drag) => void,
): void {
  const from = positionOf(down.target);
  const pressed = down.target as Element;
  if (from === undefined || down.button !== 0 || pressed.matches('.tile-more, .tile-stack')) return;
  const isFromCheckbox = pressed.matches('.tile-select');
  const mustHold = down.pointerType === 'touch' && !pressed.matches('.selecting .tile-select');
  const listening = new AbortController();
  const { signal } = listening;
  let [pointer, isHeld] = [down, false];
  let drag: Drag | undefined;

  const track = () => {
    if (signal.aborted) return;
    const { top, bottom } = element.getBoundingClientRect();
    const { clientX, clientY } = pointer;
    const beyond = Math.min(0, clientY - top - EDGE) + Math.max(0, clientY - bottom + EDGE);
    if (Math.abs(clientY - down.clientY) > SLOP)
      element.scrollTop += EDGE_SPEED * Math.max(-1, Math.min(1, beyond / EDGE));
    aim(clientX, Math.max(top + 1, Math.min(bottom - 1, clientY)));
    requestAnimationFrame(track);
  };
  const aim = (x: number, y: number) => {
    const to = positionOf(document.elementFromPoint(x, y));
    if (!drag || to === undefined || to === drag.to) return;
    drag = { ...drag, to };
    show(drag);
  };
  const begin = () => {
    drag = { from, to: from, isFromCheckbox };
    if (isHeld) show(drag);
    track();
  };
  const stop = () => {
    clearTimeout(hold);
    listening.abort();
    show();
  };
  const hold = setTimeout(() => {
    isHeld = mustHold;
    if (isHeld) begin();
  }, LONG_PRESS_MS);

  const onMove = (event: PointerEvent) => {
    pointer = event;
    if (drag || Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) < SLOP) return;
    if (mustHold) stop();
    else begin();
  };
  const onUp = ({ clientX, clientY }: PointerEvent) => {
    aim(clientX, clientY);
    stop();
    // A mouse that slipped within one tile has clicked it.
    if (!drag || (drag.to === from && !isHeld)) return;
    const swallow = (click: Event) => {
      click.stopPropagation();
      click.preventDefault();
    };
    element.addEventListener('click', swallow, { capture: true, signal: AbortSignal.timeout(50) });
    onEnd(drag);
  };
  const keepForDrag = (event: Event) => (isHeld || event.type === 'contextmenu') && event.preventDefault();
  addEventListener('pointermove', onMove, { signal });
  addEventListener('pointerup', onUp, { signal });
  addEventListener('pointercancel', stop, { signal });
  if (!mustHold) return;
  for (const type of ['touchmove', 'contextmenu'])
    pressed.addEventListener(type, keepForDrag, { passive: false, signal });
}

/** The drag under way. Without `onEnd`, nothing can be dragged. */
export function useDrag(
  scroller: RefObject<HTMLElement | null>,
  onEnd?: (drag: Drag) => void,
): Drag | undefined {
  const [drag, setDrag] = useState<Drag>();
  const latest = useRef(onEnd);
  latest.current = onEnd;
  useLayoutEffect(() => {
    const element = scroller.current as HTMLElement;
    // A touch can be kept from scrolling only where a listener that may do so was there before it began.
    element.addEventListener('touchmove', () => {}, { passive: false });
    element.addEventListener('pointerdown', (down) => {
      if (latest.current) follow(element, down, setDrag, (ended) => latest.current?.(ended));
    });
  }, []);
  return drag;
}
