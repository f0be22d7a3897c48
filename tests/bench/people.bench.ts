// People, as shipped: how well faces are grouped, whether false ones form groups, and what it all costs.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { markdownTable } from '../../scripts/markdown-table.ts';
import { projectRoot } from '../../scripts/toolchain/run.ts';
import { requireProgram } from '../../scripts/toolchain/system-packages.ts';
import { squareRound } from '../../web/catalogue/people.ts';
import { cacheHome } from '../../web/cli/cache.ts';
import { fitForRuntime } from '../../web/media/faces/onnx.ts';
import { faceModels } from '../support/face-models.ts';
import { faceRecord, madeLooks, sighting } from '../support/faces.ts';
import { seeded } from '../support/random.ts';
import { hasShared, shared } from '../support/shared.ts';
import { core, grouped, pairwise } from './people/grouped.ts';
import { finder, framed, networks, recordsOf } from './people/records.ts';

const MANY_FACES = 100_000;
const TIMED_PHOTOS = 15;
/** `kFirstSpecks` of core/people/finding.cpp. */
const GLANCES = 7;
const SHEET = { side: 96, across: 12, rows: 24 };

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const recordsIn = (photos) => photos.map(({ record }) => record);

function accuracy(portraits, inFrames, others) {
  const all = recordsIn([...portraits, ...others]);
  const shuffled = (seed) => grouped(all, seeded(seed).shuffled([...all.keys()]), 50);
  const rows = [
    ['as they are', portraits, grouped(recordsIn(portraits))],
    ['80 px wide in 12 megapixels', inFrames, grouped(recordsIn(inFrames))],
    ['among the 10,000 other photos', portraits, grouped(all)],
    ...[1, 2, 3].map((seed) => [`the same, in random order ${seed}`, portraits, shuffled(seed)]),
  ].map(([name, photos, persons]) => {
    const { precision, recall, missed } = pairwise(photos, persons);
    return [name, precision.toFixed(3), recall.toFixed(3), String(missed)];
  });
  console.log(markdownTable([['709 portraits', 'precision', 'recall', 'not found'], ...rows]));
}

/** A row for each group that the view offers, to be looked at. */
async function drawOffered(photos) {
  const persons = grouped(recordsIn(photos));
  const offered = persons
    .filter(({ isOffered }) => isOffered)
    .sort((a, b) => b.faces.length - a.faces.length);
  const { side, across, rows } = SHEET;
  const tiles = [];
  for (const [row, { faces }] of offered.slice(0, 2 * rows).entries()) {
    for (const [column, { photo, box }] of faces.slice(0, across / 2).entries()) {
      const { width, height } = await sharp(photos[photo].path).metadata();
      const square = squareRound(box, width / height);
      const [left, top, size] = [
        square.left * width,
        square.top * height,
        (square.right - square.left) * width,
      ].map(Math.floor);
      const input = await sharp(photos[photo].path)
        .extract({ left, top, width: size, height: size })
        .resize(side)
        .toBuffer();
      tiles.push({ input, left: (column + (row % 2) * (across / 2 + 0.5)) * side, top: (row >> 1) * side });
    }
  }
  const path = join(projectRoot, 'build/offered-people.jpg');
  const height = side * Math.max(1, Math.min(rows, Math.ceil(offered.length / 2)));
  await sharp({ create: { width: (across + 0.5) * side, height, channels: 3, background: 'white' } })
    .composite(tiles)
    .toFile(path);
  const count = persons.reduce((sum, { faces }) => sum + faces.length, 0);
  console.log(
    `\n${photos.length} other photos have ${count} faces, in which ${offered.length} persons are offered: see ${path}`,
  );
}

/** A third are of 40 relatives, a third of 3,000 acquaintances and a third of strangers. One in five is poor. */
function scale() {
  const random = seeded(1);
  const known = [40, 3000].map((count) => Array.from({ length: count }, () => madeLooks(random)));
  const next = (at) => {
    const looks = at % 3 === 2 ? madeLooks(random) : random.oneOf(known[at % 3]);
    return faceRecord([
      { vector: sighting(looks, random, 0.5 + 0.3 * random.fraction()), pixels: at % 5 ? 100 : 24 },
    ]);
  };
  const persons = new core.Persons();
  const msToPlace = (from, to) => {
    for (let at = from; at < to; at++) persons.set(at, next(at), new Uint8Array());
    const start = performance.now();
    persons.work(to);
    return performance.now() - start;
  };
  const all = msToPlace(0, MANY_FACES);
  const one = median(Array.from({ length: 101 }, (_, at) => msToPlace(MANY_FACES + at, MANY_FACES + at + 1)));
  const start = performance.now();
  persons.name(
    Uint32Array.from({ length: MANY_FACES }, (_, at) => at),
    new Float32Array(),
    0,
  );
  const [naming, megabytes] = [performance.now() - start, core.heapSize() / 1e6].map(Math.round);
  console.log(
    `\n100,000 made-up faces group in ${(all / 1000).toFixed(1)} s and ${megabytes} MB. One more joins in ${one.toFixed(1)} ms, and naming them all takes ${naming} ms.`,
  );
}

async function nativeMs() {
  const folder = join(cacheHome(), 'bench/onnxruntime-native');
  mkdirSync(folder, { recursive: true });
  if (!existsSync(join(folder, 'onnxruntime')))
    execFileSync(requireProgram('pip'), ['install', '-q', '--target', folder, 'onnxruntime']);
  for (const [name, path] of Object.entries(await faceModels()))
    writeFileSync(join(folder, `${name}.onnx`), fitForRuntime(readFileSync(path)));
  const search = new core.Search({ width: 4000, height: 3000 });
  const sizes = [
    ...search.overviews().map(core.padded),
    { width: core.glanceSide, height: GLANCES * core.glanceSide },
    { width: core.closeUpSide, height: core.closeUpSide },
  ];
  const script = join(import.meta.dirname, 'people/native.py');
  const env = { ...process.env, PYTHONPATH: folder };
  return Number(execFileSync('python3', [script, folder, JSON.stringify(sizes)], { env, encoding: 'utf8' }));
}

async function timed(file) {
  finder.decodingMs = networks.ms = 0;
  const start = performance.now();
  await finder.find(file, {});
  const decoding = finder.decodingMs;
  return { decoding, networks: networks.ms, rest: performance.now() - start - decoding };
}

async function speed(inFrames) {
  const alone = [...inFrames.entries()].filter(([, { record }]) => core.boxesIn(record).length === 1);
  const times = [];
  for (const [at, { path }] of alone.slice(0, TIMED_PHOTOS)) {
    const file = new Blob([await (await framed(path, at)).make()]);
    const tries = [await timed(file), await timed(file), await timed(file)];
    times.push(tries.sort((a, b) => a.rest - b.rest)[0]);
  }
  const of = (part) => median(times.map((it) => it[part])).toFixed(0);
  console.log(
    `\nA photo of 12 megapixels with one small face takes ${of('rest')} ms beyond ${of('decoding')} of decoding.`,
  );
  console.log(
    `Of those the networks take ${of('networks')} ms, and in onnxruntime native ${(await nativeMs()).toFixed(0)}.`,
  );
}

if (hasShared && existsSync(shared('faces'))) {
  const [portraits, inFrames] = [await recordsOf('faces'), await recordsOf('faces', { isFramed: true })];
  const others = await recordsOf('photos');
  accuracy(portraits, inFrames, others);
  await drawOffered(others);
  await speed(inFrames);
} else console.log('Without the shared photos, only the scale is measured.');
scale();
