// Decides when subjects are worked out: in one tab, while the user waits for nothing else, and if they want it.
import { computed, effect, signal, untracked } from '@preact/signals';
import { isAbort, messageOf, untilAborted } from '../../base/errors.ts';
import type { PhotoId } from '../../catalogue/photo.ts';
import { SUBJECT_LABELS } from '../../catalogue/subjects.ts';
import { busy, runJob } from '../../jobs/registry.ts';
import { databaseName, isKept } from '../../library/connection.ts';
import { library } from '../../library/library.ts';
import type { Manifest } from '../../media/model/manifest.ts';
import { crashCount, guardedAgainstCrashes, MAX_CRASHES } from './crash-guard.ts';
import { bytesToDownload, findModel, pictureFiles } from './model.ts';
import { readSubjects } from './run.ts';
import { attempts, choice, mustAskToDownload, obstacle } from './state.ts';

const NAME = 'Subjects';
/** After a failure, such as a lost connection. It doubles each time. */
const RETRY_MS = { first: 4000, most: 600_000 };

/** For this visit. The lasting way is to turn subjects off. */
const isPaused = signal(false);

export const remainingPhotos = async (): Promise<number> =>
  (await library.missingDerived(SUBJECT_LABELS.name, 1)).remaining;

const showPause = (signal: AbortSignal): Promise<void> =>
  runJob(
    {
      name: NAME,
      kind: 'background',
      signal,
      action: { name: 'Resume', run: () => (isPaused.value = false) },
    },
    async (job) => {
      const total = library.size.peek() ?? 0;
      job.report({ done: total - (await remainingPhotos()), total, detail: 'paused' });
      await untilAborted(new Promise(() => {}), job.signal);
    },
  );

async function runAlone(manifest: Manifest, signal: AbortSignal, urgent: () => PhotoId[]): Promise<void> {
  // Another tab may have done the work while this one waited.
  if ((await remainingPhotos()) === 0) return;
  if (crashCount() >= MAX_CRASHES) {
    obstacle.value = { kind: 'crashes' };
    return;
  }
  obstacle.value = undefined;
  const action = { name: 'Pause', run: () => (isPaused.value = true) };
  await runJob({ name: NAME, kind: 'background', signal, action }, (job) =>
    guardedAgainstCrashes((crashes) => readSubjects(manifest, job, crashes, urgent)),
  );
}

/** Runs the job until it is done. A paused tab keeps the lock, so that no other carries on in its place. */
async function runOrPause(manifest: Manifest, signal: AbortSignal, urgent: () => PhotoId[]): Promise<void> {
  for (;;) {
    const wasPaused = isPaused.peek();
    const toggled = new AbortController();
    const stopWatching = isPaused.subscribe((paused) => paused === wasPaused || toggled.abort());
    const either = AbortSignal.any([signal, toggled.signal]);
    try {
      return await (wasPaused ? showPause(either) : runAlone(manifest, either, urgent));
    } catch (error) {
      if (!toggled.signal.aborted || signal.aborted) throw error;
    } finally {
      stopWatching();
    }
  }
}

async function catchUp(signal: AbortSignal, urgent: () => PhotoId[]): Promise<void> {
  if ((await remainingPhotos()) === 0) {
    obstacle.value = undefined;
    return;
  }
  const manifest = await findModel();
  if (!manifest) {
    obstacle.value = { kind: 'no-model' };
    return;
  }
  const bytes = await bytesToDownload(pictureFiles(manifest));
  signal.throwIfAborted();
  if (bytes > 0 && choice.peek() !== 'on' && mustAskToDownload()) {
    obstacle.value = { kind: 'unasked', bytes };
    return;
  }
  const run = () => runOrPause(manifest, signal, urgent);
  // A browser that refuses storage refuses locks too, and has no other tab to wait for.
  await (isKept ? navigator.locks.request(`${databaseName} subjects`, { signal }, run) : run());
}

/** Resolves when the user or the connection gives cause to try again, or the library changes, or time is up. */
function nextCause(
  signal: AbortSignal,
  watched: () => unknown,
  seen: unknown,
  ms?: number,
): Promise<unknown> {
  const { promise, resolve } = Promise.withResolvers<unknown>();
  const stopWatching = effect(() => {
    if (watched() !== seen) resolve(undefined);
  });
  const timer = ms && setTimeout(resolve, ms);
  addEventListener('online', resolve);
  return untilAborted(promise, signal).finally(() => {
    stopWatching();
    clearTimeout(timer);
    removeEventListener('online', resolve);
  });
}

async function follow(signal: AbortSignal, urgent: () => PhotoId[]): Promise<void> {
  const changes = () => `${library.revision.value} ${attempts.value} ${choice.value}`;
  for (let retryMs = RETRY_MS.first; ; ) {
    const seen = untracked(changes);
    try {
      await catchUp(signal, urgent);
      retryMs = RETRY_MS.first;
      await nextCause(signal, changes, seen);
    } catch (error) {
      signal.throwIfAborted();
      obstacle.value = { kind: 'failure', cause: messageOf(error) };
      await nextCause(signal, () => attempts.value, attempts.peek(), retryMs);
      retryMs = Math.min(2 * retryMs, RETRY_MS.most);
    }
  }
}

/** Follows the library for the rest of the visit. `urgent` gives the photos to do before any other. */
export function keepSubjectsUpToDate(urgent: () => PhotoId[]): void {
  const isWanted = computed(() => Boolean(library.size.value) && !busy.value && choice.value !== 'off');
  effect(() => {
    if (!isWanted.value) return;
    const stop = new AbortController();
    untracked(() => follow(stop.signal, urgent)).catch((error) => isAbort(error) || reportError(error));
    return () => stop.abort();
  });
}
