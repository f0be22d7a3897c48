import { effect, type Signal, signal } from '@preact/signals';

let isKept = false;
const all = new Map<string, Signal<number>>();

function keep(name: string, setting: Signal<number>): void {
  // All of an owner's sites on GitHub Pages share one origin.
  const key = `huetrail ${new URL('.', location.href).pathname} ${name}`;
  try {
    setting.value = Number(localStorage.getItem(key) ?? setting.peek());
    effect(() => localStorage.setItem(key, String(setting.value)));
  } catch {
    // Where storage is refused, it lasts for the visit.
  }
}

/** A small setting of the screen's, which lasts for the visit unless `keepPreferences` is called. */
export function preference(name: string, initial: number): Signal<number> {
  const setting = signal(initial);
  all.set(name, setting);
  if (isKept) keep(name, setting);
  return setting;
}

/** The app keeps them across visits. A gallery stores nothing. */
export function keepPreferences(): void {
  isKept = true;
  for (const [name, setting] of all) keep(name, setting);
}
