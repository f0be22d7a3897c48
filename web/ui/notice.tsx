import { signal } from '@preact/signals';
import { X } from 'lucide-preact';
import type { JSX } from 'preact';
import { isAbort, messageOf } from '../base/errors.ts';

interface Notice {
  text: string;
  action?: { name: string; run(): void };
  /** Stays until it is dismissed or replaced. */
  lasting?: boolean;
}

const NOTICE_MS = 5000;
const NOTICE_WITH_ACTION_MS = 15_000;

export const notice = signal<Notice | undefined>(undefined);
let expiry: ReturnType<typeof setTimeout> | undefined;

function dismiss(): void {
  notice.value = undefined;
}

export function notify(latest: Notice): void {
  notice.value = latest;
  clearTimeout(expiry);
  if (!latest.lasting) expiry = setTimeout(dismiss, latest.action ? NOTICE_WITH_ACTION_MS : NOTICE_MS);
}

/** Tells the user of a failure. Cancelling is none. */
export function reportFailure(error: unknown): void {
  if (!isAbort(error)) notify({ text: messageOf(error), lasting: true });
}

export function NoticeBar(): JSX.Element | null {
  if (!notice.value) return null;
  const { text, action } = notice.value;
  const act = () => {
    dismiss();
    action?.run();
  };
  return (
    <div class="notice" role="alert">
      <span>{text}</span>
      {action && (
        <button type="button" class="button" onClick={act}>
          {action.name}
        </button>
      )}
      <button type="button" class="button plain" aria-label="Dismiss" onClick={dismiss}>
        <X />
      </button>
    </div>
  );
}
