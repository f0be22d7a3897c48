// Browser profiles that hold a large library, for the checkout and for earlier releases. Filling one takes
// minutes, so they are kept in the user's cache.
import { cpSync, existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { cacheHome } from '../../../web/cli/cache.ts';
import { dist, serve } from '../../support/browser.ts';
import { launchUnwatched } from '../chromium.ts';
import { releasedDist, SECOND_RELEASE } from '../released.ts';
import { archiveOf } from './archive.ts';
import { probe } from './probe.ts';

/** Storage belongs to an origin, so a kept profile needs the same port each time. */
export const PORT = 47_315;
const PATIENCE_MS = 3_600_000;

const cache = join(cacheHome(), 'profiles');

/** The builds, by default without the model, so that no job runs beside what is timed. */
export const serveBuilds = ({ model = false } = {}) =>
  serve(
    {
      '/current/': process.env.HUETRAIL_BENCH_DIST ?? dist,
      [`/${SECOND_RELEASE}/`]: releasedDist(SECOND_RELEASE),
    },
    { port: PORT, model },
  );

/** Starts the browser anew, as a user who comes back does. `build` is "current" or `SECOND_RELEASE`. */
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

/** For work that changes the library, which the next run must find as it was. */
export async function inCopyOf(profile, work) {
  const copy = `${profile} copy`;
  const remove = () => rmSync(copy, { recursive: true, force: true });
  remove();
  cpSync(profile, copy, { recursive: true });
  return inBrowser('current', copy, work).finally(remove);
}

/** Polled from here, since one call to the page may not take this long. */
export async function waitFor(page, condition, everyMs = 500) {
  for (
    const deadline = Date.now() + PATIENCE_MS;
    !(await page.evaluate(condition));
    await setTimeout(everyMs)
  )
    if (Date.now() > deadline) throw new Error(`Never true: ${condition}`);
}

/** Or it would go on serving the build that it has stored. */
export const forgetServiceWorker = (profile) =>
  rmSync(join(profile, 'Default/Service Worker'), { recursive: true, force: true });

export const openLibraryDialog = (page) =>
  waitFor(page, `Boolean(probe.button('Back up') ?? probe.button('Library')?.click())`);

/** Resolves to a function that does the restoring. */
export async function readyToRestore(page, backup) {
  await openLibraryDialog(page);
  const input = await page.waitForSelector('dialog input[type=file]:not([webkitdirectory])');
  return async () => {
    await input.uploadFile(backup);
    // A library that has photos asks first.
    const confirm = `[...document.querySelectorAll('dialog button')].find((it) => it.textContent === 'Restore')?.click()`;
    await waitFor(page, `${confirm} ?? /Restored [\\dy]/.test(document.body.textContent)`, 100);
  };
}

/** `restore` is given the function that restores the first of the archive's `contents`, and may time it. */
export async function fill(build, profile, size, contents, restore = (_, run) => run()) {
  rmSync(profile, { recursive: true, force: true });
  const results = [];
  for (const content of contents) {
    const backup = await archiveOf(size, content);
    await inBrowser(build, profile, async (page) => {
      const run = await readyToRestore(page, backup);
      results.push(await (results.length === 0 ? restore(page, run) : run()));
      if (content === contents.at(-1)) await waitFor(page, 'probe.isIdle()');
    });
  }
  writeFileSync(join(profile, 'filled'), '');
  return results[0];
}

export const WHOLE = ['backup', 'rest'];

export const profileOf = (build, size, contents = WHOLE) => join(cache, `${build} ${size} ${contents[0]}`);

export async function profileWith(build, size, contents = WHOLE) {
  const profile = profileOf(build, size, contents);
  if (!existsSync(join(profile, 'filled'))) await fill(build, profile, size, contents);
  forgetServiceWorker(profile);
  return profile;
}
