// Browser profiles that hold a large library, for the checkout and for earlier releases. Filling one takes
// minutes, so they are kept in the user's cache.
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { cacheHome } from '../../../web/cli/cache.ts';
import { dist, serve } from '../../support/browser.ts';
import { launchUnwatched } from '../chromium.ts';
import { releasedBackup, releasedDist, SECOND_RELEASE } from '../released.ts';
import { probe } from './probe.ts';

/** Storage belongs to an origin, so a kept profile needs the same port each time. */
export const PORT = 47_315;
const PATIENCE_MS = 3_600_000;

const cache = join(cacheHome(), 'profiles');

/** The builds, without the model, so that no job runs beside what is timed. */
export const serveBuilds = () =>
  serve(
    {
      '/current/': dist,
      '/released/': releasedDist(),
      [`/${SECOND_RELEASE}/`]: releasedDist(SECOND_RELEASE),
    },
    { port: PORT },
  );

/** Starts the browser anew, as a user who comes back does. `build` is "current", "released" or `SECOND_RELEASE`. */
export async function inBrowser(build, profile, work) {
  const browser = await launchUnwatched(profile);
  try {
    // The browser's own start-up is not the app's.
    await setTimeout(1000);
    const [page] = await browser.pages();
    page.setDefaultTimeout(PATIENCE_MS);
    await page.setBypassServiceWorker(true);
    // The runner's transform wraps named functions in a helper that the page lacks.
    await page.evaluateOnNewDocument(`globalThis.__name = (value) => value; (${probe})();`);
    await page.goto(`http://127.0.0.1:${PORT}/${build}/`);
    return await work(page);
  } finally {
    await browser.close();
  }
}

/** Polled from here, since one call to the page may not take this long. */
export async function waitFor(page, condition) {
  for (const deadline = Date.now() + PATIENCE_MS; !(await page.evaluate(condition)); await setTimeout(500))
    if (Date.now() > deadline) throw new Error(`Never true: ${condition}`);
}

/** Or it would go on serving the build that it has stored. */
export const forgetServiceWorker = (profile) =>
  rmSync(join(profile, 'Default/Service Worker'), { recursive: true, force: true });

export async function profileWith(build, size) {
  const profile = join(cache, `${build} ${size}`);
  const filled = join(profile, 'filled');
  forgetServiceWorker(profile);
  if (existsSync(filled)) return profile;
  rmSync(profile, { recursive: true, force: true });
  const backup = await releasedBackup(size);
  await inBrowser(build, profile, async (page) => {
    await waitFor(
      page,
      `probe.button('Library')?.click() ?? document.querySelector('dialog input[type=file]') !== null`,
    );
    await (await page.waitForSelector('dialog input[type=file]')).uploadFile(backup);
    await waitFor(page, `document.body.textContent.includes('Restored')`);
    if (build !== 'released') await waitFor(page, `probe.isIdle()`);
  });
  writeFileSync(filled, '');
  return profile;
}
