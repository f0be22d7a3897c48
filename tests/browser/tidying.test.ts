// Sheets of duplicates, and moving files aside from the browser, on folders that are really there.
import { cpSync, existsSync, readdirSync, readFileSync, statSync, symlinkSync, utimesSync } from 'node:fs';
import { join, relative } from 'node:path';
import sharp from 'sharp';
import { afterAll, beforeAll, expect, test } from 'vitest';
import {
  accessibilityViolations,
  drop,
  launchProfile,
  press,
  serve,
  tileNames,
  waitForPhotos,
} from '../support/browser.ts';
import { seeded } from '../support/random.ts';
import { noise, scratch, writeFile } from '../support/scenes.ts';

const ASIDE = 'Set aside by Huetrail';

const folder = scratch();
const disk = join(folder.path, 'disk');
const at = (path) => join(disk, path);
// As if the user had said yes when the browser asked whether the page may edit the folder.
writeFile(
  join(folder.path, 'profile/Default/Preferences'),
  JSON.stringify({ profile: { default_content_setting_values: { file_system_write_guard: 1 } } }),
);
const site = await serve();
const browser = await launchProfile(join(folder.path, 'profile'), { serviceWorkers: 'block' });
const page = await browser.newPage();
const errors = [];
page.on('pageerror', ({ message }) => errors.push(message));

const random = seeded(5);
const picture = () => noise(random).resize(800, 600).jpeg({ quality: 95 }).toBuffer();
const button = (name) => page.getByRole('button', { name, exact: true });
const link = (name) => page.getByRole('link', { name });
const photos = page.getByRole('region', { name: 'Photos' });
const pathsIn = (top) =>
  readdirSync(at(top), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => relative(at(top), join(parentPath, name)))
    .sort();
const stateOf = (top) =>
  pathsIn(top).map((path) => [
    path,
    readFileSync(at(`${top}/${path}`)).toString('base64'),
    statSync(at(`${top}/${path}`)).mtimeMs,
  ]);

async function listAll(title, count) {
  await button(new RegExp(`^Look over: ${title}`)).click();
  await button(`List ${count} for deleting`).click();
}

async function move(count) {
  await button('Files to delete').click();
  await button(`Move ${count} aside`).click();
}

async function hearts() {
  await link('Albums').click();
  await link(/Favourites/).click();
  await photos.locator('.tile').first().waitFor();
  const names = await tileNames(photos);
  await button('Start over').click();
  await photos.waitFor({ state: 'detached' });
  await link('Duplicates').click();
  return names;
}

beforeAll(async () => {
  for (const name of ['a', 'b', 'c']) {
    const full = await picture();
    writeFile(at(`Pictures/${name}.jpg`), full);
    writeFile(at(`Pictures/Sent/${name} small.jpg`), await sharp(full).resize(400).jpeg().toBuffer());
  }
  for (const name of ['junk', 'Sent/only here']) writeFile(at(`Pictures/${name}.jpg`), await picture());
  writeFile(at(`Pictures/${ASIDE}/Sent/a small.jpg`), 'from an earlier day');
  await page.goto(site.url);
  await waitForPhotos(page, 0);
  await drop(page, [at('Pictures')]);
  await waitForPhotos(page, 8);
});

afterAll(async () => {
  await browser.close();
  site.close();
  folder.remove();
  expect(errors).toEqual([]);
});

test('smaller copies and junk are listed from a sheet, moved aside, and put back by Undo', async () => {
  const before = stateOf('Pictures');
  await photos.getByRole('button', { name: 'junk.jpg', exact: true }).press('Delete');
  await waitForPhotos(page, 7);
  await link('Duplicates').click();
  await page.getByRole('article').getByRole('button', { name: 'a small.jpg', exact: true }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Favourite' }).click();
  await page.keyboard.press('Escape');

  await button('Look over: All 3 smaller copies of photos that you have in full').click();
  await page
    .getByRole('dialog')
    .getByRole('checkbox', { name: /c small/ })
    .uncheck();
  expect(await accessibilityViolations(page)).toEqual([]);
  await button('List 2 files for deleting').click();
  await listAll('1 photo that you removed', '1 file');
  await page.getByText(/^3 files listed/).waitFor();
  expect(stateOf('Pictures')).toEqual(before);

  await move('3 files');
  await waitForPhotos(page, 5);
  expect(pathsIn(`Pictures/${ASIDE}`)).toEqual([
    'Sent/a small (2).jpg',
    'Sent/a small.jpg',
    'Sent/b small.jpg',
    'junk.jpg',
  ]);
  expect(readFileSync(at(`Pictures/${ASIDE}/Sent/a small.jpg`), 'utf8')).toBe('from an earlier day');
  await page.getByText(/^0 files listed/).waitFor();
  expect(await hearts()).toEqual(['a.jpg']);

  await page.keyboard.press('Control+z');
  await page.getByText('Put back 3 files.').waitFor();
  await waitForPhotos(page, 7);
  expect(stateOf('Pictures')).toEqual(before);
  expect(await hearts()).toEqual(['a small.jpg']);
});

test('after a reload the folder’s menu puts back what has a free place', async () => {
  const before = stateOf('Pictures');
  await page.reload();
  await move('2 files');
  await waitForPhotos(page, 5);
  await page.reload();
  await press(page, 'Library');
  await button('More for Pictures').click();
  await button('Put back the files set aside').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Show them' }).click();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await expect.poll(async () => (await tileNames(photos)).sort()).toEqual(['a small (2).jpg', 'b small.jpg']);
  await page.goto(`${site.url}#view=duplicates`);
  await waitForPhotos(page, 7);
  expect(pathsIn('Pictures')).toHaveLength(before.length);
  expect(existsSync(at('Pictures/Sent/b small.jpg'))).toBe(true);
});

test('a mirror exists elsewhere and can go, but a folder whose keepers are links to it stays', async () => {
  for (const [top, size] of [
    ['Trip', 9],
    ['Party', 11],
  ]) {
    for (const name of ['x', 'y']) utimesSync(writeFile(at(`${top}/${name}.jpg`), await picture()), 1e9, 1e9);
    await drop(page, [at(top)]);
    await waitForPhotos(page, size);
  }
  cpSync(at('Trip'), at('Mirror'), { recursive: true, preserveTimestamps: true });
  symlinkSync(at('Party'), at('Shortcut'));
  await drop(page, [at('Mirror'), at('Shortcut')]);
  await page.getByText(/Merged 4 files/).waitFor();
  await link('Duplicates').click();
  await button('Exact copies 4').click();
  await page.getByText(/^0 files listed/).waitFor();
  await button(/^All \d/).click();
  for (const [going, staying] of [
    ['Mirror', 'Trip'],
    ['Party', 'Shortcut'],
  ]) {
    await button(new RegExp(`^Look over: The whole of “(${going}|${staying})” exists elsewhere`)).click();
    const title = page.getByRole('heading', {
      name: `The whole of “${going}” exists elsewhere: its 2 photos are in “${staying}” too`,
    });
    if (!(await title.isVisible())) await button('Keep this folder instead').click();
    await title.waitFor();
    await button('List 2 files for deleting').click();
  }
  await button('Exact copies 4').click();
  await move('4 files');
  await page.getByText('Party/x.jpg: it and its keeper are one file').waitFor();
  expect(['Trip', 'Mirror', 'Party'].map(pathsIn)).toEqual([
    ['x.jpg', 'y.jpg'],
    [`${ASIDE}/x.jpg`, `${ASIDE}/y.jpg`],
    ['x.jpg', 'y.jpg'],
  ]);
  await waitForPhotos(page, 11);
});
