import puppeteer from 'puppeteer-core';
import { locate } from '../../scripts/toolchain/system-packages.ts';
import { desktop } from './browser.ts';

/** Through Puppeteer, since Playwright drives only its own build of Firefox. */
export const launchFirefox = (preferences = {}) =>
  puppeteer.launch({
    browser: 'firefox',
    executablePath: locate('firefox'),
    defaultViewport: desktop,
    extraPrefsFirefox: preferences,
  });
