import type { HTMLAttributes, JSX } from 'preact';
import { addressOf } from '../catalogue/address.ts';
import type { Move } from '../catalogue/moves.ts';
import { useWalk } from './walk.ts';

/** Makes the move on a plain click, and opens in a new tab like any other link. */
export function MoveLink({
  move,
  children,
  ...rest
}: { move: Move } & Omit<HTMLAttributes<HTMLAnchorElement>, 'role'>): JSX.Element {
  const walk = useWalk();
  const follow = (event: MouseEvent) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    walk.go(move);
  };
  return (
    <a {...rest} href={addressOf(move.place)} onClick={follow}>
      {children}
    </a>
  );
}
