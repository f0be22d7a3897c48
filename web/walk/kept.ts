// The one way in which a view keeps its state. It is in the history entry, so it survives Back and a reload.
import { useLayoutEffect, useMemo, useReducer, useRef } from 'preact/hooks';
import { useWalk } from './walk.ts';

/** As `useState`, for an object that JSON can hold. Every move starts afresh. */
export function useKept<State extends object>(
  name: string,
  initial: State,
): [State, (change: Partial<State>) => void] {
  const walk = useWalk();
  const [, redraw] = useReducer((count: number, _: undefined) => count + 1, 0);
  const state = walk.kept(name, initial);
  const change = (changed: Partial<State>) => {
    Object.assign(state, changed);
    walk.keepSpots();
    redraw(undefined);
  };
  return [state, change];
}

/** Props for an element that scrolls by itself. It goes to its place once it `isFilled`. */
export function useKeptScroll<Scroller extends HTMLElement>(name: string, isFilled: boolean) {
  const walk = useWalk();
  const ref = useRef<Scroller>(null);
  const place = walk.kept(name, { top: 0 });
  useLayoutEffect(() => {
    if (isFilled) ref.current?.scrollTo(0, place.top);
  }, [place, isFilled]);
  return useMemo(() => {
    const onScroll = () => {
      if (!isFilled) return;
      place.top = ref.current?.scrollTop ?? 0;
      walk.keepSpots();
    };
    return { ref, onScroll };
  }, [place, isFilled]);
}
