import { effect } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { notify } from '../../ui/notice.tsx';
import { sourceName } from './choices.ts';
import { Finished, summaryOf } from './finished.tsx';
import { job } from './job.ts';
import { Running } from './running.tsx';
import { Setup } from './setup.tsx';
import './publish.css';

let isOpen = false;

effect(() => {
  const ended = job.value;
  if (isOpen) return;
  if (ended?.state === 'done')
    notify({ text: `${summaryOf(ended.result)} Open Publish for the next steps.`, lasting: true });
  if (ended?.state === 'stopped' && ended.problem) notify({ text: ended.problem, lasting: true });
});

function forgetEndedJob(): void {
  if (job.peek()?.state !== 'running') job.value = undefined;
}

export function PublishDialog({ onClose }: { onClose(): void }): JSX.Element {
  // The dialogs take one another's place, so none of them knows where the focus was before the first.
  const [opener] = useState(() => document.activeElement as HTMLElement | null);
  useLayoutEffect(() => {
    isOpen = true;
    return () => {
      isOpen = false;
      sourceName.value = undefined;
      forgetEndedJob();
      queueMicrotask(() => opener?.focus());
    };
  }, []);
  const current = job.value;
  if (current?.state === 'running')
    return <Running total={current.total} onCancel={current.cancel} onClose={onClose} />;
  if (current?.state === 'done')
    return <Finished result={current.result} onBack={forgetEndedJob} onClose={onClose} />;
  return <Setup onClose={onClose} />;
}
