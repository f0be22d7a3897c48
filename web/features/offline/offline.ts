import { effect, type ReadonlySignal, signal } from '@preact/signals';
import { busy, whenIdle } from '../../jobs/registry.ts';
import type { Request } from '../../jobs/service-worker-messages.ts';
import { notice, notify } from '../../ui/notice.tsx';

type Notice = Parameters<typeof notify>[0];

const FIRST_PAGE_MS = 500;

/** It waits here while a job runs or another notice shows. */
const dueOffer = signal<Notice | undefined>(undefined);

function showOffersWhenIdle(): void {
  let shown: Notice | undefined;
  effect(() => {
    const [current, isBusy, due] = [notice.value, busy.value, dueOffer.value];
    if (shown && (current !== shown || isBusy)) {
      const offer = shown;
      shown = undefined;
      // One that the user dismissed stays away. One that a job or a notice displaced comes back.
      if (current) dueOffer.value = due ?? offer;
      if (current === offer) notice.value = undefined;
    } else if (due && !isBusy && !current) {
      shown = due;
      dueOffer.value = undefined;
      notify(due);
    }
  });
}

/** Resolves to whether the new version takes over, in which case the page reloads. */
function switchTo(next: ServiceWorker): Promise<boolean> {
  const { port1, port2 } = new MessageChannel();
  next.onstatechange = () => next.state === 'activated' && whenIdle().then(() => location.reload());
  next.postMessage({ kind: 'update' } satisfies Request, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
  });
}

function offerUpdate(registration: ServiceWorkerRegistration, text: string): void {
  const run = async () => {
    if (!registration.waiting) return location.reload();
    if (!(await switchTo(registration.waiting)))
      offerUpdate(registration, 'Close Huetrail’s other tabs first, then update.');
  };
  dueOffer.value = { text, action: { name: 'Update', run }, lasting: true };
}

/**
 * Keeps the app's files for use without a network. A new version waits until the user takes it or has
 * closed every tab, and is not offered while a foreground job runs.
 */
export async function workOffline(hasOpened: ReadonlySignal<boolean>): Promise<void> {
  // Storing every file would slow the first screen.
  await new Promise((resolve) => effect(() => void (hasOpened.value && setTimeout(resolve, FIRST_PAGE_MS))));
  // A browser that refuses service workers still runs the app, from the network.
  const registration = await navigator.serviceWorker?.register('./service-worker.js').catch(() => undefined);
  if (!registration) return;
  showOffersWhenIdle();
  const offerIfWaiting = () => {
    if (registration.active && registration.waiting) offerUpdate(registration, 'A new version is ready.');
  };
  const watch = () =>
    registration.installing?.addEventListener('statechange', ({ target }) => {
      if ((target as ServiceWorker).state === 'installed') offerIfWaiting();
    });
  registration.addEventListener('updatefound', watch);
  watch();
  offerIfWaiting();
}
