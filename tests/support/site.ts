// Publishing a site, and looking into one. A site here is a Map from each path to its bytes.
import { openAsBlob } from 'node:fs';
import { join, posix } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { BlobReader, Uint8ArrayWriter, ZipReader } from '@zip.js/zip.js/lib/zip-core-native.js';
import { INDEX_PATH } from '../../web/site/gallery-format.ts';
import { press } from './browser.ts';
import { writeFile } from './scenes.ts';

export const zipEntries = (zip) => new ZipReader(new BlobReader(zip), { useWebWorkers: false }).getEntries();

export async function readSite(zipPath) {
  const site = new Map();
  for (const entry of await zipEntries(await openAsBlob(zipPath)))
    site.set(
      entry.filename,
      Buffer.from(await entry.getData(new Uint8ArrayWriter(), { checkSignature: true })),
    );
  return site;
}

export function writeSite(site, folder) {
  for (const [path, bytes] of site) writeFile(join(folder, path), bytes);
  return folder;
}

export async function openPublish(page) {
  await press(page, 'Publish');
  return page.getByRole('dialog', { name: /^(Publish|Your \w+ is ready)$/ });
}

/** From the open dialog to the download's path. It leaves the dialog at its last screen. */
export async function downloadSite(page, timeout = 120_000) {
  const download = page.waitForEvent('download', { timeout });
  await page.getByRole('button', { name: /^(Download site|Save as one file)$/ }).click({ timeout });
  await page.getByText(/^Your \w+ is ready$/).waitFor({ timeout });
  return (await download).path();
}

/** "secret in path" for each that occurs in a path or a file, in UTF-8 or UTF-16. The index is unpacked first. */
export function leaksOf(site, secrets) {
  const forms = secrets.flatMap((secret) =>
    typeof secret === 'string' ? ['utf8', 'utf16le'].map((code) => Buffer.from(secret, code)) : [secret],
  );
  return [...site].flatMap(([path, bytes]) => {
    const all = Buffer.concat([Buffer.from(path), path === INDEX_PATH ? gunzipSync(bytes) : bytes]);
    return forms.filter((form) => all.includes(form)).map((form) => `${form} in ${path}`);
  });
}

/** The markers of a JPEG's segments before its pixels, and whatever follows its end. */
export function jpegParts(bytes) {
  const markers = [];
  let at = 2;
  for (; bytes[at + 1] !== 0xda; at += 2 + bytes.readUInt16BE(at + 2))
    markers.push(bytes[at + 1].toString(16));
  const end = bytes.indexOf(Buffer.of(0xff, 0xd9), at) + 2;
  return { markers, trailingBytes: bytes.length - end };
}

/** Where a page's links and pictures lead, as paths from the site's root. */
const targetsOf = (site, path) =>
  Array.from(
    site
      .get(path)
      .toString()
      .matchAll(/ (?:href|src)="([^"]*)"/g),
    ([, address]) => (/^\/|:/.test(address) ? address : posix.join(posix.dirname(path), address)),
  );

export const pagesOf = (site) => [...site.keys()].filter((path) => path.endsWith('.html'));

export const brokenLinks = (site) =>
  pagesOf(site).flatMap((path) =>
    targetsOf(site, path)
      .filter((target) => !site.has(target))
      .map((target) => `${target} from ${path}`),
  );

/** Every file that links lead to from the front page. */
export function reachable(site) {
  const found = new Set(['index.html']);
  for (const path of found)
    if (path.endsWith('.html')) for (const target of targetsOf(site, path)) found.add(target);
  return found;
}

/** The pages that the browser's XML parser turns down, or does not take for XHTML. */
export async function malformedPages(browser, site) {
  const page = await browser.newPage();
  const malformed = await page.evaluate(
    (pages) =>
      pages.flatMap(([path, text]) => {
        const xml = new DOMParser().parseFromString(text, 'application/xml');
        const isXhtml = xml.documentElement instanceof HTMLHtmlElement && !xml.querySelector('parsererror');
        return isXhtml ? [] : path;
      }),
    pagesOf(site).map((path) => [path, site.get(path).toString()]),
  );
  await page.close();
  return malformed;
}
