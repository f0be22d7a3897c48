// The whole import in real browsers beside vipsthumbnail. Parts can be named: `tsx import.bench.ts camera`.
import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { basename, join } from 'node:path';
import { promisify } from 'node:util';
import { wasmOptions } from '../../scripts/load-wasm.ts';
import { markdownTable } from '../../scripts/markdown-table.ts';
import { locate } from '../../scripts/toolchain/system-packages.ts';
import { readTags } from '../../web/media/facts/tags.ts';
import { readXmp } from '../../web/media/facts/xmp.ts';
import { imaging, loadImaging } from '../../web/media/imaging.ts';
import { drop, serve } from '../support/browser.ts';
import { addPhotos, storedPhotos, timeImport } from '../support/importing.ts';
import { scratch, writeFile } from '../support/scenes.ts';
import { filesUnder, hasShared, shared } from '../support/shared.ts';
import { inNewBrowser, memoryOf } from './chromium.ts';

if (!hasShared) {
  console.log('Skipped: this needs ../shared/camera, ../shared/formats and ../shared/photos.');
  process.exit();
}

const cores = availableParallelism();
const folder = scratch();
const site = await serve();
const camera = filesUnder(shared('camera'));
const table = (...rows) => console.log(`${markdownTable(rows)}\n`);
const ms = (value) => value.toFixed(value < 100 ? 1 : 0);

/** So many files with different bytes: the originals in turn, each with an empty numbered box appended. */
function copies(name, originals, count, edit = (bytes) => bytes) {
  const contents = originals.map((path) => edit(readFileSync(path)));
  return Array.from({ length: count }, (_, index) => {
    const turn = index % originals.length;
    const ending = Buffer.from(`\0\0\0\x10free${String(index).padStart(8)}`);
    const path = join(folder.path, name, `${index}-${basename(originals[turn])}`);
    return writeFile(path, Buffer.concat([contents[turn], ending]));
  });
}

/** Milliseconds a file, with one single-threaded process on each core, which is its fastest use. */
async function vips(files, side = 384) {
  const output = join(folder.path, 'vips');
  mkdirSync(output, { recursive: true });
  const start = performance.now();
  await Promise.all(
    Array.from({ length: cores }, (_, core) => {
      const share = files.slice((core * files.length) / cores, ((core + 1) * files.length) / cores);
      const options = ['--vips-concurrency=1', '-s', `${side}`, '-o', join(output, '%s.jpg')];
      // sharp sets VIPSHOME, under which the system's libvips would not find its HEIC module.
      return promisify(execFile)(locate('vips'), [...options, ...share], { env: {} });
    }),
  );
  return (performance.now() - start) / files.length;
}

const inBrowser = (name, use) => inNewBrowser(name, site.url, use);

async function expectPhotos(page, least) {
  const { length } = await storedPhotos(page);
  if (length < least) throw new Error(`Only ${length} of ${least} photos were imported.`);
}

const perPhoto = (name, files) =>
  inBrowser(name, async (page) => {
    const took = await addPhotos(page, files);
    await expectPhotos(page, files.length);
    return took / files.length;
  });

/** The three take turns, so that a busy spell of the machine falls on all alike. */
async function besideVips(title, files, { side = 384, rounds = 1 } = {}) {
  // The disk would still be writing the copies while the first round runs.
  await promisify(execFile)('sync');
  const times = {
    [`vipsthumbnail -s ${side}`]: [],
    Chromium: [],
    Firefox: [],
  };
  const [peer] = Object.values(times);
  for (let round = 0; round < rounds; round++) {
    peer.push(await vips(files, side));
    for (const name of ['Chromium', 'Firefox']) times[name].push(await perPhoto(name, files));
  }
  const median = (values) => values.toSorted((a, b) => a - b)[rounds >> 1];
  const rows = Object.entries(times).map(([name, own]) => {
    const ratios = own.map((time, round) => peer[round] / time);
    return [
      name,
      ms(median(own)),
      median(ratios).toFixed(2),
      ratios.map((ratio) => ratio.toFixed(2)).join(' '),
    ];
  });
  table([`${files.length} ${title}, ${cores} cores`, 'ms a photo', 'times as fast', 'by round'], ...rows);
}

/** Drops a folder into Chromium, and watches the page meanwhile. */
const watchedDrop = (title, path, count) =>
  inBrowser('Chromium', async (page, browser) => {
    await page.evaluate(`window.seen = { longest: 0 };
      addEventListener('drop', () => { seen.dropped = performance.now(); }, true);
      new MutationObserver(() => {
        if (document.querySelector('.grid[aria-busy=false] .tile')) seen.first ??= performance.now() - seen.dropped;
      }).observe(document.body, { subtree: true, attributeFilter: ['aria-busy'] });
      new PerformanceObserver((tasks) => {
        for (const { duration } of tasks.getEntries()) seen.longest = Math.max(seen.longest, duration);
      }).observe({ type: 'longtask' });`);
    const session = await browser.target().createCDPSession();
    const sizes = [(await memoryOf(session)).browser];
    const watch = setInterval(async () => sizes.push((await memoryOf(session)).browser), 700);
    const took = await timeImport(page, () => drop(page, [path]));
    clearInterval(watch);
    const { first, longest } = await page.evaluate('seen');
    await expectPhotos(page, count);
    const memory = [sizes[0], Math.max(...sizes)].map(Math.round).join(' to ');
    return [title, ms(took / count), ms(first), longest ? ms(longest) : 'under 50', memory];
  });

const parts = {
  camera: () => besideVips('camera JPEGs', copies('camera', camera, 600), { rounds: 5 }),

  async heic() {
    const original = [shared('formats/heic/arrow.heic')];
    const withoutThumbnail = (bytes) => bytes.fill('none', bytes.indexOf('thmb'), bytes.indexOf('thmb') + 4);
    await besideVips('HEICs with a thumbnail', copies('heic', original, 120), { side: 320 });
    await besideVips('HEICs without', copies('full', original, 12, withoutThumbnail));
  },

  async drops() {
    const rows = [];
    for (const count of [200, 2000]) {
      copies(`drop ${count}`, camera, count);
      rows.push(await watchedDrop(`${count} camera JPEGs`, join(folder.path, `drop ${count}`), count));
      rmSync(join(folder.path, `drop ${count}`), { recursive: true });
    }
    const heading = ['ms a photo', 'first photo, ms', 'longest task, ms', 'whole browser, MB'];
    table(['A folder dropped into Chromium', ...heading], ...rows);
  },

  async small() {
    const files = filesUnder(shared('photos')).filter((path) => path.endsWith('.jpg'));
    // A few of the shared photos are copies of each other.
    const [, own, first, longest] = await watchedDrop('', shared('photos'), files.length - 50);
    const peer = await vips(files.filter((_, index) => index % 10 === 0));
    table(
      [`${files.length} small JPEGs`, 'ms a photo', 'first photo, ms', 'longest task, ms'],
      ['vipsthumbnail -s 384, on a tenth', ms(peer), '', ''],
      ['Chromium', own, first, longest],
    );
  },

  async steps() {
    await loadImaging(wasmOptions('imaging'));
    const rounds = 10;
    const totals = new Map();
    const timed = (step, work) => {
      const start = performance.now();
      const value = work();
      totals.set(step, (totals.get(step) ?? 0) + performance.now() - start);
      return value;
    };
    const contents = camera.map((path) => readFileSync(path));
    for (let round = -2; round < rounds; round++) {
      if (round === 0) totals.clear();
      for (const bytes of contents) {
        const file = new imaging.ImageFile();
        timed('copy in, find the blocks', () => {
          file.reserve(bytes.length);
          file.bytes().set(bytes);
          file.parse();
        });
        timed('read the metadata', () => {
          for (const block of file.blocks()) (block.kind === 'xmp' ? readXmp : readTags)(block.bytes);
        });
        timed('hash the picture data', () => file.pictureHash());
        timed('decode at one eighth', () => file.decodeInCore(320));
        const sample = timed('reduce to the sample', () => file.reduced(1, { width: 64, height: 64 }));
        timed('describe', () => imaging.describeSample(sample, 4000, 3000));
        const size = imaging.fitWithin(file.decodedSize(), 384);
        const pixels = timed('reduce to the thumbnail', () => file.reduced(1, size));
        timed('encode the thumbnail', () => imaging.jpegOf(pixels, size, 78));
        if (round === 0) timed('stb_image at full size', () => file.decodeInCore(1 << 16));
        file.delete();
      }
    }
    totals.set('stb_image at full size', totals.get('stb_image at full size') * rounds);
    const decoding = totals.get('decode at one eighth');
    table(
      ['One camera JPEG in WASM, one core', 'ms', 'share of decoding'],
      ...[...totals].map(([step, total]) => [
        step,
        (total / rounds / camera.length).toFixed(2),
        (total / decoding).toFixed(3),
      ]),
    );
  },
};

try {
  const chosen = process.argv.slice(2);
  for (const name of chosen.length > 0 ? chosen : Object.keys(parts)) await parts[name]();
} finally {
  site.close();
  folder.remove();
}
