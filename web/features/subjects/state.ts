// What the user chose about subjects on this device, and why they are not being worked out.
import { type ReadonlySignal, signal } from '@preact/signals';
import { databaseName, isKept } from '../../library/connection.ts';

/** A setting that lasts and that all tabs share. It is empty at first. */
function shared<Value extends string>(
  name: string,
): [ReadonlySignal<Value | ''>, (value: Value | '') => void] {
  const key = `${databaseName} subjects ${name}`;
  const stored = () => ((isKept && localStorage.getItem(key)) || '') as Value | '';
  const setting = signal(stored());
  addEventListener('storage', (event) => {
    if (event.key === key) setting.value = stored();
  });
  const set = (value: Value | '') => {
    setting.value = value;
    try {
      if (value) localStorage.setItem(key, value);
      else localStorage.removeItem(key);
    } catch {
      // Where storage is refused or full, it lasts for the visit.
    }
  };
  return [setting, set];
}

const [chosen, setChoice] = shared<'on' | 'off'>('choice');
/** No choice counts as on, wherever a download needs no asking. */
export const choice = chosen;

/** How many runs in a row have ended with their tab, the present one included. */
export const [unfinishedRuns, setUnfinishedRuns] = shared<string>('unfinished runs');

export type Obstacle =
  | { kind: 'no-model' }
  | { kind: 'unasked'; bytes: number }
  | { kind: 'crashes' }
  | { kind: 'failure'; cause: string };

export const obstacle = signal<Obstacle | undefined>(undefined);

/** Counts the user's requests to try again. */
export const attempts = signal(0);

export function tryAgain(): void {
  setUnfinishedRuns('');
  obstacle.value = undefined;
  attempts.value++;
}

export function choose(wanted: 'on' | 'off' | ''): void {
  setChoice(wanted);
  tryAgain();
}

export const isPhone = (): boolean =>
  matchMedia('(pointer: coarse)').matches || /Mobi/.test(navigator.userAgent);

/** Where a hundred megabytes may cost the user money. */
export const mustAskToDownload = (): boolean =>
  isPhone() || (navigator as { connection?: { saveData?: boolean } }).connection?.saveData === true;
