import { signal } from '@preact/signals';

const narrow = matchMedia('(max-width: 900px), (max-height: 500px)');

/** Whether the lesser controls move into the menu. `frame.css` has the same widths. */
export const isCramped = signal(narrow.matches);
narrow.addEventListener('change', () => {
  isCramped.value = narrow.matches;
});
