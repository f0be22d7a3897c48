/** Runs a job with the screen kept on, and with a lock held, which keeps Chromium from freezing the tab. */
export async function stayAwake<Value>(job: () => Promise<Value>): Promise<Value> {
  const { promise: finished, resolve: finish } = Promise.withResolvers<void>();
  // Either request may be denied, as on a low battery; the job goes on without.
  const keepScreenOn = () =>
    navigator.wakeLock
      ?.request('screen')
      .then((lock) => finished.then(() => lock.release()))
      .catch(() => {});
  navigator.locks?.request('huetrail job', { mode: 'shared' }, () => finished).catch(() => {});
  keepScreenOn();
  // The browser lets go of the screen whenever the tab is hidden.
  document.addEventListener('visibilitychange', keepScreenOn);
  try {
    return await job();
  } finally {
    document.removeEventListener('visibilitychange', keepScreenOn);
    finish();
  }
}
