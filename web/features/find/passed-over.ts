import type { PhotoId } from '../../catalogue/photo.ts';
import { photosOnScreen } from '../../walk/on-screen.ts';
import type { Shown } from '../../walk/walk.ts';

/** Further down than this, the user has jumped and not looked. Every history entry holds them all. */
const MOST_PASSED = 5000;

const furthest = new WeakMap<Shown['spots'], number>();

/** `position` is the first tile below the view. */
export function noteScroll({ spots }: Shown, position: number): void {
  furthest.set(spots, Math.max(position, furthest.get(spots) ?? 0));
}

/** What "None of these" covers: the photos on screen, and all that were scrolled past. */
export async function passedOver({ spots, tiles }: Shown): Promise<PhotoId[]> {
  const onScreen = photosOnScreen();
  const passed = await tiles.slice(0, Math.min(MOST_PASSED, furthest.get(spots) ?? 0));
  return [...new Set([...passed.map(({ id }) => id), ...onScreen])];
}
