import { type Signal, signal } from '@preact/signals';
import { databaseName, isKept } from '../connection.ts';

/** A setting that lasts on this device and that all tabs share. It is empty at first. */
export function sharedSetting<Value extends string = string>(name: string): Signal<Value | ''> {
  const key = `${databaseName} ${name}`;
  const stored = () => ((isKept && localStorage.getItem(key)) || '') as Value | '';
  const setting = signal(stored());
  addEventListener('storage', (event) => {
    if (event.key === key) setting.value = stored();
  });
  setting.subscribe((value) => {
    try {
      if (value === stored()) return;
      if (value) localStorage.setItem(key, value);
      else localStorage.removeItem(key);
    } catch {
      // Where storage is refused or full, it lasts for the visit.
    }
  });
  return setting;
}
