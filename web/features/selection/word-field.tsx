import { X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useId } from 'preact/hooks';
import { useAnswer } from '../../ui/use-answer.ts';

export interface Word {
  value: string;
  words: string;
  /** Beside it, in grey. */
  note?: string;
}

interface WordFieldProps {
  name: string;
  placeholder: string;
  chosen: Word[];
  typed: string;
  /** Said when nothing is suggested, in a field that takes only what is. */
  unknown?: string;
  suggest(typed: string): Promise<Word[]>;
  onType(typed: string): void;
  /** Without a word, what is typed is meant. */
  onAdd(word?: Word): void;
  onRemove(word: Word): void;
}

/** Some words as pills, and a field that adds one. */
export function WordField(props: WordFieldProps): JSX.Element {
  const { name, placeholder, chosen, typed, unknown, suggest, onType, onAdd, onRemove } = props;
  const id = useId();
  const suggested = useAnswer(async () => (typed.trim() ? suggest(typed.trim()) : undefined), [typed]);
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== 'Enter' || event.isComposing || !typed.trim()) return;
    event.preventDefault();
    onAdd();
  };
  return (
    <div class="word-field">
      <label for={id}>{name}</label>
      <div class="row">
        {chosen.map((word) => (
          <span key={word.value} class="pill">
            <bdi>{word.words}</bdi>
            {word.note && <span class="quiet">{word.note}</span>}
            <button type="button" aria-label={`Take off ${word.words}`} onClick={() => onRemove(word)}>
              <X />
            </button>
          </span>
        ))}
        <input
          class="field"
          autocomplete="off"
          maxLength={200}
          value={typed}
          onInput={({ currentTarget }) => onType(currentTarget.value)}
          {...{ id, placeholder, onKeyDown }}
        />
      </div>
      <div class="row suggested" aria-live="polite">
        {suggested?.map((word) => (
          <button key={word.value} type="button" class="pill" onClick={() => onAdd(word)}>
            <bdi>{word.words}</bdi>
          </button>
        ))}
        {unknown && suggested?.length === 0 && <p class="quiet">{unknown}</p>}
      </div>
    </div>
  );
}
