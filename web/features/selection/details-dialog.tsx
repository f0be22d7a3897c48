import { Star } from 'lucide-preact';
import type { JSX } from 'preact';
import { useId, useState } from 'preact/hooks';
import { counted, formatNumber } from '../../base/wording.ts';
import type { Photo } from '../../catalogue/photo.ts';
import { correct } from '../../library/correcting.ts';
import { library } from '../../library/library.ts';
import type { Correction } from '../../store/correction-calls.ts';
import { keywordKey } from '../../store/work/corrected.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { reportFailure } from '../../ui/notice.tsx';
import { useAnswer } from '../../ui/use-answer.ts';
import { type CorrectionProps, spend } from './spent.ts';
import * as words from './suggestions.ts';
import { type Word, WordField } from './word-field.tsx';
import './selection.css';

const MAX_CAPTION_LENGTH = 2000;
/** A large selection has thousands. The commonest are shown. */
const MAX_WORDS_SHOWN = 24;
const NOTHING_TYPED = { keywords: '', subjects: '', town: '' };

type List = 'keywords' | 'subjects';

/** Undefined where the photos differ. */
const common = <Value,>(values: Value[]): Value | undefined =>
  values.every((value) => value === values[0]) ? values[0] : undefined;

/** Those that the photos have, as they will be after the changes. */
function wordsOf(
  had: string[],
  total: number,
  changes: [string, boolean][],
  wordOf: (value: string) => Word,
): Word[] {
  const counts = new Map<string, [string, number]>();
  for (const value of had)
    counts.set(keywordKey(value), [value, (counts.get(keywordKey(value))?.[1] ?? 0) + 1]);
  const shown = new Map(
    [...counts].sort(([, a], [, b]) => b[1] - a[1]).slice(0, total > 1 ? MAX_WORDS_SHOWN : undefined),
  );
  for (const [value, isOn] of changes) {
    if (isOn) shown.set(keywordKey(value), [value, total]);
    else shown.delete(keywordKey(value));
  }
  return Array.from(shown.values(), ([value, count]) => ({
    ...wordOf(value),
    note: count < total ? `on ${formatNumber(count)}` : undefined,
  }));
}

const withWords = (changes: Correction, list: List, values: string[], isOn: boolean): Correction => {
  const all = [...(changes[list] ?? []), ...values.map((value): [string, boolean] => [value, isOn])];
  return values.length > 0
    ? { ...changes, [list]: [...new Map(all.map((it) => [keywordKey(it[0]), it])).values()] }
    : changes;
};

/** With what is typed into this field. Undefined if that means nothing. */
async function withTyped(changes: Correction, field: keyof typeof NOTHING_TYPED, typed: string) {
  if (!typed.trim()) return changes;
  if (field === 'keywords') return withWords(changes, field, words.keywordsIn(typed), true);
  const [first] = await (field === 'town' ? words.suggestTowns : words.suggestSubjects)(typed.trim());
  return (
    first &&
    (field === 'town' ? { ...changes, town: first.value } : withWords(changes, field, [first.value], true))
  );
}

function Editor({
  photos,
  subjects,
  ...props
}: CorrectionProps & { photos: Photo[]; subjects: string[] }): JSX.Element {
  const [changes, setChanges] = useState<Correction>({});
  const [typed, setTyped] = useState(NOTHING_TYPED);
  const formId = useId();
  const total = photos.length;
  const rating = changes.rating ?? common(photos.map((photo) => photo.rating ?? 0));
  const caption = changes.caption ?? common(photos.map((photo) => photo.caption ?? ''));
  const town = changes.town ?? common(photos.map((photo) => photo.town ?? ''));

  async function submit(): Promise<void> {
    let all: Correction | undefined = changes;
    for (const field of ['keywords', 'subjects', 'town'] as const)
      all &&= await withTyped(all, field, typed[field]);
    if (!all) return;
    props.onClose();
    if (all.caption) all = { ...all, caption: all.caption.trim().normalize() };
    if (Object.keys(all).length > 0) await correct(props.ids, all, spend(props));
  }
  const onSubmit = (event: Event) => {
    event.preventDefault();
    submit().catch(reportFailure);
  };
  const field = (name: keyof typeof NOTHING_TYPED) => {
    const take = (next: Correction | undefined) => {
      if (!next) return;
      setChanges((now) => ({ ...now, [name]: next[name] }));
      setTyped((now) => ({ ...now, [name]: now[name] === typed[name] ? '' : now[name] }));
    };
    const changedTo = ({ value }: Word, isOn: boolean) =>
      name === 'town' ? { ...changes, town: isOn ? value : '' } : withWords(changes, name, [value], isOn);
    return {
      typed: typed[name],
      onType: (text: string) => setTyped({ ...typed, [name]: text }),
      onAdd: (word?: Word) =>
        word ? take(changedTo(word, true)) : withTyped(changes, name, typed[name]).then(take, reportFailure),
      onRemove: (word: Word) => setChanges(changedTo(word, false)),
    };
  };
  const actions = (
    <button type="submit" class="button primary" form={formId}>
      Change
    </button>
  );
  return (
    <Dialog title={`Details of ${counted(total)}`} actions={actions} onClose={props.onClose}>
      <form id={formId} class="stack details-form" onSubmit={onSubmit}>
        <label>
          Caption
          <textarea
            class="field"
            dir="auto"
            rows={2}
            autofocus
            maxLength={MAX_CAPTION_LENGTH}
            placeholder={caption === undefined ? 'They differ. Write one for all.' : undefined}
            value={caption ?? ''}
            onInput={({ currentTarget }) => setChanges({ ...changes, caption: currentTarget.value })}
          />
        </label>
        <fieldset class="stars">
          <legend>Stars</legend>
          {[1, 2, 3, 4, 5].map((stars) => (
            <button
              key={stars}
              type="button"
              class="button plain"
              aria-label={counted(stars, 'star')}
              aria-pressed={stars === rating}
              onClick={() => setChanges({ ...changes, rating: stars === rating ? 0 : stars })}
            >
              <Star fill={stars <= (rating ?? 0) ? 'currentColor' : 'none'} />
            </button>
          ))}
          {rating !== 0 && (
            <button type="button" class="button plain" onClick={() => setChanges({ ...changes, rating: 0 })}>
              No stars
            </button>
          )}
        </fieldset>
        <WordField
          name="Keywords"
          placeholder="Add keywords"
          chosen={wordsOf(
            photos.flatMap(({ keywords = [] }) => keywords),
            total,
            changes.keywords ?? [],
            words.keywordWord,
          )}
          suggest={words.suggestKeywords}
          {...field('keywords')}
        />
        <WordField
          name="Subjects"
          placeholder="Add a subject"
          unknown="Huetrail has no such subject. Add it as a keyword."
          chosen={wordsOf(subjects, 1, changes.subjects ?? [], words.subjectWord)}
          suggest={words.suggestSubjects}
          {...field('subjects')}
        />
        <WordField
          name="Town"
          placeholder={town === '' ? 'Town, region or country' : 'Another town'}
          unknown="No place of that name is known. Try a larger one nearby."
          chosen={town ? [words.townWord(town)] : []}
          suggest={words.suggestTowns}
          {...field('town')}
        />
        <p class="quiet">This is kept in your library. The files are not changed.</p>
      </form>
    </Dialog>
  );
}

/** Sets the caption, stars, keywords, subjects and town of some photos. What is not touched stays. */
export function DetailsDialog(props: CorrectionProps): JSX.Element | null {
  const { ids } = props;
  const known = useAnswer(async () => {
    const details = ids.length === 1 ? await library.browsing.details(ids[0] as string) : undefined;
    const subjects =
      details?.labels.flatMap(({ family, label }) => (family === 'subject' ? label : [])) ?? [];
    return { photos: await library.browsing.photos(ids), subjects };
  }, [ids]);
  return known ? <Editor {...known} {...props} /> : null;
}
