import { effect, type ReadonlySignal } from '@preact/signals';
import type { Request } from '../../jobs/service-worker-messages.ts';
import { notify } from '../../ui/notice.tsx';

function whenIdle(busy: ReadonlySignal<boolean>, act: () => void): void {
  effect(function (this: { dispose(): void }) {
    if (busy.value) return;
    this.dispose();
    act();
  });
}

/** Resolves to whether the new version takes over, in which case the page reloads. */
function switchTo(next: ServiceWorker, busy: ReadonlySignal<boolean>): Promise<boolean> {
  const { port1, port2 } = new MessageChannel();
  next.onstatechange = () => next.state === 'activated' && whenIdle(busy, () => location.reload());
  next.postMessage({ kind: 'update' } satisfies Request, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
  });
}

function offerUpdate(
  registration: ServiceWorkerRegistration,
  busy: ReadonlySignal<boolean>,
  text: string,
): void {
  const run = async () => {
    if (busy.value) return offerUpdate(registration, busy, text);
    if (!registration.waiting) return location.reload();
    if (await switchTo(registration.waiting, busy)) return;
    offerUpdate(registration, busy, 'Close Huetrail’s other tabs first, then update.');
  };
  whenIdle(busy, () => notify({ text, action: { name: 'Update', run }, lasting: true }));
}

/**
 * Keeps the app's files for use without a network. A new version waits until the user takes it or has
 * closed every tab, and is not offered while `busy`.
 */
export async function workOffline(busy: ReadonlySignal<boolean>): Promise<void> {
  // The first screen's files come first.
  if (document.readyState !== 'complete') await new Promise((loaded) => addEventListener('load', loaded));
  // A browser that refuses service workers still runs the app, from the network.
  const registration = await navigator.serviceWorker?.register('./service-worker.js').catch(() => undefined);
  if (!registration) return;
  const offerIfWaiting = () => {
    if (registration.active && registration.waiting)
      offerUpdate(registration, busy, 'A new version is ready.');
  };
  const watch = () =>
    registration.installing?.addEventListener('statechange', ({ target }) => {
      if ((target as ServiceWorker).state === 'installed') offerIfWaiting();
    });
  registration.addEventListener('updatefound', watch);
  watch();
  offerIfWaiting();
}
