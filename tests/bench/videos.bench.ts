// Rolls of phone clips beside ffprobe and ffmpeg, and what a film of 4 GB costs. Parts can be named: `roll`, `large`.
import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import pLimit from 'p-limit';
import sharp from 'sharp';
import { markdownTable } from '../../scripts/markdown-table.ts';
import { locate, requirePackages } from '../../scripts/toolchain/system-packages.ts';
import { cacheHome } from '../../web/cli/cache.ts';
import { serve } from '../support/browser.ts';
import { ffmpeg } from '../support/clips.ts';
import { commandIn } from '../support/command.ts';
import { addPhotos, storedPhotos } from '../support/importing.ts';
import { scratch, writeFile } from '../support/scenes.ts';
import { filesUnder, hasShared, shared } from '../support/shared.ts';
import { inNewBrowser, memoryOf } from './chromium.ts';

if (!hasShared) {
  console.log('Skipped: this needs ../shared/camera.');
  process.exit();
}
requirePackages('ffmpeg', 'python');

const CLIPS = 96;
const SCENES = 6;
/** As phones record 1080p: 30 frames and a key frame a second, at their usual rates. */
const ENCODERS = {
  'H.264': 'libx264 -preset superfast -profile:v high -b:v 15M',
  HEVC: 'libx265 -preset ultrafast -tag:v hvc1 -b:v 8M -x265-params log-level=none',
};

const run = promisify(execFile);
const folder = scratch();
const site = await serve();
const table = (...rows) => console.log(`${markdownTable(rows)}\n`);

/** A pan of three seconds over a camera's photo. They take minutes to make, so they are kept. */
async function pan(codec, number) {
  const path = join(cacheHome(), 'clips', `${codec} ${number}.mp4`);
  if (existsSync(path)) return path;
  mkdirSync(join(path, '..'), { recursive: true });
  const [still, made] = [join(folder.path, 'still.png'), `${path}.unfinished`];
  await sharp(filesUnder(shared('camera'))[2 * number])
    .rotate()
    .resize(2240, 1260)
    .toFile(still);
  const picture = 'format=yuv420p,loop=-1:1,crop=1920:1080:3*n:n,noise=alls=4:allf=t';
  const options = `-f lavfi -i sine -t 3 -vf ${picture} -g 30 -c:v ${ENCODERS[codec]} -f mp4`;
  await ffmpeg(['-framerate', '30', '-i', still, ...options.split(' '), made]);
  renameSync(made, path);
  return path;
}

/** Each ends in an empty numbered box, so no two are copies. */
async function rollOf(codec) {
  const pans = [];
  for (let number = 0; number < SCENES; number++) pans.push(readFileSync(await pan(codec, number)));
  const files = Array.from({ length: CLIPS }, (_, at) => {
    const ending = Buffer.from(`\0\0\0\x10free${String(at).padStart(8)}`);
    return writeFile(join(folder.path, codec, `${at}.mp4`), Buffer.concat([pans[at % SCENES], ending]));
  });
  await run('sync');
  return files;
}

async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The first frame, with one single-threaded process on each core, which is their fastest use. */
const byFfmpeg = (files) =>
  timed(() =>
    pLimit(availableParallelism()).map(files, async (file) => {
      await run(locate('ffmpeg').replace(/ffmpeg$/, 'ffprobe'), [
        '-v',
        'error',
        '-show_format',
        '-show_streams',
        file,
      ]);
      const poster = join(folder.path, `${file.split('/').at(-1)}.jpg`);
      await ffmpeg(['-threads', '1', '-i', file, '-frames:v', '1', '-vf', 'scale=384:-2', poster]);
    }),
  );

const inBrowser = (name, use) => inNewBrowser(name, site.url, use);

async function expectPosters(page, count) {
  const { length } = (await storedPhotos(page)).filter(({ video }) => video?.posterAt !== undefined);
  if (length < count) throw new Error(`Only ${length} of ${count} clips have a poster.`);
}

async function roll() {
  for (const codec of Object.keys(ENCODERS)) {
    const files = await rollOf(codec);
    const times = { 'ffprobe and ffmpeg': await byFfmpeg(files) };
    for (const name of ['Chromium', 'Firefox'])
      times[name] = await inBrowser(name, async (page) => {
        const took = await addPhotos(page, files);
        await expectPosters(page, CLIPS);
        return took;
      });
    times['huetrail list'] = await timed(() => commandIn(folder.path)('list', codec));
    const [peer] = Object.values(times);
    table(
      [`${CLIPS} clips of 1080p in ${codec}`, 'ms a clip', 'times as fast'],
      ...Object.entries(times).map(([name, took]) => [
        name,
        (took / CLIPS).toFixed(0),
        (peer / took).toFixed(1),
      ]),
    );
    rmSync(join(folder.path, codec), { recursive: true });
  }
}

async function large() {
  const source = await pan('H.264', 0);
  const filmOf = async (name, bytes) => {
    const loops = Math.round(bytes / statSync(source).size) - 1;
    await ffmpeg(['-stream_loop', `${loops}`, '-i', source, '-c', 'copy', join(folder.path, name)]);
    return join(folder.path, name);
  };
  const films = { '40 MB': await filmOf('short.mp4', 40e6), '4.4 GB': await filmOf('long.mp4', 4.4e9) };
  const zip = join(folder.path, 'takeout.zip');
  const packing =
    'import sys, zipfile\nwith zipfile.ZipFile(sys.argv[1], "w") as z: z.write(sys.argv[2], "Takeout/a.mp4")';
  await run(locate('python'), ['-c', packing, zip, films['4.4 GB']]);
  await run('sync');
  const costOf = (path) =>
    inBrowser('Chromium', async (page, browser) => {
      const session = await browser.target().createCDPSession();
      const before = (await memoryOf(session)).browser;
      let [peak, isDone] = [before, false];
      const took = addPhotos(page, [path]).finally(() => {
        isDone = true;
      });
      for (; !isDone; await setTimeout(100)) peak = Math.max(peak, (await memoryOf(session)).browser);
      await expectPosters(page, 1);
      return { ms: await took, mb: peak - before };
    });
  const rows = [];
  for (const [title, path] of Object.entries({ ...films, '4.4 GB, stored in a ZIP': zip })) {
    const costs = [await costOf(path), await costOf(path), await costOf(path)];
    const [ms, mb] = [Math.min(...costs.map((it) => it.ms)), Math.max(...costs.map((it) => it.mb))];
    rows.push([title, ms.toFixed(0), mb.toFixed(0)]);
  }
  table(['one film, in Chromium', 'ms, best of three', 'further MB of memory'], ...rows);
}

const parts = { roll, large };
try {
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts))
    await parts[name]();
} finally {
  site.close();
  folder.remove();
}
