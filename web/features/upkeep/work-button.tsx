import type { JSX } from 'preact';
import { reportFailure } from '../../ui/notice.tsx';
import { onSingleClick } from './confirmation.tsx';

export function WorkButton({ run, children }: { run(): Promise<void>; children: string }): JSX.Element {
  return (
    <button type="button" class="button" onClick={onSingleClick(() => run().catch(reportFailure))}>
      {children}
    </button>
  );
}
