// `index` and `list` on a small folder and a large one, with their peaks of memory. Arguments set the sizes.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { markdownTable } from '../../scripts/markdown-table.ts';
import { formatNumber } from '../../web/base/wording.ts';
import { builtCommand } from '../support/command.ts';
import { seeded } from '../support/random.ts';
import { scratch, writeFile } from '../support/scenes.ts';

const SIZES = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [1000, 100_000];
const PHOTOS_PER_FOLDER = 200;
/** Decoding then costs next to nothing, and what is left is the library's own work. */
const TINY = { width: 24, height: 16, channels: 3 };
const REPORT_PEAK = `data:text/javascript,import { writeFileSync } from 'node:fs';
  process.on('exit', () => writeFileSync('peak', String(process.resourceUsage().maxRSS)));`;

async function measure(size) {
  const { path: cwd, remove } = scratch();
  const random = seeded(size);
  for (let at = 0; at < size; at++) {
    const pixels = Buffer.from({ length: TINY.width * TINY.height * 3 }).map(() => random.below(256));
    const path = join(cwd, 'photos', String(Math.floor(at / PHOTOS_PER_FOLDER)), `IMG_${at}.jpg`);
    writeFile(path, await sharp(pixels, { raw: TINY }).jpeg().toBuffer());
  }
  const run = (...args) => {
    const start = performance.now();
    const env = { ...process.env, XDG_CACHE_HOME: join(cwd, 'cache') };
    execFileSync(process.execPath, ['--import', REPORT_PEAK, builtCommand, ...args], {
      cwd,
      env,
      stdio: 'ignore',
    });
    const megabytes = Number(readFileSync(join(cwd, 'peak'), 'utf8')) * 0.001024;
    return `${((performance.now() - start) / 1000).toFixed(1)} s, ${formatNumber(Math.round(megabytes))} MB`;
  };
  try {
    const index = ['index', 'photos', '--out', 'photos.huetrail'];
    return { index: run(...index), 'index again': run(...index), 'list after that': run('list', 'photos') };
  } finally {
    remove();
  }
}

const columns = [];
for (const size of SIZES) columns.push(await measure(size));
const rows = Object.keys(columns[0]).map((name) => [name, ...columns.map((column) => column[name])]);
console.log(markdownTable([['files', ...SIZES.map(formatNumber)], ...rows]));
