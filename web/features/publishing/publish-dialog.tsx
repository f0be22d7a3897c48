import { effect } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { notify } from '../../ui/notice.tsx';
import { useWalk } from '../../walk/walk.ts';
import { Finished, summaryOf } from './finished.tsx';
import { outcome } from './job.ts';
import { Setup } from './setup.tsx';
import { useOffers } from './use-offers.ts';
import './publish.css';

let isOpen = false;

effect(() => {
  const { result, problem } = outcome.value ?? {};
  if (isOpen) return;
  if (result) notify({ text: `${summaryOf(result)} Open Publish for the next steps.`, lasting: true });
  if (problem) notify({ text: problem, lasting: true });
});

function forgetOutcome(): void {
  outcome.value = undefined;
}

interface PublishDialogProps {
  /** The key of the offer that the user pressed Share on: "selection" or "album:ID". */
  shared?: string;
  onClose(): void;
}

export function PublishDialog({ shared, onClose }: PublishDialogProps): JSX.Element | null {
  // The dialogs take one another's place, so none of them knows where the focus was before the first.
  const [opener] = useState(() => document.activeElement as HTMLElement | null);
  useLayoutEffect(() => {
    isOpen = true;
    return () => {
      isOpen = false;
      forgetOutcome();
      queueMicrotask(() => opener?.focus());
    };
  }, []);
  const choice = useOffers(useWalk().query.peek());
  const [key, setKey] = useState(shared);
  const result = outcome.value?.result;
  if (result) return <Finished result={result} onBack={forgetOutcome} onClose={onClose} />;
  return choice ? (
    <Setup choice={choice} offerKey={key} isSharing={Boolean(shared)} onOffer={setKey} onClose={onClose} />
  ) : null;
}
