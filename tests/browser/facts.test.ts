// What the files say, in the built app.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { drop, press, serve } from '../support/browser.ts';
import { casesFolder, importCases } from '../support/cases.ts';
import { launchFirefox } from '../support/firefox.ts';
import { addPhotos, openApp, timeImport } from '../support/importing.ts';
import { backupOf } from '../support/library.ts';
import { writeFile } from '../support/scenes.ts';
import { filesUnder } from '../support/shared.ts';
import { browserForTest, paintedNames, scratchForTest, sees, visit } from '../support/stored.ts';

const site = await serve();
afterAll(site.close);

const inCases = (...folders) => folders.map((folder) => join(casesFolder, folder));
const emptyLibrary = async () =>
  visit(
    await browserForTest(undefined, { serviceWorkers: 'block', timezoneId: 'America/Denver' }),
    site.url,
    0,
  );

/** Guesses may follow the first `count`. */
async function expectFound(page, text, names, count = undefined) {
  await page.goto(`${site.url}#`);
  await page.getByRole('searchbox', { name: 'Search' }).fill(text);
  await page.keyboard.press('Enter');
  await expect
    .poll(async () => (await paintedNames(page)).slice(0, count).sort(), { timeout: 10_000, message: text })
    .toEqual(names);
}

test('places are fetched for the first position, and found by their other names', async () => {
  const page = await emptyLibrary();
  const fetched = [];
  page.context().on('request', (request) => fetched.push(request.url()));
  const hasFetched = (name) => fetched.some((url) => url.includes(`/${name}-`));
  await timeImport(page, () => drop(page, inCases('name-short-year')));
  await expectFound(page, '2019', ['19-08-24 16-42-07 0315.jpg']);
  expect(['packed', 'gazetteer', 'town-names'].filter(hasFetched)).toEqual([]);
  await timeImport(page, () => drop(page, inCases('place-names', 'city-district')));
  expect(hasFetched('packed')).toBe(true);
  await expectFound(page, 'Muenchen', ['1.jpg']);
  await expectFound(page, 'nyc', ['07.jpg']);
  await expectFound(page, 'uk', ['03.jpg', '04.jpg']);
});

test('captions, people and seasons are found, and a flight is in the order of its instants', async () => {
  const page = await emptyLibrary();
  await timeImport(page, () => drop(page, inCases('captions', 'takeout-zone', 'zone-order', 'people')));
  await expectFound(page, 'Fog over the causeway', ['4.jpg'], 1);
  await expectFound(page, 'bicycle', ['6.jpg'], 1);
  await expectFound(page, 'Ada Example', ['1.jpg', '5.jpg']);
  await expectFound(page, 'summer 2021', ['PXL_20210705_043015417.jpg', 'PXL_20211225_211020417.jpg']);
  await page.goto(`${site.url}#label=year:2023&order=oldest`);
  await expect
    .poll(() => paintedNames(page))
    .toEqual(['station.jpg', 'gate.jpg', 'landing.jpg', 'beach.jpg']);
});

test('a library of version 3 says how many photos wait, and reads them when their folder comes to hand', async () => {
  const { library } = await importCases('captions');
  await library.store.write((draft) => {
    for (const { id } of draft.all())
      draft.amend(id, ({ title, caption, own, ...rest }) => ({ ...rest, factsVersion: 3 }));
  });
  const backup = writeFile(
    join(scratchForTest(), 'old.huetrail'),
    Buffer.from(await (await backupOf(library)).arrayBuffer()),
  );
  const page = await emptyLibrary();
  await press(page, 'Library');
  await page.getByLabel('Restore a backup').setInputFiles(backup);
  await sees(page, '7 photos wait to be read again');
  await page.keyboard.press('Escape');
  await timeImport(page, () => drop(page, inCases('captions')));
  await press(page, 'Library');
  await page.getByRole('heading', { name: 'Recently removed' }).waitFor();
  await page.getByText('to be read again').waitFor({ state: 'detached' });
  await page.keyboard.press('Escape');

  const oneFile = async () => {
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('button', { name: /^(Download|Save)/ }).click(),
    ]);
    return readFileSync(await download.path(), 'utf8');
  };
  await press(page, 'Publish');
  await page.getByLabel('Save as one file').check();
  await page.getByLabel('Show captions').check();
  const html = await oneFile();
  for (const text of ['Regatta at dawn', 'Lighthouse keeper', 'Picnic by the weir'])
    expect(html).toContain(text);
});

test('Firefox takes the zone from the position, and finds a town by its local name', async () => {
  const firefox = await launchFirefox();
  onTestFinished(() => firefox.close());
  const page = await openApp(await firefox.newPage(), site.url);
  await addPhotos(
    page,
    inCases('takeout-zone/Phone', 'place-names').flatMap((folder) => filesUnder(folder)),
  );
  for (const [text, name] of [
    ['26 December 2021', 'PXL_20211225_211020417.jpg'],
    ['München', '1.jpg'],
  ]) {
    await page.goto(`${site.url}#`);
    await page.locator('::-p-aria(Search[role="searchbox"])').fill(text);
    await page.keyboard.press('Enter');
    const names = () =>
      page.$$eval('[aria-label=Photos] .tile [role=img]', (all) => all.map((it) => it.ariaLabel));
    await expect.poll(names, { timeout: 10_000 }).toEqual([name]);
  }
});
