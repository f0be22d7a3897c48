import type { JSX } from 'preact';
import { counted } from '../../base/wording.ts';
import { busy } from '../../jobs/registry.ts';
import { factsRenewals } from '../../library/background/newer-facts.ts';
import { service, size } from '../../library/connection.ts';
import { Setting } from '../../ui/setting.tsx';
import { useAnswer } from '../../ui/use-answer.ts';

/** Nothing unless some photos were added by an earlier release. */
export function AwaitingFacts(): JSX.Element | null {
  const count = useAnswer(() => service.countAwaitingFacts(), [factsRenewals.value, size.value, busy.value]);
  if (!count) return null;
  const about = `${counted(count)} ${count === 1 ? 'waits' : 'wait'} to be read again for these. Rescan or reconnect their folders, or add them again, and Huetrail does the rest.`;
  return <Setting title="Captions, names and time zones" about={about} />;
}
