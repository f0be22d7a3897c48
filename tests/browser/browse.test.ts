// One library, dropped as a nested folder, and every way of finding a photo in it.
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from 'vitest';
import { GRID, STRIPS } from '../bench/seeker/screen.ts';
import {
  accessibilityViolations,
  desktop,
  drop,
  launchChromium,
  phone,
  serve,
  waitForPhotos,
} from '../support/browser.ts';
import { scene, scratch, writeFile, writeScenes } from '../support/scenes.ts';
import { readSite } from '../support/site.ts';

const SCENES = 300;
const DATED = ['2021:03:01 09:00:00', '2021:03:01 23:30:00', '2019:12:31 23:59:00'];
const PHOTOS = SCENES + DATED.length;
const ODD_FOLDER = '<img src=x onerror=alert(1)> #1 & 100%';

const folder = scratch();
const site = await serve();
const browser = await launchChromium();
// Far from UTC, so that a date read in the device's time zone would show.
const context = await browser.newContext({ viewport: desktop, timezoneId: 'Pacific/Auckland' });
const page = await context.newPage();
const complaints = [];
const root = join(folder.path, 'Pictures');
const pathOf = ({ name }, index) => join(index < 20 ? ODD_FOLDER : `Trip/Day ${index % 2}/More`, name);
const paths = await writeScenes(root, SCENES, { pathOf });

const button = (name) => page.getByRole('button', { name, exact: true });
const region = (name) => page.getByRole('region', { name, exact: true });
const namesIn = (name) =>
  region(name)
    .locator('img')
    .evaluateAll((images) => images.map(({ alt }) => alt));
const shown = () => namesIn('Photos');
const labels = () => page.getByRole('list', { name: 'Labels' }).getByRole('listitem').allTextContents();
const count = async () => Number.parseInt(await page.locator('.node-count').textContent(), 10);
const pick = (name) =>
  region('Photos')
    .getByRole('button', { name: `More like ${name}` })
    .click();

/** Acts, and waits for the page that follows. Every move makes the row of children anew. */
async function move(act) {
  const before = await region('Narrower').locator('ul, p').elementHandle();
  await act();
  await page.waitForFunction((element) => !element.isConnected, before);
}

beforeAll(async () => {
  for (const [index, DateTimeOriginal] of DATED.entries()) {
    const exif = { IFD0: { Model: 'Pinhole' }, IFD2: { DateTimeOriginal } };
    writeFile(join(root, `dated-${index}.jpg`), await scene().withExif(exif).jpeg().toBuffer());
  }
  context.on('request', (request) => {
    if (new URL(request.url()).origin !== site.origin) complaints.push(request.url());
  });
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
  await page.goto(site.url);
  await waitForPhotos(page, 0);
  complaints.push(...(await accessibilityViolations(page)));
  await drop(page, [root]);
  await waitForPhotos(page, PHOTOS);
});

beforeEach(() => move(() => button('Start over').click()));

afterEach(() => expect(complaints.splice(0)).toEqual([]));

afterAll(async () => {
  await browser.close();
  site.close();
  folder.remove();
});

test('goes down two levels and up by another parent, with Back, Forward and bookmarks', async () => {
  // A scene's sky, sides and ground imply each other, but its centre is independent of them.
  const goDown = (name) => move(() => region('Narrower').getByRole('link', { name }).first().click());
  await goDown(/left|top|bottom/);
  const first = { labels: await labels(), count: await count() };
  await goDown(/centre/);
  const second = { address: page.url(), count: await count(), photos: await shown() };
  expect(first.count).toBeLessThan(PHOTOS);
  expect(second.count).toBeLessThan(first.count);

  await region('Broader').getByRole('link', { name: first.labels[0] }).click();
  await expect.poll(count).toBeGreaterThan(second.count);
  expect(await labels()).not.toContain(first.labels[0]);
  const other = await count();
  await page.goBack();
  await expect.poll(shown).toEqual(second.photos);
  await page.goForward();
  await expect.poll(count).toBe(other);

  await page.goto('about:blank');
  await page.goto(second.address);
  await expect.poll(shown).toEqual(second.photos);
});

test('scrolling reaches every photo, with only part of them in the page at a time', async () => {
  const seen = new Set();
  const grid = region('Photos').locator('[data-scrolls]');
  const scrollOn = async () => {
    for (const name of await shown()) seen.add(name);
    await grid.evaluate((element) => element.scrollBy(0, 500));
    return seen.size;
  };
  await expect.poll(scrollOn).toBe(PHOTOS);
  expect((await shown()).length).toBeLessThan(PHOTOS / 2);
});

test('picks steer the page, survive a reload, and can be taken back', async () => {
  const [picked] = await shown();
  await move(() => pick(picked));
  const afterOne = await shown();
  const sameColours = (name) => [1, 2].every((part) => name.split('-')[part] === picked.split('-')[part]);
  expect(afterOne.slice(0, 5).filter(sameColours).length).toBeGreaterThan(2);

  await move(() => pick(afterOne[12]));
  const afterTwo = await shown();
  expect(afterTwo).not.toEqual(afterOne);
  await page.reload();
  await expect.poll(shown).toEqual(afterTwo);
  await button(`Remove pick ${afterOne[12]}`).click();
  await expect.poll(shown).toEqual(afterOne);
});

test('"None of these" brings other photos', async () => {
  const refused = (await shown()).slice(0, 30);
  await move(() => button('None of these').click());
  expect((await shown()).filter((name) => refused.includes(name))).toEqual([]);
});

test('the simulated seeker sees as much as the window shows', async () => {
  await page.reload();
  await move(() => region('Narrower').getByRole('link').first().click());
  const sizeOf = (name) =>
    region(name)
      .locator('[data-scrolls]')
      .evaluate(({ clientWidth, clientHeight }) => ({ width: clientWidth, height: clientHeight }));
  expect(await sizeOf('Photos')).toEqual(GRID);
  const widths = await Promise.all(['Narrower', 'Broader', 'Just outside'].map(sizeOf));
  expect(widths.map(({ width }) => width)).toEqual([STRIPS.narrower, STRIPS.broader, STRIPS.nearby]);
});

test('a painting brings its exact matches first', async () => {
  const exact = paths.map((path) => basename(path)).filter((name) => name.startsWith('-yellow-black-', 3));
  await button('Paint').click();
  await move(() => page.getByRole('button', { name: /^any yellow/ }).click());
  await button('bottom').click();
  await move(() => page.getByRole('button', { name: /^black,/ }).click());
  await page.getByText(`Exact match: ${exact.length} photos`).waitFor();
  expect((await shown()).slice(0, exact.length).sort()).toEqual(exact.sort());
  expect(await count()).toBe(PHOTOS);
  await button('Close').click();
});

test('a dropped example finds its like and is not added', async () => {
  const [, top, bottom, centre] = basename(paths[77], '.jpg').split('-');
  const example = writeFile(
    join(folder.path, 'e.png'),
    await scene({ top, bottom, centre }).png().toBuffer(),
  );
  await button('Example').click();
  await move(() => drop(page, [example]));
  expect((await shown())[0]).toContain(`-${top}-${bottom}-${centre}.`);
  await waitForPhotos(page, PHOTOS);
});

test('dates, cameras and folders narrow the same walk, and a folder can be left out', async () => {
  await button('Filter').click();
  await button('2019 1').click();
  await button('December 1').click();
  await button('Show 1 photo').click();
  expect(await shown()).toEqual(['dated-2.jpg']);
  await button('Start over').click();

  await button('Filter').click();
  await button(`Pictures/${ODD_FOLDER} 20`).click();
  await button('Show 20 photos').click();
  await page.reload();
  await expect.poll(labels).toEqual([`Pictures/${ODD_FOLDER}`]);
  await region('Narrower').getByRole('link').first().click();
  await expect.poll(count).toBeLessThan(20);
  expect(await labels()).toContain(`Pictures/${ODD_FOLDER}`);
  await button('Start over').click();

  await button('Filter').click();
  await button('Leave out Pictures/Trip').click();
  await expect.poll(count).toBe(20 + DATED.length);
  await button('Bring back Pictures/Trip').click();
  await button(`Show ${PHOTOS} photos`).click();
});

test('orders by date, searches by name, and shows what was taken around a photo', async () => {
  await move(() => page.getByLabel('Order').selectOption('newest'));
  expect((await shown()).slice(0, 3)).toEqual(['dated-1.jpg', 'dated-0.jpg', 'dated-2.jpg']);
  await page.getByRole('searchbox').fill('DATED-1');
  await expect.poll(shown).toEqual(['dated-1.jpg']);
  await button('dated-1.jpg').click();
  await page.getByText('1 March 2021 at 23:30').waitFor();
  await button('Taken around this photo').click();
  await expect.poll(count).toBe(PHOTOS);
  expect((await shown()).slice(0, 3)).toEqual(['dated-2.jpg', 'dated-0.jpg', 'dated-1.jpg']);
});

test('works by keyboard alone, and saves a selection as originals and as paths', async () => {
  await drop(page, [root]);
  await button('Dismiss the report').click();
  const names = await shown();
  await region('Photos').getByRole('button').first().focus();
  const hasFocus = (name) => button(name).and(page.locator(':focus')).waitFor();
  await page.keyboard.press('ArrowRight');
  await hasFocus(names[1]);
  await page.keyboard.press('Enter');
  await page.getByRole('heading', { name: names[1] }).waitFor();
  await page.keyboard.press('ArrowRight');
  await page.getByRole('heading', { name: names[2] }).waitFor();
  await page.keyboard.press('Escape');
  await hasFocus(names[1]);
  await page.keyboard.press('x');
  await move(() => page.keyboard.press('m'));
  await hasFocus(names[1]);

  await button('1 selected').press('Enter');
  const saved = async (name) => {
    const download = page.waitForEvent('download');
    await button(name).click();
    return (await download).path();
  };
  const original = paths.find((path) => basename(path) === names[1]);
  const path = original.slice(folder.path.length + 1);
  expect(readFileSync(await saved('Save list of paths'), 'utf8')).toBe(`${path}\n`);
  expect([...(await readSite(await saved('Save as ZIP'))).values()]).toEqual([readFileSync(original)]);
  await page.keyboard.press('Escape');
});

test('a click on the map moves there', async () => {
  await button('Map').click();
  const node = page.getByRole('dialog').getByRole('link').nth(3);
  const size = Number.parseInt(await node.getAttribute('aria-label'), 10);
  await node.click();
  await button(`Show ${size} photos`).click();
  expect(await count()).toBe(size);
});

test.each([
  ['light', desktop],
  ['dark', phone],
])('axe finds nothing on any screen, in %s at %o', async (colorScheme, viewport) => {
  await page.emulateMedia({ colorScheme });
  await page.setViewportSize(viewport);
  const check = async () => complaints.push(...(await accessibilityViolations(page)));
  await check();
  await move(() => region('Narrower').locator('.tile').first().click());
  await region('Photos').getByRole('checkbox').first().check();
  await check();
  const screens = [
    [button('Paint'), '.paints button'],
    [button('Example'), '.example-target'],
    [button('Filter'), '.fact'],
    [button('Map'), '.map-node'],
    [button('Show all'), '.cards .card'],
    [page.getByRole('button', { name: /selected$/ }), '.review img'],
    [region('Photos').getByRole('button').first(), '.viewer-look'],
  ];
  for (const [opener, content] of screens) {
    await opener.press('Enter');
    await page.locator(content).first().waitFor();
    await check();
    await page.keyboard.press('Escape');
    await page.locator(content).first().waitFor({ state: 'detached' });
  }
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(viewport.width);
});
