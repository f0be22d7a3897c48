// `huetrail publish` beside thumbsup, on camera JPEGs, each with every core and from nothing.
import { execFileSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import sharp from 'sharp';
import { markdownTable } from '../../scripts/markdown-table.ts';
import { findProgram } from '../../scripts/toolchain/run.ts';
import { cacheHome } from '../../web/cli/cache.ts';
import { builtCommand } from '../support/command.ts';
import { scratch } from '../support/scenes.ts';
import { filesUnder, hasShared } from '../support/shared.ts';
import { cameraJpegs, writeCameraCopies } from './camera-copies.ts';

const PEER = 'thumbsup@2.18.0';
const COPIES = 3;
const ROUNDS = Number(process.argv[2] ?? 3);
/** thumbsup sizes by height. Its other settings are those of Huetrail's pictures and thumbnails. */
const PEER_HEIGHT = 1200;
const PEER_OPTIONS = ['--large-size', PEER_HEIGHT, '--small-size', 288, '--photo-quality', 86].map(String);

if (!hasShared || !findProgram('gm') || !findProgram('exiftool')) {
  console.log('Skipped: this needs ../shared/camera, and for thumbsup GraphicsMagick and ExifTool.');
  process.exit();
}

const peerHome = join(cacheHome(), 'thumbsup');
const peer = join(peerHome, 'node_modules/.bin/thumbsup');
if (!existsSync(peer)) execFileSync('npm', ['install', '--prefix', peerHome, PEER], { stdio: 'inherit' });

const folder = scratch();
const at = (...path) => join(folder.path, ...path);
writeCameraCopies(at('photos'), COPIES);

function seconds(args) {
  const start = performance.now();
  const env = { ...process.env, XDG_CACHE_HOME: at('cache') };
  execFileSync(process.execPath, args, { env, stdio: 'pipe' });
  return (performance.now() - start) / 1000;
}

const sizesOf = (paths) => Promise.all(paths.map(async (path) => (await sharp(path).metadata()).autoOrient));
const megapixels = (sizes) => sizes.reduce((sum, { width, height }) => sum + width * height, 0) / 1e6;
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** The least longer side at which Huetrail's pictures have as many pixels in all as thumbsup's. */
async function equalSide() {
  const sizes = await sizesOf(cameraJpegs());
  const pixelsAt = (scaleOf) =>
    sizes.reduce((sum, size) => sum + size.width * size.height * Math.min(1, scaleOf(size)) ** 2, 0);
  const wanted = pixelsAt(({ height }) => PEER_HEIGHT / height);
  let side = PEER_HEIGHT;
  while (pixelsAt(({ width, height }) => side / Math.max(width, height)) < wanted) side++;
  return side;
}

try {
  const side = await equalSide();
  const tools = [
    {
      name: PEER.replace('@', ' '),
      args: [peer, '--input', at('photos'), '--output', at('out'), ...PEER_OPTIONS],
      isPicture: (path) => path.includes('/media/large/'),
    },
    {
      name: `huetrail publish --size ${side}`,
      args: [builtCommand, 'publish', at('photos'), '--out', at('out'), '--size', String(side)],
      isPicture: (path) => /\/[\da-f]{8}\.jpg$/.test(path),
    },
  ].map((tool) => ({ ...tool, first: [], again: [], pictures: [] }));
  for (let round = 0; round < ROUNDS; round++) {
    for (const tool of tools) {
      for (const name of ['out', 'cache']) rmSync(at(name), { recursive: true, force: true });
      tool.first.push(seconds(tool.args));
      tool.again.push(seconds(tool.args));
      tool.pictures = await sizesOf(filesUnder(at('out')).filter(tool.isPicture));
    }
  }
  const rows = tools.map(({ name, first, again, pictures }) => [
    name,
    String(pictures.length),
    megapixels(pictures).toFixed(0),
    median(first).toFixed(1),
    median(again).toFixed(1),
    (median(tools[0].first) / median(first)).toFixed(2),
  ]);
  console.log(`${availableParallelism()} cores, median of ${ROUNDS} rounds\n`);
  console.log(
    markdownTable([
      ['', 'pictures', 'megapixels', 'first run, s', 'second run, s', 'times as fast'],
      ...rows,
    ]),
  );
} finally {
  folder.remove();
}
