import { firstThat, type Row } from './layout.ts';

const ROWS_PER_PAGE = 4;

/** The position that a key leads to, or undefined for a key that does not move. */
export function positionAfter(key: string, position: number, rows: Row[], count: number): number | undefined {
  const steps: Record<string, number> = {
    ArrowUp: -1,
    ArrowDown: 1,
    PageUp: -ROWS_PER_PAGE,
    PageDown: ROWS_PER_PAGE,
  };
  const step = steps[key];
  if (step === undefined) {
    const next = { ArrowLeft: position - 1, ArrowRight: position + 1, Home: 0, End: count - 1 }[key];
    return next === undefined ? undefined : Math.max(0, Math.min(count - 1, next));
  }
  const at = firstThat(rows, ({ end }) => end > position);
  const [from, to] = [rows[at], rows[Math.max(0, Math.min(rows.length - 1, at + step))]];
  if (!from || !to) return undefined;
  const across = (position - from.start + 0.5) / (from.end - from.start);
  return to.start + Math.floor(across * (to.end - to.start));
}
