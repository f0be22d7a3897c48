import { copyFileSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, utimesSync } from 'node:fs';
import { basename, join } from 'node:path';
import { downloadZip } from 'client-zip';
import { afterAll, expect, test } from 'vitest';
import { drop, press, serve, waitForPhotos } from '../support/browser.ts';
import { timeImport } from '../support/importing.ts';
import { writeFile, writeScenes } from '../support/scenes.ts';
import {
  browserForTest,
  button,
  scratchForTest,
  sees,
  storedPhotos,
  trustingProfile,
  visit,
} from '../support/stored.ts';

const site = await serve();
afterAll(site.close);

const online = { serviceWorkers: 'block' };
const numbered = { pathOf: (_, index) => `${index}.jpg` };
const view = (page, name) =>
  page.getByRole('region', { name: 'Photos' }).getByRole('img', { name, exact: true }).click();

async function savedFromViewer(page) {
  await page.getByRole('dialog').getByRole('button', { name: 'Menu' }).click();
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Save').click()]);
  await page.keyboard.press('Escape');
  return readFileSync(await download.path());
}

test('with kept handles, originals open after a restart and Rescan follows the folder', async () => {
  const disk = scratchForTest();
  const trip = join(disk, 'Trip');
  const files = await writeScenes(trip, 8, numbered);
  const spares = await writeScenes(join(disk, 'Spare'), 3, { seed: 2 });
  const zip = await downloadZip([{ name: 'in/zipped.jpg', input: readFileSync(spares[2]) }]).arrayBuffer();
  writeFile(join(trip, 'pack.zip'), Buffer.from(zip));
  const profile = trustingProfile();
  const first = await browserForTest(profile, online);
  const before = await visit(first, site.url, 0);
  await drop(before, [trip]);
  await waitForPhotos(before, 9);
  await first.close();

  const page = await visit(await browserForTest(profile, online), site.url, 9);
  for (const [name, file] of [
    ['3.jpg', files[3]],
    ['zipped.jpg', spares[2]],
  ]) {
    await view(page, name);
    expect(await savedFromViewer(page)).toEqual(readFileSync(file));
  }
  const stored = async () =>
    Object.fromEntries((await storedPhotos(page)).map((photo) => [photo.paths.join(), photo.id]));
  const old = await stored();
  const rescan = async (finding) => {
    await timeImport(page, () => button(page, 'Rescan Trip').click());
    await sees(page, finding);
  };
  await press(page, 'Select all');
  await press(page, 'Library');

  // Unplugged, with and without an empty mount point left behind.
  renameSync(trip, join(disk, 'away'));
  await rescan('Nothing was removed');
  mkdirSync(trip);
  await rescan('Nothing was removed');
  copyFileSync(join(disk, 'away/0.jpg'), files[0]);
  await rescan('8 photos are missing from it and were kept');
  expect(await stored()).toEqual(old);
  rmSync(trip, { recursive: true });
  renameSync(join(disk, 'away'), trip);

  rmSync(files[0]);
  copyFileSync(spares[0], files[1]);
  copyFileSync(spares[1], join(trip, 'new.jpg'));
  renameSync(files[2], join(trip, 'moved.jpg'));
  utimesSync(files[3], 1000, 1000);
  // There, but unreadable for now.
  writeFile(files[4], Buffer.alloc(0));
  await rescan('Added 2 photos');
  await sees(page, 'Removed 2 photos');
  const { 'Trip/0.jpg': deleted, 'Trip/1.jpg': changed, 'Trip/2.jpg': moved, ...untouched } = old;
  // The two that went are in Recently removed, and so still stored.
  expect(await stored()).toEqual({
    ...untouched,
    'Trip/0.jpg': deleted,
    'Trip/moved.jpg': moved,
    'Trip/new.jpg': expect.any(String),
    'Trip/1.jpg': expect.not.stringContaining(changed),
  });
  // All that were selected but the two that went: another picture at a photo's path takes nothing over.
  await sees(page, '7 selected');
});

test('without handles, the viewer offers to reconnect, and a folder of the same name is not mistaken', async () => {
  const disk = scratchForTest();
  const [trip, namesake] = ['a/Trip', 'b/Trip'].map((path) => join(disk, path));
  // Two folders whose files differ in nothing but their content.
  const folders = [
    await writeScenes(trip, 4, numbered),
    await writeScenes(namesake, 4, { ...numbered, seed: 2 }),
  ];
  for (const file of folders.flat()) {
    writeFile(file, Buffer.concat([readFileSync(file), Buffer.alloc(9000 - statSync(file).size)]));
    utimesSync(file, 1000, 1000);
  }
  const browser = await browserForTest(undefined, online);
  await browser.addInitScript(() => delete window.showDirectoryPicker);
  const page = await visit(browser, site.url, 0);
  await page.getByLabel('Add a folder').setInputFiles(trip);
  await waitForPhotos(page, 4);
  await page.reload();

  const reconnect = async (folder) => {
    const [chooser] = await Promise.all([
      page.waitForEvent('filechooser'),
      button(page, 'Reconnect the folder').click(),
    ]);
    await chooser.setFiles(folder);
  };
  await view(page, basename(folders[0][1]));
  await sees(page, 'This is the stored preview');
  await reconnect(namesake);
  await sees(page, 'is not there, or has changed');
  const original = readFileSync(folders[0][1]);
  renameSync(trip, join(disk, 'Renamed'));
  await reconnect(join(disk, 'Renamed'));
  await button(page, 'Reconnect the folder').waitFor({ state: 'detached' });
  expect(await savedFromViewer(page)).toEqual(original);

  await page.getByLabel('Add a folder').setInputFiles(namesake);
  await waitForPhotos(page, 8);
});

test('a file with a known root, path, size and time is not read again, and any other is', async () => {
  const trip = join(scratchForTest(), 'Trip');
  const files = await writeScenes(trip, 3, numbered);
  for (const file of files) utimesSync(file, 1000, 1000);
  const page = await visit(await browserForTest(undefined, online), site.url, 0);
  await drop(page, [trip]);
  await waitForPhotos(page, 3);

  // Reading either of these would put it under "Skipped".
  for (const file of files.slice(1)) writeFile(file, Buffer.alloc(statSync(file).size));
  utimesSync(files[1], 1000, 1000);
  await drop(page, [trip]);
  await sees(page, '2 photos already in the library');
  expect(await page.getByRole('region', { name: 'Skipped' }).locator('bdi').allTextContents()).toEqual([
    'Trip/2.jpg',
  ]);
});
