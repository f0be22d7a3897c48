import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { byName } from '../../../catalogue/moves.ts';
import { useWalk } from '../../../walk/walk.ts';

/** Safari allows only so many writes to the history in a short time. */
const TYPING_PAUSE_MS = 150;

export function SearchField(): JSX.Element {
  const walk = useWalk();
  const field = useRef<HTMLInputElement>(null);
  const pause = useRef<ReturnType<typeof setTimeout>>(undefined);
  const sent = useRef<string>(undefined);
  const { search } = walk.place;
  // Back and "Start over" change the text; the echo of what was typed a moment ago must not.
  useLayoutEffect(() => {
    if (field.current && search !== sent.current) field.current.value = search;
    sent.current = undefined;
  }, [search]);
  const onInput = () => {
    clearTimeout(pause.current);
    pause.current = setTimeout(() => {
      sent.current = field.current?.value ?? '';
      walk.go(byName(walk.place, sent.current), walk.place.search !== '' && sent.current !== '');
    }, TYPING_PAUSE_MS);
  };
  return (
    <input
      ref={field}
      type="search"
      class="field search"
      aria-label="Search by file name"
      placeholder="File name"
      autocomplete="off"
      spellcheck={false}
      onInput={onInput}
    />
  );
}
