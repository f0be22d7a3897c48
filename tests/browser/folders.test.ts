// Following folders and the Folders section, in Chromium with its real handles.
import { readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, expect, test } from 'vitest';
import {
  accessibilityViolations,
  dist,
  drop,
  launchProfile,
  press,
  serve,
  waitForPhotos,
} from '../support/browser.ts';
import { timeImport } from '../support/importing.ts';
import { scratch, writeFile, writeScenes } from '../support/scenes.ts';
import { button, sees, shownCount, visit } from '../support/stored.ts';

const AWKWARD = ['Washington D.C.', 'Trip 2019:20', 'Who is this?', 'Con', 'Summer '];

const folder = scratch();
const sites = Object.fromEntries([0, 1, 2, 3, 4].map((number) => [`/${number}/`, dist]));
const site = await serve(sites);
const browser = await launchProfile(join(folder.path, 'profile'), { serviceWorkers: 'block' });
afterEach(() =>
  Promise.all(
    browser
      .pages()
      .slice(1)
      .map((page) => page.close()),
  ),
);
afterAll(async () => {
  await browser.close();
  site.close();
  folder.remove();
});

const unused = Object.keys(sites);
const emptyLibrary = () => visit(browser, site.origin + unused.pop(), 0);
const dropped = (page, ...paths) => timeImport(page, () => drop(page, paths));
const picked = (page, path) => timeImport(page, () => page.getByLabel('Add a folder').setInputFiles(path));
const rescanned = (page, name) => timeImport(page, () => button(page, `Rescan ${name}`).click());

test('names that handles hide are found by every way of adding, and Rescan keeps them', async () => {
  const trip = join(folder.path, 'Trip');
  const files = await writeScenes(trip, 15, {
    pathOf: (_, index) => join(AWKWARD[index] ?? '', `${index}.jpg`),
  });
  let page = await emptyLibrary();
  await picked(page, trip);
  expect(await shownCount(page)).toBe(15);
  await dropped(page, trip);
  await sees(page, '15 photos already in the library');

  // For the rest of the visit, Rescan lists the folder as the drop did.
  rmSync(files[0]);
  await writeScenes(join(trip, 'Old?'), 1, { seed: 7 });
  await press(page, 'Library');
  await rescanned(page, 'Trip');
  await sees(page, 'Added 1 photo. Removed 1 photo');

  page = await visit(browser, page.url(), 15);
  rmSync(files[14]);
  await writeScenes(join(trip, 'New?'), 1, { seed: 2 });
  await press(page, 'Library');
  await rescanned(page, 'Trip');
  await sees(page, '5 known files with such names stayed unchecked');
  expect(await shownCount(page)).toBe(14);
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    button(page, 'Check every name').click(),
  ]);
  expect(await chooser.element().evaluate((input) => input.isConnected)).toBe(true);
  await timeImport(page, () => chooser.setFiles(trip));
  await sees(page, 'Added 1 photo.');
  expect(await accessibilityViolations(page)).toEqual([]);
});

test('a folder, its parent and that under a new name are one tree', async () => {
  const pictures = join(folder.path, 'Pictures');
  const files = await writeScenes(pictures, 8, {
    seed: 3,
    pathOf: (_, index) => `${2023 + (index % 2)}/${index}.jpg`,
  });
  const page = await emptyLibrary();
  await dropped(page, join(pictures, '2024'));
  await dropped(page, pictures);
  rmSync(files[1]);
  // A row gains its opener late, and no button may turn into another under the pointer.
  await page.evaluate(`{
    window.turned = [];
    new MutationObserver((changes) => turned.push(...changes.map(({ oldValue }) => oldValue)))
      .observe(document.body, { subtree: true, attributeFilter: ['aria-label'], attributeOldValue: true });
  }`);
  await press(page, 'Library');
  await rescanned(page, 'Pictures');
  expect(await shownCount(page)).toBe(7);

  renameSync(pictures, `${pictures} of ours`);
  await rescanned(page, 'Pictures');
  await sees(page, 'can’t be read');
  await dropped(page, `${pictures} of ours`);
  await button(page, 'Folders in Pictures of ours').waitFor();
  expect(await page.evaluate('turned')).not.toContain('Rescan Pictures of ours');
  await rescanned(page, 'Pictures of ours');
  await sees(page, '7 photos already in the library');
  expect(await page.locator('.folder-name').allInnerTexts()).toEqual(['Pictures of ours\n7 photos']);
});

test('a double click on a bin removes one folder, Undo brings it back, and a dropped backup is restored', async () => {
  const cards = ['a', 'b'].map((card) => join(folder.path, card, 'DCIM'));
  for (const [index, card] of cards.entries()) await writeScenes(card, 2 + index, { seed: 4 + index });
  const page = await emptyLibrary();
  for (const card of cards) await dropped(page, card);
  await press(page, 'Library');
  const { x, y } = await button(page, 'Remove DCIM').boundingBox();
  const click = async (clickCount) => {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
  };
  await page.mouse.move(x + 10, y + 10);
  await click(1);
  await button(page, 'Remove DCIM').waitFor({ state: 'detached' });
  await button(page, 'Remove DCIM (2)').hover();
  await click(2);
  await button(page, 'Undo').click();
  await waitForPhotos(page, 5);

  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Back up').click()]);
  const backup = writeFile(join(folder.path, 'renamed.zip'), readFileSync(await download.path()));
  const other = await emptyLibrary();
  await drop(other, [backup]);
  await sees(other, 'Restored 5');
  expect(await other.getByRole('region', { name: 'Import' }).count()).toBe(0);
});

test('only the folders that are opened or searched for are drawn', async () => {
  const [file] = await writeScenes(join(folder.path, 'one'), 1, { seed: 9 });
  const page = await emptyLibrary();
  await timeImport(page, () =>
    page.getByLabel('Add a folder').evaluate(
      (input, bytes) => {
        const transfer = new DataTransfer();
        for (let number = 0; number < 120; number++) {
          const copy = new File([Uint8Array.from(bytes), String(number)], 'a.jpg');
          transfer.items.add(
            Object.defineProperty(copy, 'webkitRelativePath', { value: `Big/Łódź ${number}/a.jpg` }),
          );
        }
        input.files = transfer.files;
        input.dispatchEvent(new Event('change', { bubbles: true }));
      },
      [...readFileSync(file)],
    ),
  );
  await press(page, 'Library');
  const rows = page.locator('.folder-row');
  await expect.poll(() => rows.count()).toBe(1);
  await button(page, 'Folders in Big').click();
  await expect.poll(() => rows.count()).toBe(51);
  await button(page, 'Show 50 more').click();
  await expect.poll(() => rows.count()).toBe(101);
  await page.getByLabel('Find a folder').fill('lodz 117');
  await expect.poll(() => rows.allInnerTexts()).toEqual(['Łódź 117\n1 photo, in Big']);
  await button(page, 'Leave out Łódź 117').click();
  await sees(page, '1 photo, left out');
});
