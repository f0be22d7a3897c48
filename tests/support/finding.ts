// A library of scenes in the built app, and the words in which tests of finding speak to it.
import { basename, join } from 'node:path';
import { afterAll, afterEach, beforeAll, beforeEach, expect } from 'vitest';
import {
  accessibilityViolations,
  desktop,
  drop,
  launchChromium,
  serve,
  tileNames,
  waitForPhotos,
} from './browser.ts';
import { colours, scene, scratch, writeFile } from './scenes.ts';

export const ODD_FOLDER = '<img src=x onerror=alert(1)> #1 & 100%';
export const ODD_PHOTOS = 20;
const DATED = ['2021:03:01 09:00:00', '2021:03:01 23:30:00', '2019:12:31 23:59:00'];
/** One picture at these widths, which makes a stack. */
export const COPIES = [480, 400, 320];

const names = Object.keys(colours);
/** No two are alike, and in none does the centre melt into the sky or the ground. */
const SCENES = names
  .flatMap((top) => names.flatMap((bottom) => names.map((centre) => ({ top, bottom, centre }))))
  .filter(({ top, bottom, centre }) => centre !== top && centre !== bottom);

export const PHOTOS = SCENES.length + DATED.length + COPIES.length;
export const TILES = PHOTOS - COPIES.length + 1;

function writeLibrary(root) {
  const write = async (path, picture) => writeFile(join(root, path), await picture.jpeg().toBuffer());
  const scenes = SCENES.map((look, index) => {
    const folder = index < ODD_PHOTOS ? ODD_FOLDER : `Trip/${index % 2 ? 'Łódź' : 'Algarve'}/More`;
    const name = `${String(index).padStart(3, '0')}-${look.top}-${look.bottom}-${look.centre}.jpg`;
    return write(join(folder, name), scene({ ...look, ...(index % 5 === 4 && { width: 180, height: 240 }) }));
  });
  const dated = DATED.map((DateTimeOriginal, index) => {
    const picture = scene({ centre: names[index + 2], shift: 45 }).withExif({
      IFD0: { Model: 'Pinhole' },
      IFD2: { DateTimeOriginal },
    });
    return write(`dated-${index}.jpg`, picture);
  });
  const copies = COPIES.map((width) =>
    write(`copy-${width}.jpg`, scene({ shift: -45, width, height: (width * 3) / 4 })),
  );
  return Promise.all([...scenes, ...dated, ...copies]);
}

/** Each test starts on the first page, and fails on any error, or any request to another origin. */
export async function findingInBrowser() {
  const folder = scratch();
  const root = join(folder.path, 'Pictures');
  const paths = await writeLibrary(root);
  const site = await serve();
  const { url } = site;
  const browser = await launchChromium();
  // Far from UTC, so that a date read in the device's time zone would show.
  const context = await browser.newContext({
    viewport: desktop,
    timezoneId: 'Pacific/Auckland',
    serviceWorkers: 'block',
  });
  const page = await context.newPage();
  page.setDefaultTimeout(20_000);
  const complaints = [];
  const region = (name) => page.getByRole('region', { name, exact: true });
  const button = (name) => page.getByRole('button', { name, exact: true });
  const drawn = () => page.locator('main .grid[aria-busy=false], main .empty').first().waitFor();
  const summary = async (figure) => Number(await page.locator('.summary').getAttribute(`data-${figure}`));

  /** A notice may have gone by itself. */
  const dismiss = () => button('Dismiss').evaluateAll((buttons) => buttons[0]?.click());

  /** Acts, and waits for the page that follows. */
  async function move(act) {
    const before = await page.locator('.query-bar').getAttribute('data-stop');
    await act();
    await page.locator(`.query-bar:not([data-stop="${before}"])`).waitFor();
    await drawn();
  }

  /** Goes round the list until the copies, which are stacked in the background, are in it. */
  const scrollToStack = () =>
    page.waitForFunction(
      () => {
        const grid = document.querySelector('.grid');
        if (!grid || grid.querySelector('.tile-stack')) return grid;
        const isAtEnd = grid.scrollTop + grid.clientHeight >= grid.scrollHeight - 1;
        grid.scrollTo(0, isAtEnd ? 0 : grid.scrollTop + grid.clientHeight);
      },
      undefined,
      { polling: 200, timeout: 60_000 },
    );

  beforeAll(async () => {
    context.on(
      'request',
      (request) => new URL(request.url()).origin === site.origin || complaints.push(request.url()),
    );
    page.on('pageerror', (error) => complaints.push(error.message));
    page.on('console', (message) => {
      if (message.type() === 'error') complaints.push(message.text());
    });
    await page.goto(url);
    await waitForPhotos(page, 0);
    await page.getByLabel('Add photos').waitFor();
    complaints.push(...(await accessibilityViolations(page)));
    await drop(page, [root]);
    await waitForPhotos(page, PHOTOS);
    await dismiss();
    await scrollToStack();
  });
  beforeEach(() => move(() => button('Start over').click()));
  afterEach(() => expect(complaints.splice(0)).toEqual([]));
  afterAll(async () => {
    await browser.close();
    site.close();
    folder.remove();
  });

  return {
    ...{ page, url, folder, complaints, region, button, move, drawn, dismiss, scrollToStack },
    pathOf: (name) => paths.find((path) => basename(path) === name),
    allNames: paths.map((path) => basename(path)),
    shown: () => tileNames(region('Photos')),
    chips: () => page.getByRole('list', { name: 'Trail' }).getByRole('listitem').allTextContents(),
    count: () => summary('count'),
    close: () => summary('close'),
    pick: (name) =>
      move(() =>
        region('Photos')
          .getByRole('button', { name: `More like ${name}` })
          .click(),
      ),
    async search(text) {
      await page.getByRole('searchbox', { name: 'Search' }).fill(text);
      await move(() => page.keyboard.press('Enter'));
    },
  };
}
