import type { ComponentChildren, JSX } from 'preact';
import { reportFailure } from '../../../ui/notice.tsx';

interface OfferProps {
  action: string;
  run(): unknown;
  isQuiet?: boolean;
  children: ComponentChildren;
}

/** A sentence, and the button that acts on it. */
export function Offer({ action, run, isQuiet, children }: OfferProps): JSX.Element {
  return (
    <p class={isQuiet ? 'import-offer quiet' : 'import-offer'}>
      <span>{children}</span>
      <button type="button" class="button" onClick={() => Promise.resolve(run()).catch(reportFailure)}>
        {action}
      </button>
    </p>
  );
}
