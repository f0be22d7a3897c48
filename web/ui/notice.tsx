import { signal } from '@preact/signals';
import { X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

interface Notice {
  text: string;
  action?: { name: string; run(): void };
  /** Stays until it is dismissed or replaced. */
  lasting?: boolean;
  /** How long it stays otherwise. */
  milliseconds?: number;
}

const NOTICE_MS = 5000;

const current = signal<Notice | undefined>(undefined);

export function notify(notice: Notice): void {
  current.value = notice;
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Tells the user of a failure. Cancelling is none. */
export function reportFailure(error: unknown): void {
  if (!(error instanceof Error && error.name === 'AbortError'))
    notify({ text: messageOf(error), lasting: true });
}

/** The one place where the latest notice shows. A modal dialog blocks its buttons, so dialogs have their own. */
export function NoticeBar(): JSX.Element | null {
  const bar = useRef<HTMLDivElement>(null);
  const notice = current.value;
  const dismiss = () => {
    current.value = undefined;
  };
  useLayoutEffect(() => {
    bar.current?.showPopover();
    const timer =
      notice && !notice.lasting ? setTimeout(dismiss, notice.milliseconds ?? NOTICE_MS) : undefined;
    return () => clearTimeout(timer);
  }, [notice]);
  if (!notice) return null;
  const act = () => {
    dismiss();
    notice.action?.run();
  };
  return (
    <div ref={bar} class="notice" popover="manual" role="alert">
      {notice.text}
      {notice.action && (
        <button type="button" class="button" onClick={act}>
          {notice.action.name}
        </button>
      )}
      <button type="button" class="button plain" aria-label="Dismiss" onClick={dismiss}>
        <X />
      </button>
    </div>
  );
}
