// Publishing in Chromium: the forecast, memory and the first page. Parts can be named: `tsx publish.bench.ts camera`.
import { execFileSync } from 'node:child_process';
import { openAsBlob, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { markdownTable } from '../../scripts/markdown-table.ts';
import { locate } from '../../scripts/toolchain/system-packages.ts';
import { formatNumber } from '../../web/base/wording.ts';
import { desktop, drop, launchChromium, launchProfile, phone, serve } from '../support/browser.ts';
import { openApp, timeImport } from '../support/importing.ts';
import { scratch } from '../support/scenes.ts';
import { hasShared, shared } from '../support/shared.ts';
import { downloadSite, openPublish, zipEntries } from '../support/site.ts';
import { writeCameraCopies } from './camera-copies.ts';
import { memoryOf } from './chromium.ts';

const PATIENCE_MS = 3_600_000;
const SCREENS = [phone, desktop, { width: 2560, height: 1440 }];

if (!hasShared || process.platform !== 'linux') {
  console.log('Skipped: this needs Linux, ../shared/photos and ../shared/camera.');
  process.exit();
}

const folder = scratch();
const galleryFolder = join(folder.path, 'gallery');
const host = await serve({ '/gallery/': galleryFolder });
const app = await serve();
const table = (...rows) => console.log(`${markdownTable(rows)}\n`);
const sum = (values) => values.reduce((total, value) => total + value, 0);
const HEADINGS = ['files', 'forecast', 'real', 'forecast, s', 'writing, s', 'peak MB in each quarter'];

async function inApp(work) {
  const profile = scratch();
  const browser = await launchProfile(profile.path);
  browser.setDefaultTimeout(PATIENCE_MS);
  try {
    await work(await openApp(await browser.newPage(), app.url));
  } finally {
    await browser.close();
    profile.remove();
  }
}

/** Samples the proportional set size of the whole browser until the function that it returns is called. */
async function watchMemory(page) {
  const session = await page.context().browser().newBrowserCDPSession();
  const samples = [];
  const watch = setInterval(async () => samples.push((await memoryOf(session)).browser), 1000);
  return () => {
    clearInterval(watch);
    const quarter = (at) => samples.slice((at * samples.length) / 4, ((at + 1) * samples.length) / 4);
    return samples.length < 8
      ? ''
      : [0, 1, 2, 3].map((at) => Math.round(Math.max(...quarter(at)))).join(', ');
  };
}

/** Publishes the library and returns a row of the table. Python's reader checks the ZIP, or unpacks it. */
async function published(page, title, { kind = 'Interactive gallery', side = '', into = undefined } = {}) {
  const dialog = await openPublish(page);
  const start = performance.now();
  await dialog.getByRole('radio', { name: kind }).check();
  await dialog.getByLabel('Picture size').selectOption(side);
  const forecast = (await dialog.locator('[aria-busy=false] p:has(strong)').innerText()).replace(
    /\s*\n/g,
    '; ',
  );
  const planned = performance.now();
  const peaks = await watchMemory(page);
  const zip = await downloadSite(page, PATIENCE_MS);
  const figures = [planned - start, performance.now() - planned].map((ms) => (ms / 1000).toFixed(1));
  figures.push(peaks());
  await dialog.getByRole('button', { name: 'Done' }).click();
  const isZip = kind !== 'Save as one file';
  const entries = isZip
    ? await zipEntries(await openAsBlob(zip))
    : [{ uncompressedSize: statSync(zip).size }];
  if (isZip) execFileSync(locate('python'), ['-m', 'zipfile', ...(into ? ['-e', zip, into] : ['-t', zip])]);
  rmSync(zip);
  const bytes = sum(entries.map(({ uncompressedSize }) => uncompressedSize));
  return [title, formatNumber(entries.length), forecast, `${(bytes / 1e6).toFixed(1)} MB`, ...figures];
}

/** Bytes as they are stored: a host that compresses sends fewer. */
async function firstPage(browser, viewport) {
  const page = await browser.newPage({ viewport });
  const loaded = [];
  page.on('requestfinished', (request) => loaded.push(new URL(request.url()).pathname));
  const sizeOf = (path) => readFileSync(join(folder.path, path.replace(/\/$/, '/index.html'))).length;
  await page.goto(host.url, { waitUntil: 'networkidle' });
  const first = [...new Set(loaded.splice(0))];
  const thumbnails = first.filter((path) => path.endsWith('-small.jpg'));
  const [all, ofThumbnails] = [first, thumbnails].map((paths) => sum(paths.map(sizeOf)));
  await page
    .getByRole('button', { name: /^More like/ })
    .first()
    .click();
  await page.getByRole('button', { name: /^Remove pick/ }).waitFor();
  const steering = sum([...new Set(loaded)].filter((path) => !path.endsWith('.jpg')).map(sizeOf));
  await page.close();
  const screen = `${viewport.width} × ${viewport.height}`;
  return [
    screen,
    String(thumbnails.length),
    ...[all, ofThumbnails, steering].map((bytes) => formatNumber(Math.round(bytes / 1000))),
  ];
}

async function smallPhotos(path, title) {
  await inApp(async (page) => {
    await timeImport(page, () => drop(page, [shared(path)]));
    table(
      [title, ...HEADINGS],
      await published(page, 'gallery', { into: galleryFolder }),
      await published(page, 'plain', { kind: 'Plain pages', side: '0' }),
    );
  });
  const browser = await launchChromium();
  const rows = [];
  for (const screen of SCREENS) rows.push(await firstPage(browser, screen));
  await browser.close();
  const headings = ['thumbnails', 'first page, kB', 'of which thumbnails, kB', 'index and core, kB'];
  table(['the gallery in a window of', ...headings], ...rows);
}

const parts = {
  camera: () =>
    inApp(async (page) => {
      await timeImport(page, () => drop(page, [writeCameraCopies(join(folder.path, 'Camera'), 2)]));
      table(
        ['24 camera JPEGs', ...HEADINGS],
        await published(page, 'gallery'),
        await published(page, 'one file', { kind: 'Save as one file' }),
      );
    }),

  thousand: () => smallPhotos('photos/imagen', '1,000 small JPEGs'),
  all: () => smallPhotos('photos', '10,000 small JPEGs'),
};

try {
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts))
    await parts[name]();
} finally {
  app.close();
  host.close();
  folder.remove();
}
