import { effect } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { Dialog } from '../ui/dialog.tsx';
import { notify } from '../ui/notice.tsx';
import { Finished, summaryOf } from './dialog/finished.tsx';
import { Setup } from './dialog/setup.tsx';
import { job } from './job.ts';
import './dialog/publish.css';

let isOpen = false;

effect(() => {
  const ended = job.value;
  if (isOpen) return;
  if (ended?.state === 'done')
    notify({ text: `${summaryOf(ended.result)} Open Publish for the next steps.`, lasting: true });
  if (ended?.state === 'stopped' && ended.problem)
    notify({ text: `The site was not saved. ${ended.problem}`, lasting: true });
});

function forgetEndedJob(): void {
  if (job.peek()?.state !== 'running') job.value = undefined;
}

export function PublishDialog({ onClose }: { onClose(): void }): JSX.Element {
  useLayoutEffect(() => {
    isOpen = true;
    return () => {
      isOpen = false;
      forgetEndedJob();
    };
  }, []);
  if (job.value?.state !== 'done') return <Setup onClose={onClose} />;
  const actions = (
    <>
      <button type="button" class="button" onClick={forgetEndedJob}>
        Back
      </button>
      <button type="button" class="button primary" onClick={onClose}>
        Done
      </button>
    </>
  );
  return (
    <Dialog title="Your site is ready" actions={actions} onClose={onClose}>
      <Finished result={job.value.result} />
    </Dialog>
  );
}
