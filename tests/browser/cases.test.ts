import { afterAll, expect, test } from 'vitest';
import { drop, launchChromium, serve } from '../support/browser.ts';
import { membershipGap } from '../support/camera-roll.ts';
import { casesFolder, importCases } from '../support/cases.ts';
import { openApp, skippedFiles, storedPhotos, timeImport } from '../support/importing.ts';
import { read } from '../support/media.ts';

const site = await serve();
const chromium = await launchChromium();
afterAll(async () => {
  await chromium.close();
  site.close();
});

const factsOf = ({ name, added, description, key, locations, ...facts }) => ({
  ...facts,
  paths: locations.map(({ path }) => path).sort(),
});
const byId = (photos) => photos.toSorted((a, b) => (a.id < b.id ? -1 : 1));

test('Chromium gives every case the id, facts and look that Node gives it', async () => {
  const page = await openApp(await chromium.newPage(), site.url);
  await timeImport(page, () => drop(page, [casesFolder]));
  const inBrowser = byId(await storedPhotos(page));
  const { photos, counts, thumbnails } = await importCases();
  expect(inBrowser.map(factsOf)).toEqual(byId(photos).map(factsOf));
  expect(await skippedFiles(page)).toEqual(counts.skipped);
  for (const [index, { id, locations }] of photos.entries()) {
    const { description } = inBrowser.find((photo) => photo.id === id);
    const gap = membershipGap(description, (await read(thumbnails[index])).description);
    expect(gap, locations[0].path).toBeLessThan(0.05);
  }
});
