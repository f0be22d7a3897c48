// The one writer of the browser's history. An open dialog is an entry above its page's, so Back closes it.
//
//   page A, page B, B + viewer, B + viewer + dialog     depths 0, 0, 1, 2
//
// Going back is asynchronous, so callers only say what they want, and `settle` gets there step by step.

export interface HistoryEntry {
  /** Tells apart entries with the same address. */
  id: number;
  address: string;
  data?: unknown;
}

/** Safari refuses more than 100 writes in a short time. */
const RETRY_MS = 1000;

const layers: (() => void)[] = [];
const unwritten: { entry: HistoryEntry; how: 'pushState' | 'replaceState' }[] = [];
let onArrival: (entry: HistoryEntry) => void = () => {};
let isGoingBack = false;
let current: HistoryEntry | undefined;

const depth = (): number => history.state?.depth ?? 0;

function write(): void {
  while (!isGoingBack) {
    const [next] = unwritten;
    const wanted = next ? 0 : layers.length;
    if (depth() > wanted) {
      isGoingBack = true;
      history.go(wanted - depth());
    } else if (next) {
      history[next.how]({ id: next.entry.id, data: next.entry.data }, '', next.entry.address || '#');
      unwritten.shift();
    } else if (depth() < wanted) history.pushState({ ...history.state, depth: depth() + 1 }, '');
    else return;
  }
}

function settle(): void {
  try {
    write();
  } catch {
    setTimeout(settle, RETRY_MS);
  }
}

function arrive(): HistoryEntry {
  // An address that was typed or bookmarked has no state.
  if (history.state?.id === undefined) history.replaceState({ id: Math.random() }, '');
  current = { id: history.state.id, data: history.state.data, address: location.hash };
  return current;
}

function onPopState(): void {
  if (isGoingBack) isGoingBack = false;
  else {
    const isSamePage = history.state?.id === current?.id;
    for (const close of layers.splice(isSamePage ? depth() : 0).reverse()) close();
    if (!isSamePage) {
      unwritten.length = 0;
      onArrival(arrive());
    }
  }
  settle();
}

/** Gives the entry that the page opened at, and from then on reports each one that Back or Forward reaches. */
export function followHistory(listener: (entry: HistoryEntry) => void): HistoryEntry {
  onArrival = listener;
  addEventListener('popstate', onPopState);
  const entry = arrive();
  settle();
  return entry;
}

export function enterHistory(entry: HistoryEntry, how: 'pushState' | 'replaceState'): void {
  current = entry;
  unwritten.push({ entry, how });
  settle();
}

/** Changes what the current entry remembers, under any open dialog too. */
export function amendHistory(id: number, data: unknown): void {
  if (history.state?.id !== id || isGoingBack) return;
  try {
    history.replaceState({ ...history.state, data }, '');
  } catch {
    // Only a place in a list is lost, until the next scroll.
  }
}

/** Until the returned function is called, Back calls `close` and does nothing else. */
export function closeOnBack(close: () => void): () => void {
  layers.push(close);
  queueMicrotask(settle);
  return () => {
    if (layers.includes(close)) layers.splice(layers.indexOf(close), 1);
    queueMicrotask(settle);
  };
}
