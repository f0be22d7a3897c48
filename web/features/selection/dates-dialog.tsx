import type { JSX } from 'preact';
import { useId, useState } from 'preact/hooks';
import { formatDate, isDate, isDecade, type Shift, shiftedDate } from '../../base/dates.ts';
import { counted } from '../../base/wording.ts';
import type { Photo, PhotoId } from '../../catalogue/photo.ts';
import { service } from '../../library/connection.ts';
import { library } from '../../library/library.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { reportFailure } from '../../ui/notice.tsx';
import { notifyUndoable } from '../../ui/undo.ts';
import { useAnswer } from '../../ui/use-answer.ts';
import { type CorrectionProps, spend } from './spent.ts';
import './selection.css';

type Corrections = Map<PhotoId, string | undefined>;
type Fields = Record<'year' | 'month' | 'day' | 'time', string>;

const MONTHS = Array.from({ length: 12 }, (_, month) => String(month + 1).padStart(2, '0'));
const NO_SHIFT: Shift = { years: 0, days: 0, hours: 0, minutes: 0 };

const fieldsOf = (taken = ''): Fields => ({
  year: isDecade(taken) ? taken : taken.slice(0, 4),
  month: taken.slice(5, 7),
  day: taken.slice(8, 10),
  time: taken.slice(11),
});

/** From "1980s", "1980’s" or "80s". */
function decadeOf(typed: string): string | undefined {
  const [, century, decade] = /^['’]?(\d\d)?(\d)0 ?['’]?s$/i.exec(typed) ?? [];
  return decade && `${century ?? (Number(decade) > 2 ? 19 : 20)}${decade}0s`;
}

/** As exact as the fields that are filled in, from the year on. */
function dateOf({ year, month, day, time }: Fields): string {
  if (!month || decadeOf(year)) return decadeOf(year) ?? year;
  if (!day) return `${year}-${month}`;
  return `${year}-${month}-${day.padStart(2, '0')}${time && `T${time}:00`.slice(0, 9)}`;
}

async function correct(photos: Photo[], corrections: Corrections, props: CorrectionProps): Promise<void> {
  const changed = photos.filter(({ id }) => corrections.has(id));
  const before: Corrections = new Map(
    changed.map(({ id, taken, takenFrom }) => [id, takenFrom === 'user' ? taken : undefined]),
  );
  await service.correctDates(corrections);
  const selectAgain = spend(props);
  notifyUndoable(`Changed the date of ${counted(changed.length)}.`, () =>
    service.correctDates(before).then(selectAgain),
  );
}

function Editor({ photos, ...props }: CorrectionProps & { photos: Photo[] }): JSX.Element {
  const { onClose } = props;
  const dated = photos.filter((photo): photo is Photo & { taken: string } => Boolean(photo.taken));
  const corrected = photos.filter(({ takenFrom }) => takenFrom === 'user');
  const [isShift, setIsShift] = useState(false);
  const [fields, setFields] = useState(fieldsOf(photos.length === 1 ? photos[0]?.taken : ''));
  const [shift, setShift] = useState(NO_SHIFT);
  const formId = useId();

  const date = dateOf(fields);
  const shifted = isShift ? dated.map(({ id, taken }) => [id, shiftedDate(taken, shift)] as const) : [];
  const moved = shifted.filter(([, taken], at) => taken !== dated[at]?.taken);
  const isValid = isShift ? moved.length > 0 && moved.every(([, taken]) => taken) : isDate(date);
  const apply = (corrections: Corrections) =>
    correct(photos, corrections, props).then(onClose, reportFailure);
  const submit = (event: Event) => {
    event.preventDefault();
    if (isValid) apply(new Map(isShift ? moved : photos.map(({ id }) => [id, date])));
  };

  function outcome(): string {
    if (!isShift) {
      if (isValid) return `${counted(photos.length)} will be dated ${formatDate(date)}.`;
      return date
        ? 'There is no such date. The year has four digits, and a decade is written as 1980s.'
        : 'Fill in as much as you know. A year alone will do, or a decade such as 1980s.';
    }
    const [first] = dated.filter(({ id }) => id === moved[0]?.[0]);
    const rest = photos.length - moved.length;
    if (!first) return 'For a camera whose clock was wrong. A minus sign moves the dates earlier.';
    if (!isValid) return 'That goes past the calendar.';
    const staying = rest > 0 ? ` Unchanged, for want of a date that exact: ${counted(rest)}.` : '';
    return `${formatDate(first.taken)} becomes ${formatDate(moved[0]?.[1] as string)}.${staying}`;
  }
  const field = (key: keyof Fields) => ({
    class: 'field',
    value: fields[key],
    onInput: ({ currentTarget }: Event) =>
      setFields({ ...fields, [key]: (currentTarget as HTMLInputElement).value.trim() }),
  });
  const actions = (
    <>
      {corrected.length > 0 && (
        <button
          type="button"
          class="button"
          onClick={() => apply(new Map(corrected.map(({ id }) => [id, undefined])))}
        >
          Use the files’ own dates
        </button>
      )}
      <button type="submit" class="button primary" form={formId} disabled={!isValid}>
        Change
      </button>
    </>
  );
  return (
    <Dialog title={`Change the date of ${counted(photos.length)}`} actions={actions} onClose={onClose}>
      <form id={formId} class="stack" onSubmit={submit}>
        <div class="row">
          <button type="button" class="pill" aria-pressed={!isShift} onClick={() => setIsShift(false)}>
            Set a date
          </button>
          {dated.length > 0 && (
            <button type="button" class="pill" aria-pressed={isShift} onClick={() => setIsShift(true)}>
              Shift the dates
            </button>
          )}
        </div>
        {isShift ? (
          <div key="shift" class="date-fields">
            {(Object.keys(NO_SHIFT) as (keyof Shift)[]).map((unit) => (
              <label key={unit}>
                {unit.replace(/^./, (first) => first.toUpperCase())}
                <input
                  class="field"
                  type="number"
                  placeholder="0"
                  defaultValue={shift[unit] || ''}
                  onInput={({ currentTarget }) =>
                    setShift({ ...shift, [unit]: Math.trunc(currentTarget.valueAsNumber) || 0 })
                  }
                />
              </label>
            ))}
          </div>
        ) : (
          <div key="set" class="date-fields">
            <label>
              Year
              <input {...field('year')} maxLength={7} autofocus />
            </label>
            <label>
              Month
              <select {...field('month')} disabled={isDecade(date)}>
                <option value="">Unknown</option>
                {MONTHS.map((month) => (
                  <option key={month} value={month}>
                    {formatDate(`2000-${month}`).split(' ')[0]}
                  </option>
                ))}
              </select>
            </label>
            <label>
              Day
              <input
                {...field('day')}
                inputMode="numeric"
                maxLength={2}
                disabled={!fields.month || isDecade(date)}
              />
            </label>
            <label>
              Time
              <input
                {...field('time')}
                type="time"
                step={1}
                disabled={!fields.month || !fields.day || isDecade(date)}
              />
            </label>
          </div>
        )}
        <p aria-live="polite">{outcome()}</p>
        <p class="quiet">The date is kept in your library. The files are not changed.</p>
      </form>
    </Dialog>
  );
}

/** Sets or shifts the dates of some photos. */
export function DatesDialog(props: CorrectionProps): JSX.Element | null {
  const { ids } = props;
  const photos = useAnswer(() => library.browsing.photos(ids), [ids]);
  return photos ? <Editor photos={photos} {...props} /> : null;
}
