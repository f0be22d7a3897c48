// Facts that an earlier release did not read are read whenever their files are at hand.
import { effect, signal } from '@preact/signals';
import { isAbort } from '../../base/errors.ts';
import { busy } from '../../jobs/registry.ts';
import { service, state } from '../connection.ts';

/** Rises when some photos have stopped waiting. */
export const factsRenewals = signal(0);

async function catchUp(stop: AbortSignal, mayHaveSeenFiles: boolean): Promise<void> {
  if (!(await service.mayAwaitFacts())) return;
  const { readNewerFacts } = await import('./read-newer-facts.ts');
  await readNewerFacts(stop, { mayHaveSeenFiles, onWrite: () => factsRenewals.value++ });
}

/** On opening, and after each import, since that is when files come to hand. */
export function followNewerFacts(): void {
  let wasBusy = false;
  effect(() => {
    wasBusy ||= busy.value;
    if (state.value.kind !== 'open' || busy.value) return;
    const stop = new AbortController();
    catchUp(stop.signal, wasBusy).catch((error) => isAbort(error) || reportError(error));
    return () => stop.abort();
  });
}
