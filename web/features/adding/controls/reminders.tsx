import { X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { counted } from '../../../base/wording.ts';
import { isRestoring, service } from '../../../library/connection.ts';
import { reportFailure } from '../../../ui/notice.tsx';
import { useAnswer } from '../../../ui/use-answer.ts';
import { importing, outcome, untilNoTabImports } from '../importer.ts';
import { Offer } from './offer.tsx';

const addAgain = async (name: string) => (await import('../reconnect.ts')).addAgain(name);

/** What happened to the library while nobody looked, until the user has dealt with it or dismissed it. */
export function Reminders({ onShowRemoved }: { onShowRemoved(): void }): JSX.Element | null {
  const [dismissals, setDismissals] = useState(0);
  const isBusy = importing.value || isRestoring.value;
  const reminders = useAnswer(
    async (signal) => (isBusy ? undefined : untilNoTabImports(signal).then(() => service.reminders())),
    [isBusy, dismissals],
  );
  const withdrawn = reminders?.withdrawn ?? 0;
  // The report of an import that was cut short says so itself.
  const unfinished = (!outcome.value && reminders?.unfinished) || [];
  if (isBusy || withdrawn + unfinished.length === 0) return null;
  const dismiss = () => service.dismissReminders().then(() => setDismissals(dismissals + 1), reportFailure);
  return (
    <section class="import-bar" aria-label="Reminders">
      <div class="import-facts">
        {withdrawn > 0 && (
          <Offer action="Review" run={onShowRemoved}>
            Left out: {counted(withdrawn)} that came from bins, snapshots or hidden folders. Recently removed
            can bring them back.
          </Offer>
        )}
        {unfinished.map((name) => (
          <Offer key={name} action="Go on" run={() => addAgain(name)}>
            The import of {name ? <bdi>“{name}”</bdi> : 'single files'} was left unfinished.
          </Offer>
        ))}
      </div>
      <button type="button" class="button plain" aria-label="Dismiss the reminders" onClick={dismiss}>
        <X />
      </button>
    </section>
  );
}
