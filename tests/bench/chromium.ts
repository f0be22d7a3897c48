import { readFile } from 'node:fs/promises';
import puppeteer from 'puppeteer-core';
import { locate } from '../../scripts/toolchain/system-packages.ts';
import { desktop } from '../support/browser.ts';
import { launchFirefox } from '../support/firefox.ts';
import { openApp } from '../support/importing.ts';
import { scratch } from '../support/scenes.ts';

/**
 * A browser with storage on disk, for timing. Playwright would have it report and keep every thumbnail that
 * a page loads, which costs more time and memory than the app itself.
 */
export const launchUnwatched = (profile) =>
  puppeteer.launch({
    executablePath: locate('chromium'),
    userDataDir: profile,
    networkEnabled: false,
    protocolTimeout: 600_000,
    defaultViewport: desktop,
    args: ['--disable-gpu', '--no-sandbox'],
  });

/** Proportional set size in MB, by Linux's account: of the app's tab with its workers, and of the whole browser. */
export async function memoryOf(browserSession) {
  const { processInfo } = await browserSession.send('SystemInfo.getProcessInfo');
  const sizes = await Promise.all(
    processInfo.map(({ id }) =>
      readFile(`/proc/${id}/smaps_rollup`, 'utf8').then(
        (text) => (/^Pss: +(\d+)/m.exec(text)?.[1] ?? 0) * 0.001024,
        // The process has just ended.
        () => 0,
      ),
    ),
  );
  return {
    tab: Math.max(...sizes.filter((_, index) => processInfo[index].type === 'renderer')),
    browser: sizes.reduce((sum, size) => sum + size),
  };
}

/** A new profile, with the app installed for offline use and no import worker started yet. */
export async function inNewBrowser(name, url, use) {
  const profile = scratch();
  const browser = await (name === 'Firefox' ? launchFirefox() : launchUnwatched(profile.path));
  try {
    const page = await openApp(await browser.newPage(), url);
    await page.evaluate(
      'navigator.serviceWorker.ready.then(() => new Promise((done) => setTimeout(done, 3000)))',
    );
    return await use(page, browser);
  } finally {
    await browser.close();
    profile.remove();
  }
}
