import { computed } from '@preact/signals';
import { preference } from '../../ui/preference.ts';

const PICKS_TO_LEARN = 2;

const picksMade = preference('picks made', 0);

/** Until the user has made a few picks, the page says what "More like" is for. */
export const isLearning = computed(() => picksMade.value < PICKS_TO_LEARN);

export function countPick(): void {
  if (isLearning.peek()) picksMade.value = picksMade.peek() + 1;
}
