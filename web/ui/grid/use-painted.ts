import { useLayoutEffect, useState } from 'preact/hooks';

/** Pictures may be slow to come, and a hidden tab has no frames. */
const LATEST_MS = 250;

/**
 * The first is false from each change of `what` until the browser has painted the frame in which the second was
 * called.
 */
export function usePainted(what: object): [isPainted: boolean, onDrawn: () => void] {
  const [painted, setPainted] = useState(what);
  const [latest] = useState({ what });
  latest.what = what;
  const finish = () => latest.what === what && setPainted(what);
  useLayoutEffect(() => {
    const timer = setTimeout(finish, LATEST_MS);
    return () => clearTimeout(timer);
  }, [what]);
  return [painted === what, () => painted === what || requestAnimationFrame(() => setTimeout(finish))];
}
