// What stays out, and what a changed folder keeps, with real files in the built app.
import { cpSync, readFileSync, renameSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join, relative } from 'node:path';
import sharp from 'sharp';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { accessibilityViolations, drop, press, serve, waitForPhotos } from '../support/browser.ts';
import { zipOf } from '../support/camera-roll.ts';
import { casesFolder } from '../support/cases.ts';
import { launchFirefox } from '../support/firefox.ts';
import { addPhotos, openApp, timeImport } from '../support/importing.ts';
import { seeded } from '../support/random.ts';
import { noise, writeFile } from '../support/scenes.ts';
import { filesUnder } from '../support/shared.ts';
import {
  browserForTest,
  button,
  paintedNames,
  scratchForTest,
  sees,
  shownCount,
  storedPhotos,
  visit,
} from '../support/stored.ts';
import { fixture, layOut } from '../support/stored-fixtures.ts';
import { launchWebKit } from '../support/webkit.ts';

const site = await serve();
afterAll(site.close);

const picked = (page, path) => timeImport(page, () => page.getByLabel('Add a folder').setInputFiles(path));
const emptyLibrary = async () =>
  visit(await browserForTest(undefined, { serviceWorkers: 'block' }), site.url, 0);

async function writeScans(folder, count, seed = 1) {
  const random = seeded(seed);
  for (let at = 1; at <= count; at++)
    writeFile(join(folder, `scan${at}.jpg`), await noise(random).jpeg().toBuffer());
  return folder;
}

/** A comment after the JPEG's first marker: other bytes, and the same picture data. */
function tagAndRename(from, to) {
  const bytes = readFileSync(from);
  rmSync(from);
  writeFile(
    to,
    Buffer.concat([bytes.subarray(0, 2), Buffer.from('fffe0005746167', 'hex'), bytes.subarray(2)]),
  );
}

async function heart(page, name) {
  await page.getByRole('region', { name: 'Photos', exact: true }).getByRole('img', { name }).click();
  await page
    .getByRole('dialog')
    .getByRole('button', { name: /^Favourite/ })
    .click();
  await page.keyboard.press('Escape');
}

async function heartedNames(page) {
  await page.getByRole('link', { name: 'Albums' }).click();
  await page.getByRole('link', { name: /Favourites/ }).click();
  await page.getByRole('heading', { name: 'Favourites' }).waitFor();
  const names = await paintedNames(page);
  return names.sort();
}

test.each([
  ['bins', 2, '7 files (2 binned, 4 in snapshots or earlier versions, 1 in hidden'],
  ['nomedia', 1, '2 files (2 in folders marked .nomedia)'],
  ['icloud-export', 2, '3 files (2 binned, 1 hidden or locked'],
])('%s gives %i photos by either way of adding, and says why', async (name, count, words) => {
  const page = await emptyLibrary();
  const folder = join(casesFolder, name);
  for (const add of [() => picked(page, folder), () => timeImport(page, () => drop(page, [folder]))]) {
    await add();
    await sees(page, `Left out: ${words}`);
    expect(await shownCount(page)).toBe(count);
  }
});

const ENGINES = {
  async Firefox() {
    const browser = await launchFirefox();
    onTestFinished(() => browser.close());
    const page = await openApp(await browser.newPage(), site.url);
    return { add: (path) => addPhotos(page, [path]), text: () => page.evaluate('document.body.innerText') };
  },
  async WebKit() {
    const { goto, type, run, close } = await launchWebKit();
    onTestFinished(close);
    await goto(site.url);
    return {
      add: (path) => type('//input[@multiple]', path),
      text: () => run('return document.body.innerText'),
    };
  },
};

test.each(process.platform === 'linux' ? ['Firefox', 'WebKit'] : ['Firefox'])(
  '%s keeps out the same',
  async (engine) => {
    const files = ['bins', 'nomedia', 'icloud-export'].flatMap((name) => filesUnder(join(casesFolder, name)));
    const members = Object.fromEntries(
      files.map((path) => [relative(casesFolder, path), readFileSync(path)]),
    );
    const { add, text } = await ENGINES[engine]();
    await add(writeFile(join(scratchForTest(), 'All.zip'), await zipOf(members)));
    await expect.poll(text).toMatch(/Added 5 photos\. Left out: 12 files \(4 binned, 1 hidden or locked/);
  },
);

test('hearts keep to their scans through renumbering, a retouch under a new name and a join', async () => {
  const folder = await writeScans(join(scratchForTest(), 'Scans'), 8);
  const at = (number) => join(folder, `scan${number}.jpg`);
  const page = await emptyLibrary();
  await picked(page, folder);
  for (const number of [2, 4, 8]) await heart(page, `scan${number}.jpg`);
  for (let number = 3; number <= 8; number++) renameSync(at(number), at(number - 1));
  writeFile(join(folder, 'best.png'), await sharp(at(7)).modulate({ brightness: 1.05 }).png().toBuffer());
  rmSync(at(7));
  await picked(page, folder);
  expect(await heartedNames(page)).toEqual(['best.png', 'scan3.jpg']);

  tagAndRename(at(3), join(folder, 'kept.jpg'));
  for (const number of [1, 2, 4, 5, 6]) rmSync(at(number));
  await writeScans(join(folder, 'New'), 6, 2);
  await picked(page, folder);
  await button(page, 'Join them').click();
  await button(page, 'Remove them').click();
  await waitForPhotos(page, 8);
  await expect.poll(async () => (await paintedNames(page)).sort()).toEqual(['best.png', 'kept.jpg']);
});

test('a folder that two tabs add at once is one folder', async () => {
  const folder = await writeScans(join(scratchForTest(), 'Pics'), 30);
  const first = await emptyLibrary();
  const second = await visit(first.context(), site.url, 0);
  await Promise.all([first, second].map((page) => timeImport(page, () => drop(page, [folder]))));
  await press(first, 'Library');
  await expect.poll(() => first.locator('.folder-name').allInnerTexts()).toEqual(['Pics\n30 photos']);
});

test('Library joins two folders, and reads every file again', async () => {
  const top = scratchForTest();
  const folder = await writeScans(join(top, 'Old'), 5);
  const dated = (DateTimeOriginal) =>
    noise(seeded(9)).resize(900).withExif({ IFD2: { DateTimeOriginal } }).jpeg().toBuffer();
  writeFile(join(folder, 'dated.jpg'), await dated('2001:01:01 10:00:00'));
  const page = await emptyLibrary();
  await picked(page, folder);
  cpSync(folder, join(top, 'New'), { recursive: true });
  await timeImport(page, () => drop(page, [join(top, 'New')]));
  await press(page, 'Library');
  await button(page, 'More for Old').click();
  await button(page, 'Join with another folder…').first().click();
  await page.getByLabel('is the same folder on disk as').selectOption('New');
  expect(await accessibilityViolations(page)).toEqual([]);
  await button(page, 'Join').click();
  await expect.poll(() => page.locator('.folder-name').allInnerTexts()).toEqual(['New\n6 photos']);

  const path = join(top, 'New/dated.jpg');
  const { atime, mtimeMs } = statSync(path);
  writeFile(path, await dated('1985:07:04 10:00:00'));
  utimesSync(path, atime, mtimeMs / 1000);
  await button(page, 'More for New').click();
  await timeImport(page, () => button(page, 'Read every file again').click());
  await sees(page, 'Updated 1 photo.');
  expect(JSON.stringify(await storedPhotos(page))).toContain('1985-07-04');
});

test('after a reload it says that an import was left unfinished, and goes on with it', async () => {
  const folder = await writeScans(join(scratchForTest(), 'Pics'), 40);
  const page = await emptyLibrary();
  // The last file to be read never arrives.
  await page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message, ...rest) {
      if (!message.argumentList?.some(({ value }) => value?.name === 'scan1.jpg'))
        post.call(this, message, ...rest);
    };
  });
  utimesSync(join(folder, 'scan1.jpg'), 1, 1);
  await page.getByLabel('Add a folder').setInputFiles(folder);
  await page
    .getByRole('status')
    .filter({ hasText: /^39 photos/ })
    .waitFor();
  await page.reload();
  await sees(page, 'The import of “Pics” was left unfinished.');
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, 'Go on').click()]);
  await chooser.setFiles(folder);
  await waitForPhotos(page, 40);
  await page.reload();
  await waitForPhotos(page, 40);
  expect(await page.getByRole('region', { name: 'Reminders' }).count()).toBe(0);
});

test('a stored library lets go of what came from a bin, says so, and takes it back', async () => {
  const browser = await browserForTest(undefined, { serviceWorkers: 'block' });
  const old = await visit(browser, `${site.url}licences.txt`);
  const dump = fixture('library-v2.json').toString().replaceAll('Trip/Day 1/', 'Trip/.recycle/');
  const connection = await old.evaluateHandle(layOut, { name: 'huetrail /some/repo/', version: 2, dump });
  await connection.evaluate((database) => database.close());
  const page = await visit(browser, site.url);
  const reminder = page.getByRole('region', { name: 'Reminders' });
  const withdrawn = Number(/Left out: (\d+)/.exec(await reminder.textContent())[1]);
  const count = await shownCount(page);
  expect(await accessibilityViolations(page)).toEqual([]);
  await button(page, 'Review').click();
  await sees(page, 'In bins or hidden folders');
  await button(page, 'Bring back all').click();
  await expect.poll(() => shownCount(page)).toBeGreaterThanOrEqual(count + withdrawn);
  const whole = await shownCount(page);
  await page.reload();
  await waitForPhotos(page, whole);
});
