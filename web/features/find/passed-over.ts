import type { PhotoId } from '../../catalogue/photo.ts';
import { photosOnScreen } from '../../walk/on-screen.ts';
import type { Shown } from '../../walk/walk.ts';

/** Every history entry holds them all. */
const MOST_PASSED = 5000;

/** The stretches of each list that were in view, each up to but without its end. A jump begins a new one. */
const stretches = new WeakMap<Shown['spots'], [number, number][]>();

/** `bottom` is the first tile below the view. */
export function noteScroll({ spots }: Shown, top: number, bottom: number): void {
  const known = stretches.get(spots) ?? [];
  const touches = ([from, to]: [number, number]) => from <= bottom && to >= top;
  const joined = [top, bottom, ...known.filter(touches).flat()];
  stretches.set(spots, [...known.filter((it) => !touches(it)), [Math.min(...joined), Math.max(...joined)]]);
}

/** What "None of these" covers: the photos on screen, and all that have been. */
export async function passedOver({ spots, tiles }: Shown): Promise<PhotoId[]> {
  const onScreen = photosOnScreen();
  const passed: PhotoId[] = [];
  for (const [from, to] of stretches.get(spots) ?? []) {
    const seen = await tiles.slice(from, Math.min(to, from + MOST_PASSED - passed.length));
    passed.push(...seen.map(({ id }) => id));
  }
  return [...new Set([...passed, ...onScreen])];
}
