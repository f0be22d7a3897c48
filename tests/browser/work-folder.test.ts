// Own work between browser profiles: through a folder on the disk, and as a file.
import { cpSync, mkdirSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { accessibilityViolations, drop, press, serve, waitForPhotos } from '../support/browser.ts';
import { timeImport } from '../support/importing.ts';
import { seeded } from '../support/random.ts';
import { noise, writeFile } from '../support/scenes.ts';
import { browserForTest, button, scratchForTest, sees, visit } from '../support/stored.ts';

const site = await serve();
afterAll(site.close);

const SOON = { timeout: 20_000 };

async function scans(count) {
  const [folder, random] = [join(scratchForTest(), 'Scans'), seeded(1)];
  for (let at = 1; at <= count; at++)
    writeFile(join(folder, `scan${at}.jpg`), await noise(random).jpeg().toBuffer());
  return folder;
}

/** Its user has allowed writing, and its folder picker gives what is dropped next: no test can click either. */
async function computer() {
  const profile = scratchForTest();
  const allowed = { file_system_read_guard: 1, file_system_write_guard: 1 };
  writeFile(
    join(profile, 'Default/Preferences'),
    JSON.stringify({ profile: { default_content_setting_values: allowed } }),
  );
  const browser = await browserForTest(profile, { serviceWorkers: 'block' });
  await browser.addInitScript(() => {
    let choose: ((handle) => void) | undefined;
    window.showDirectoryPicker = () => new Promise((resolve) => (choose = resolve));
    const onDrag = (event) => {
      if (!choose) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      if (event.type !== 'drop') return;
      choose(event.dataTransfer.items[0].getAsFileSystemHandle());
      choose = undefined;
    };
    for (const type of ['dragenter', 'dragover', 'drop']) addEventListener(type, onDrag, true);
  });
  return visit(browser, site.url, 0);
}

const add = (page, folder) => timeImport(page, () => page.getByLabel('Add a folder').setInputFiles(folder));

async function useFolder(page, folder) {
  await press(page, 'Library');
  await button(page, 'Choose a work folder').click();
  await drop(page, [folder]);
  await sees(page, /Last saved .*, in the work folder/);
  await page.keyboard.press('Escape');
}

async function inViewer(page, name, act) {
  await page.getByRole('region', { name: 'Photos', exact: true }).getByRole('img', { name }).click();
  const viewer = page.getByRole('dialog', { name: 'Viewer' });
  await button(viewer, 'Favourite').waitFor();
  const result = await act(viewer);
  await button(viewer, 'Close').click();
  return result;
}

const heart = (page, name) => inViewer(page, name, (viewer) => button(viewer, 'Favourite').click());

const redate = (page, name, year) =>
  inViewer(page, name, async () => {
    await page.keyboard.press('d');
    await page.getByLabel('Year').fill(year);
    await button(page, 'Change').click();
    await sees(page, 'Changed the date');
  });

const workOn = (page, name) =>
  inViewer(page, name, async (viewer) => [
    await viewer.getByRole('heading').textContent(),
    await button(viewer, 'Favourite').getAttribute('aria-pressed'),
  ]);

test('two profiles that share only a folder end with the same work, and a cleared one gets it back', async () => {
  const photos = await scans(4);
  const copy = join(scratchForTest(), 'Old pictures');
  cpSync(photos, copy, { recursive: true });
  const [home, away] = [await computer(), await computer()];
  await Promise.all([add(home, photos), add(away, copy)]);
  await heart(home, 'scan1.jpg');
  await redate(home, 'scan1.jpg', '1984');
  const shared = join(scratchForTest(), 'Dropbox');
  mkdirSync(shared);
  writeFile(join(shared, 'notes.txt'), 'mine');
  await useFolder(home, shared);
  await useFolder(away, shared);
  expect(await workOn(away, 'scan1.jpg')).toEqual(['1984', 'true']);

  await redate(away, 'scan1.jpg', '1975');
  await heart(away, 'scan1.jpg');
  await heart(home, 'scan2.jpg');
  await press(away, 'Select all');
  await press(away, 'Add to album');
  await away.getByRole('dialog').getByRole('textbox').fill('Roll 1');
  await away.keyboard.press('Enter');
  await sees(away, 'are in “Roll 1”');
  await button(away, 'Clear the selection').click();
  const expectAll = async (page) => {
    await page.getByRole('link', { name: 'Albums' }).click();
    await page.getByRole('link', { name: /Roll 1/ }).waitFor();
    await page.getByRole('link', { name: 'Find' }).click();
    await expect.poll(() => workOn(page, 'scan1.jpg'), SOON).toEqual(['1975', 'false']);
    await expect.poll(() => workOn(page, 'scan2.jpg'), SOON).toEqual(['scan2.jpg', 'true']);
  };
  await Promise.all([home, away].map(expectAll));
  expect(readdirSync(shared).sort()).toEqual(['Huetrail work', 'notes.txt']);
  expect(readFileSync(join(shared, 'notes.txt'), 'utf8')).toBe('mine');

  await away.close();
  await press(home, 'Library');
  await button(home, 'Clear the library…').click();
  await button(home, 'Yes, clear it').click();
  await waitForPhotos(home, 0);
  await home.keyboard.press('Escape');
  await useFolder(home, shared);
  await add(home, copy);
  await expectAll(home);

  renameSync(shared, `${shared} unplugged`);
  await heart(home, 'scan3.jpg');
  await sees(home, 'Your work can’t be saved in “Dropbox”');
  renameSync(`${shared} unplugged`, shared);
  await home.getByRole('region', { name: 'Your work' }).waitFor({ state: 'detached' });
}, 90_000);

test('saving is offered once there is work to lose, and its restore asks first and can be undone', async () => {
  const photos = await scans(12);
  const [home, away] = [await computer(), await computer()];
  await Promise.all([add(home, photos), add(away, photos)]);
  await redate(away, 'scan1.jpg', '1950');
  await redate(away, 'scan2.jpg', '1960');
  await redate(home, 'scan1.jpg', '1984');
  await press(home, 'Select all');
  await press(home, 'Favourite');
  await button(home, 'Save my work').waitFor();
  expect(await accessibilityViolations(home)).toEqual([]);
  const [download] = await Promise.all([home.waitForEvent('download'), button(home, 'Save my work').click()]);
  await press(home, 'Library');
  await sees(home, /Last saved .*, as a file\.$/);

  await drop(away, [await download.path()]);
  const changes = away.getByRole('list', { name: 'What will change' }).getByRole('listitem');
  await changes.first().waitFor();
  expect(await changes.allTextContents()).toEqual(['Gives 12 photos a heart', 'Changes the date of 1 photo']);
  await button(away, 'Go back to this file').click();
  await sees(away, 'Changes the date of 2 photos');
  expect(await accessibilityViolations(away)).toEqual([]);
  await button(away, 'Merge').click();
  await button(away, 'Restore').click();
  await sees(away, 'Restored your work.');
  expect(await workOn(away, 'scan1.jpg')).toEqual(['1984', 'true']);
  await button(away, 'Undo').first().click();
  await sees(away, 'Undone');
  expect(await workOn(away, 'scan1.jpg')).toEqual(['1950', 'false']);
}, 60_000);
