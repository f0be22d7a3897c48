import { signal } from '@preact/signals';
import { X } from 'lucide-preact';
import type { JSX } from 'preact';
import { isAbort, messageOf } from '../base/errors.ts';

interface Action {
  name: string;
  run(): void;
}

interface Notice {
  text: string;
  action?: Action;
  otherAction?: Action;
  /** Stays until it is dismissed or replaced. */
  lasting?: boolean;
}

/** How long a notice stays: time to see it, to read it, and to reach its button. */
const STAY_MS = { seeing: 4000, perLetter: 80, acting: 10_000 };

export const notice = signal<Notice | undefined>(undefined);
let expiry: ReturnType<typeof setTimeout> | undefined;

export function dismiss(): void {
  notice.value = undefined;
}

export function notify(latest: Notice): void {
  notice.value = latest;
  clearTimeout(expiry);
  const stay = STAY_MS.seeing + STAY_MS.perLetter * latest.text.length + (latest.action ? STAY_MS.acting : 0);
  if (!latest.lasting) expiry = setTimeout(dismiss, stay);
}

/** Tells the user of a failure. Cancelling is none. */
export function reportFailure(error: unknown): void {
  if (!isAbort(error)) notify({ text: messageOf(error), lasting: true });
}

export function NoticeBar(): JSX.Element | null {
  if (!notice.value) return null;
  const { text, action, otherAction } = notice.value;
  const button = ({ name, run }: Action) => {
    const act = () => {
      dismiss();
      run();
    };
    return (
      <button type="button" class="button" onClick={act}>
        {name}
      </button>
    );
  };
  return (
    <div class="notice" role="alert">
      <span>{text}</span>
      {action && button(action)}
      {otherAction && button(otherAction)}
      <button type="button" class="button plain" aria-label="Dismiss" onClick={dismiss}>
        <X />
      </button>
    </div>
  );
}
