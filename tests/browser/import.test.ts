// What a phone backup holds, imported by the built app in Chromium and in Firefox.
import { rmSync, truncateSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import {
  accessibilityViolations,
  drop,
  launchChromium,
  serve,
  tileNames,
  waitForPhotos,
} from '../support/browser.ts';
import {
  faultyFiles,
  membershipGap,
  picture,
  rawFile,
  SIZE,
  savedEveryWay,
  sidecar,
  TAKEN,
  video,
  zipOf,
} from '../support/camera-roll.ts';
import { launchFirefox } from '../support/firefox.ts';
import { addPhotos, openApp, skippedFiles, storedPhotos, timeImport } from '../support/importing.ts';
import { scene, scratch, writeFile, writeScenes } from '../support/scenes.ts';
import { filesUnder, hasShared, shared } from '../support/shared.ts';

const ODD_NAMES = [
  'a#b?c %28.jpg',
  `"it's".jpg`,
  '<img src=x onerror=window.broken=1>.jpg',
  '😀 שלום.jpg',
  'été.jpg'.normalize('NFD'),
];
const SHAPES = { 'strip.jpg': [790, 36_861], 'dot.png': [1, 1], 'huge.jpg': [16_320, 12_240] };

const folder = scratch();
const site = await serve();
const chromium = await launchChromium();
afterAll(async () => {
  await chromium.close();
  site.close();
  folder.remove();
});

const write = (path, bytes) => writeFile(join(folder.path, path), bytes);
const sceneJpeg = (shift) => scene({ shift }).jpeg().toBuffer();
const byName = (photos) => Object.fromEntries(photos.map((photo) => [photo.name, photo]));
const importText = (page) => page.evaluate(`document.querySelector('[aria-label=Import]')?.textContent`);
const newPage = async (browser = chromium) => openApp(await browser.newPage(), site.url);

async function inFirefox(preferences, use) {
  const firefox = await launchFirefox(preferences);
  try {
    return await use(await newPage(firefox), firefox);
  } finally {
    await firefox.close();
  }
}

const ways = await savedEveryWay();
const faults = await faultyFiles();
const wayPaths = Object.entries(ways).map(([name, bytes]) => write(`roll/${name}`, bytes));

async function writeRoll() {
  for (const [name, [bytes]] of Object.entries(faults)) write(`roll/${name}`, bytes);
  truncateSync(write('roll/heavy.jpg', ways['p3.jpg']), 2 ** 29 + 1);
  for (const [name, [width, height]] of Object.entries(SHAPES)) {
    const stretched = picture().resize(width, height, { fit: 'fill', kernel: 'nearest' });
    write(`roll/${name}`, await stretched.toFormat(name.slice(-3), { optimiseCoding: false }).toBuffer());
  }
  write('roll/grey.jpg', await picture().toColourspace('b-w').jpeg().toBuffer());
  for (const [index, name] of ODD_NAMES.entries()) write(`roll/${name}`, await sceneJpeg(index));
  for (const name of ['._a.jpg', '.DS_Store', 'Thumbs.db', 'a.json', 'a.xmp', 'a.AAE'])
    write(`roll/${name}`, 'x');
  for (const name of ['clip.MOV', 'clip.unheard-of']) write(`roll/${name}`, video);
  write('roll/shot.jpg', await sceneJpeg(10));
  write(
    'roll/shot.CR2',
    await rawFile(await scene({ shift: 10, width: 720, height: 540 }).jpeg().toBuffer()),
  );
  const takeout = {
    'Takeout/Google Photos/2024/undated.jpg': await sceneJpeg(11),
    'Takeout/Google Photos/2024/undated.jpg.supplemental-metadata.json': sidecar(TAKEN),
    'Takeout/Google Photos/Album/copy.jpg': ways['p3.jpg'],
    'Takeout/Google Photos/Album/@eaDir/copy.jpg/SYNOPHOTO_THUMB_M.jpg': await sceneJpeg(12),
  };
  write('roll/takeout.zip', await zipOf(takeout));
  return filesUnder(join(folder.path, 'roll'));
}

async function outcomeOf(page, paths) {
  await addPhotos(page, paths);
  const photos = await storedPhotos(page);
  return { photos, named: byName(photos), skipped: await skippedFiles(page), text: await importText(page) };
}

function expectThePicture(photos, names) {
  // A press cannot print the picture's colours; the tests under Node hold that file against libvips.
  for (const name of names.filter((name) => name !== 'cmyk.jpg')) {
    expect.soft(photos[name], name).toMatchObject(SIZE);
    expect
      .soft(membershipGap(photos[name].description, photos['reference.png'].description), name)
      .toBeLessThan(0.03);
  }
}

function expectAgreement(photos, others) {
  const outline = ({ id, name, width, height, taken }) => ({ id, name, width, height, taken });
  expect(others.map(outline)).toEqual(photos.map(outline));
  for (const [index, { name, description }] of photos.entries())
    expect.soft(membershipGap(description, others[index].description, 172), name).toBeLessThan(0.03);
}

describe('a camera roll', () => {
  const outcomes = {};
  beforeAll(async () => {
    const paths = await writeRoll();
    const run = async (page) => {
      const outcome = await outcomeOf(page, paths);
      await addPhotos(page, [write('elsewhere/again.jpg', ways['p3.jpg'])]);
      return { ...outcome, again: await storedPhotos(page) };
    };
    const page = await newPage();
    [outcomes.Chromium, outcomes.Firefox] = await Promise.all([run(page), inFirefox({}, run)]);
    await page.close();
  });

  describe.each(['Chromium', 'Firefox'])('in %s', (browser) => {
    test('every format comes out upright and in true colour', () => {
      expectThePicture(
        outcomes[browser].named,
        Object.keys(ways).filter((name) => name !== 'p3.jpg'),
      );
    });

    test('a strip, a single pixel and 200 megapixels are photos', () => {
      const { named } = outcomes[browser];
      for (const [name, [width, height]] of Object.entries(SHAPES))
        expect(named[name]).toMatchObject({ width, height });
      for (const name of ['strip.jpg', 'huge.jpg'])
        expect(membershipGap(named[name].description, named['reference.png'].description)).toBeLessThan(0.03);
    });

    test('each faulty file is skipped with its cause, and nothing else is', () => {
      const causes = Object.entries(faults).map(([name, [, cause]]) => [name, expect.stringMatching(cause)]);
      expect(outcomes[browser].skipped).toEqual({
        ...Object.fromEntries(causes),
        'heavy.jpg': 'The file is over the limit of 512 MiB.',
      });
    });

    test('clutter is counted in one line, and is no photo', () => {
      const { text, photos } = outcomes[browser];
      expect(text).toContain(`Added ${photos.length} photos. Merged 2 files`);
      expect(text).toContain(
        'Not read: 2 videos of a kind such as WMV, FLV or MPEG-2. Not photos: 7 other files.',
      );
      expect(text).toContain('Left out: 1 file (1 among other programs’ previews).');
      const names = [
        ...Object.keys(ways),
        ...Object.keys(SHAPES),
        ...ODD_NAMES,
        'grey.jpg',
        'shot.jpg',
        'undated.jpg',
      ];
      expect(photos.map(({ name }) => name.replace('copy', 'p3')).sort()).toEqual(names.sort());
    });

    test('a ZIP is read like a folder, with the date of its sidecar', () => {
      expect(outcomes[browser].named['undated.jpg']).toMatchObject({
        taken: TAKEN,
        locations: [{ path: 'takeout.zip/Takeout/Google Photos/2024/undated.jpg' }],
      });
    });

    test('copies, and RAW with JPEG, are one photo that knows each place', () => {
      const { photos, again } = outcomes[browser];
      const places = again.map(({ locations }) => locations.map(({ path }) => path.split('/').at(-1)).sort());
      expect(again).toHaveLength(photos.length);
      expect(places.filter(({ length }) => length > 1).sort()).toEqual([
        ['again.jpg', 'copy.jpg', 'p3.jpg'],
        ['shot.CR2', 'shot.jpg'],
      ]);
    });
  });

  test('both browsers file the same photos in the same order', () => {
    expectAgreement(outcomes.Chromium.photos, outcomes.Firefox.photos);
  });
});

test("with Firefox's fingerprinting protection, a file is right or its refusal names the cause", async () => {
  const { named, skipped } = await inFirefox({ 'privacy.resistFingerprinting': true }, (page) =>
    outcomeOf(page, wayPaths),
  );
  const cause = expect.stringContaining('fingerprinting protection');
  expect(skipped).toEqual({ 'p3.webp': cause, 'sideways.webp': cause });
  expectThePicture(
    named,
    Object.keys(ways).filter((name) => !skipped[name]),
  );
});

test('an import goes on in a background tab', async () => {
  const paths = await writeScenes(join(folder.path, 'background'), 300);
  // Timers are slowed as after minutes in the background, so an import that waited on them would not end.
  await inFirefox({ 'dom.min_background_timeout_value': 600_000 }, async (page, firefox) => {
    await (await firefox.newPage()).bringToFront();
    await expect.poll(() => page.evaluate('document.visibilityState')).toBe('hidden');
    await addPhotos(page, paths);
    expect(await storedPhotos(page)).toHaveLength(paths.length);
    expect(await page.evaluate('document.visibilityState')).toBe('hidden');
  });
});

test('names are shown as typed, on tiles and under "Skipped"', async () => {
  const page = await newPage();
  for (const [index, name] of ODD_NAMES.entries()) {
    write(`names/${name}`, await sceneJpeg(index));
    write(`names/empty/${name}`, '');
  }
  await timeImport(page, () => drop(page, [join(folder.path, 'names')]));
  const photos = page.getByRole('region', { name: 'Photos' });
  await expect.poll(async () => (await tileNames(photos)).sort()).toEqual(ODD_NAMES.toSorted());
  expect(Object.keys(await skippedFiles(page)).sort()).toEqual(
    ODD_NAMES.map((name) => `names/empty/${name}`).sort(),
  );
  expect(await page.evaluate('window.broken')).toBeUndefined();
  expect(await accessibilityViolations(page)).toEqual([]);
  await page.close();
});

test('two photos with one name, size and date are two photos', async () => {
  const page = await newPage();
  for (const shift of [1, 2]) {
    const path = write(`${shift}/DCIM/IMG_1.jpg`, Buffer.concat([await sceneJpeg(shift)], 9999));
    utimesSync(path, 1e9, 1e9);
    await timeImport(page, () => drop(page, [join(path, '..')]));
  }
  expect((await storedPhotos(page)).map(({ name }) => name)).toEqual(['IMG_1.jpg', 'IMG_1.jpg']);
  await page.close();
});

test('a pasted picture is imported', async () => {
  const page = await newPage();
  const bytes = [...(await sceneJpeg(0))];
  const paste = () =>
    page.evaluate(`{
      const clipboardData = new DataTransfer();
      clipboardData.items.add(new File([Uint8Array.of(${bytes})], 'image.jpg'));
      !dispatchEvent(new ClipboardEvent('paste', { clipboardData, cancelable: true }));
    }`);
  await expect.poll(paste).toBe(true);
  await page.getByRole('img', { name: 'image.jpg' }).waitFor();
  expect(await storedPhotos(page)).toMatchObject([{ width: 240, height: 180 }]);
  await page.close();
});

describe('while an import runs', async () => {
  const COUNT = 60;
  const paths = await writeScenes(join(folder.path, 'long'), COUNT);
  for (const [index, path] of paths.entries()) utimesSync(path, 1e9, 1e9 + index);

  /** Holds back every request to a worker after the first ten, until `release()`. Notes wake locks. */
  async function heldImport(path) {
    const page = await newPage();
    await page.evaluate(`{
      const { promise, resolve } = Promise.withResolvers();
      const { postMessage } = Worker.prototype;
      let reads = 0;
      Object.assign(window, { release: resolve, awake: false });
      Worker.prototype.postMessage = function (...message) {
        const send = () => postMessage.apply(this, message);
        message[0].path?.[0] === 'read' && ++reads > 10 ? promise.then(send) : send();
      };
      navigator.wakeLock.request = async () => (awake = true) && { release: () => { awake = false; } };
    }`);
    await drop(page, [path]);
    await page.getByText(`10 of ${COUNT}`).waitFor();
    return page;
  }

  test('the newest photos show, the screen stays awake, and "Cancel" keeps them', async () => {
    const page = await heldImport(join(folder.path, 'long'));
    await page.getByRole('region', { name: 'Photos' }).getByRole('img').first().waitFor();
    expect(await page.getByRole('progressbar', { name: 'Adding photos' }).getAttribute('value')).toBe('10');
    expect(await page.evaluate('awake')).toBe(true);
    await page.getByRole('button', { name: 'Cancel' }).click();
    await waitForPhotos(page, 10);
    const names = (await storedPhotos(page)).map(({ name }) => join(folder.path, 'long', name));
    expect(names).toEqual(paths.toReversed().slice(0, 10));
    expect(await page.evaluate('awake')).toBe(false);
    expect(await importText(page)).toMatch(/cancelled and is incomplete.*Added 10 photos/);
    await page.close();
  });

  test('a file that vanishes is skipped with the cause', async () => {
    const [gone] = await writeScenes(join(folder.path, 'shrinking'), COUNT);
    utimesSync(gone, 1e9, 1e9);
    const page = await heldImport(join(folder.path, 'shrinking'));
    rmSync(gone);
    await page.evaluate('release()');
    await waitForPhotos(page, COUNT - 1);
    expect(Object.values(await skippedFiles(page))).toEqual([
      'It was moved or deleted before it could be read.',
    ]);
    await page.close();
  });

  test("keys do not depend on the workers' timing or number", async () => {
    const keysWith = async (cores) => {
      const page = await chromium.newPage();
      await page.addInitScript(
        `Object.defineProperty(navigator, 'hardwareConcurrency', { value: ${cores} })`,
      );
      await addPhotos(await openApp(page, site.url), cores > 1 ? paths.toReversed() : paths);
      const keys = (await storedPhotos(page)).map(({ id, key }) => `${id} ${key}`);
      await page.close();
      return keys;
    };
    const alone = await keysWith(1);
    expect(alone).toHaveLength(COUNT);
    expect(await keysWith(5)).toEqual(alone);
  });
});

test.skipIf(!hasShared)('real files of every format are read alike by both browsers', async () => {
  const paths = [...filesUnder(shared('formats')), ...filesUnder(shared('camera'))];
  const page = await newPage();
  const [own, firefox] = await Promise.all([
    outcomeOf(page, paths),
    inFirefox({}, (it) => outcomeOf(it, paths)),
  ]);
  // Not every browser has JPEG XL. The AVIF file repeats its `ipma` box, which only Chromium forgives.
  const dependsOnBrowser = /\.jxl$|^plum-blossom/;
  for (const { skipped } of [own, firefox]) {
    const { 'testimgari.jpg': arithmetic, 'ultrahdr.jpg': truncated, ...others } = skipped;
    expect(truncated).toContain('cut off');
    expect(arithmetic).toContain('arithmetic');
    for (const [name, cause] of Object.entries(others)) {
      expect.soft(name).toMatch(dependsOnBrowser);
      expect.soft(cause).toContain(name.endsWith('.jxl') ? 'JPEG XL' : 'breaks the rules');
    }
  }
  const common = ({ photos }) => photos.filter(({ name }) => !dependsOnBrowser.test(name));
  expectAgreement(common(own), common(firefox));
  const { named } = own;
  for (const name of Object.keys(named).filter((name) =>
    /^(Landscape_|flowers_|kimono\.rotate)/.test(name),
  )) {
    const first = named[{ L: 'Landscape_1.jpg', f: 'flowers_srgb.jpg', k: 'kimono.avif' }[name[0]]];
    expect.soft(membershipGap(named[name].description, first.description, 172), name).toBeLessThan(0.03);
  }
  await page.close();
});
