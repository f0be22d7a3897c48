// The seekers at the built app, in Chromium at 1440x900. They see the tiles that the window shows, and press
// "More like". SEEKER_TARGETS sets how many photos each looks for.
import { createWriteStream } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { wasmOptions } from '../../scripts/load-wasm.ts';
import { markdownTable } from '../../scripts/markdown-table.ts';
import { Catalogue } from '../../web/catalogue/catalogue.ts';
import { nameOf } from '../../web/catalogue/photo.ts';
import { writeBackup } from '../../web/store/backup/write.ts';
import { openInMemory } from '../../web/store/open.ts';
import { launchProfile, press, serve, tileNames, waitForPhotos } from '../support/browser.ts';
import { scratch } from '../support/scenes.ts';
import { hasShared } from '../support/shared.ts';
import { bySubject } from './seeker/by-subject.ts';
import { seekers } from './seeker/memories.ts';
import { CLICKS, percent, seek, shareFound, targetsOf } from './seeker/seek.ts';
import { sharedCollection, sharedDerived, sharedThumbnails, worldOf } from './seeker/world.ts';
import { captionSample } from './seeker-vectors.ts';

const TARGETS = Number(process.env.SEEKER_TARGETS ?? 200);
const FIRST_TILES = 50;
const PATIENCE_MS = 1_800_000;

if (!hasShared) {
  console.log('Skipped: it needs the photos in ../shared.');
  process.exit();
}

const world = await worldOf(await sharedCollection('flickr8k'));
const { photos, descriptions } = world;

/** With the kept vectors in it, so that the app has no picture to read. */
async function writeLibrary(path) {
  const [thumbnails, derived] = [await sharedThumbnails(), await sharedDerived()];
  const store = await openInMemory(await Catalogue.create(wasmOptions('catalogue')));
  const size = descriptions.length / photos.length;
  await store.write((draft) =>
    draft.add(
      photos.map((photo, at) => ({
        ...photo,
        description: descriptions.subarray(at * size, (at + 1) * size),
        thumbnail: thumbnails.get(photo.id),
      })),
    ),
  );
  await store.write((draft) => {
    for (const [{ name }, records] of derived)
      for (const { id } of photos) draft.putDerived(name, id, records.get(id));
  });
  await pipeline(writeBackup(store), createWriteStream(path));
}

const folder = scratch();
await writeLibrary(join(folder.path, 'flickr8k.huetrail'));
const site = await serve(undefined, { model: true });
const browser = await launchProfile(join(folder.path, 'profile'), { serviceWorkers: 'block' });
const [page] = browser.pages();
page.setDefaultTimeout(PATIENCE_MS);

/** Runs in the page: the photos whose tile's middle is in view and uncovered. */
const SEEN = `[...document.querySelectorAll('main [data-photo]')].flatMap((image, at) => {
  const { left, top, width, height } = image.getBoundingClientRect();
  const hit = document.elementFromPoint(left + width / 2, top + height / 2);
  return image.closest('.tile, .card')?.contains(hit) ? { id: image.dataset.photo, at, isSample: !image.closest('.tile') } : [];
})`;

/** Acts, and waits for the page that follows. */
async function move(act) {
  const before = await page.evaluate(`document.querySelector('.query-bar').dataset.stop`);
  await act();
  await page.waitForFunction(
    (stop) =>
      document.querySelector('.query-bar').dataset.stop !== stop &&
      document.querySelector('main .grid[aria-busy=false]') !== null,
    before,
  );
}

async function screenAfter(script) {
  await move(() => page.evaluate(script));
  const click = ({ at }) =>
    screenAfter(
      `document.querySelectorAll('main [data-photo]')[${at}].closest('.tile').querySelector('.tile-more').click()`,
    );
  const tiles = await page.evaluate(SEEN);
  return { tiles, clickable: tiles.filter(({ isSample }) => !isSample), click };
}

const startOver = () =>
  screenAfter(
    `[...document.querySelectorAll('button')].find((it) => (it.ariaLabel ?? it.textContent.trim()) === 'Start over').click()`,
  );

async function isAmongFirst({ file, caption }) {
  await startOver();
  await page.getByRole('searchbox', { name: 'Search' }).fill(caption);
  await move(() => page.keyboard.press('Enter'));
  return (await tileNames(page.getByRole('region', { name: 'Photos' }))).slice(0, FIRST_TILES).includes(file);
}

try {
  await page.goto(site.url);
  await press(page, 'Library');
  await page.getByLabel('Restore a backup').setInputFiles(join(folder.path, 'flickr8k.huetrail'));
  await waitForPhotos(page, photos.length, PATIENCE_MS);
  await page.reload();
  await page.getByRole('region', { name: 'Narrower' }).getByText('dog').first().waitFor();
  console.log(`On screen within ${CLICKS} clicks, among Flickr8k's ${photos.length} photos\n`);
  const rows = [['seeker', 'targets', 'found']];
  for (const [name, seeker] of Object.entries({
    'by subject': bySubject,
    sharp: seekers.sharp,
  })) {
    const clicks = await seek(world, startOver, seeker, targetsOf(world, TARGETS));
    rows.push([name, String(clicks.length), percent(shareFound(clicks))]);
  }
  console.log(markdownTable(rows));

  const names = new Set(photos.map(nameOf));
  const captions = (await captionSample()).filter(({ file }) => names.has(file)).slice(0, TARGETS);
  // The first sentence loads the model, and its page is shown twice.
  await isAmongFirst(captions[0]);
  await page.locator('.guesses').first().waitFor({ state: 'attached' });
  let found = 0;
  for (const caption of captions) found += Number(await isAmongFirst(caption));
  console.log(
    `\nA typed caption puts its photo among the first ${FIRST_TILES} for ${found} of ${captions.length}.`,
  );
} finally {
  await browser.close();
  site.close();
  folder.remove();
}
