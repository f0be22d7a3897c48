// The faces of the shared photos, worked out once and kept.
import { readFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { crc32 } from 'node:zlib';
import sharp from 'sharp';
import { FACES } from '../../../web/catalogue/people.ts';
import { Cache } from '../../../web/cli/cache.ts';
import { showProgress } from '../../../web/cli/progress.ts';
import { faceFinder, faceNetworks } from '../../support/face-models.ts';
import { seeded } from '../../support/random.ts';
import { filesUnder, shared } from '../../support/shared.ts';

const FRAME = { width: 4000, height: 3000 };
/** The photos are of 250 px, with a face of about 95. */
const SIDE_FOR_80_PX = 210;

export const networks = { ms: 0 };
const timed = (network) => async (planes, size) => {
  const start = performance.now();
  return network(planes, size).finally(() => (networks.ms += performance.now() - start));
};
const { detect, describe } = await faceNetworks();
export const finder = await faceFinder({ detect: timed(detect), describe: timed(describe) });

const jpegsUnder = (folder) => filesUnder(shared(folder)).filter((path) => path.endsWith('.jpg'));

const PORTRAITS_PER_SCENE = 60;
let latest = { path: '', pixels: undefined };

function sceneFor(number) {
  const path = jpegsUnder('camera').at(Math.floor(number / PORTRAITS_PER_SCENE));
  if (path !== latest.path) latest = { path, pixels: sharp(path).resize(FRAME).raw().toBuffer() };
  return latest.pixels;
}

/** The portrait somewhere on a camera's photo, and where its middle then is. */
export async function framed(path, number) {
  const random = seeded(crc32(path.slice(shared().length)));
  const [left, top] = [FRAME.width, FRAME.height].map((side) => random.below(side - SIDE_FOR_80_PX));
  const make = async () =>
    sharp(await sceneFor(number), { raw: { ...FRAME, channels: 3 } })
      .composite([{ input: await sharp(path).resize(SIDE_FOR_80_PX).png().toBuffer(), left, top }])
      .removeAlpha()
      .jpeg({ quality: 90, optimiseCoding: false })
      .toBuffer();
  return {
    make,
    middle: [(left + SIDE_FOR_80_PX / 2) / FRAME.width, (top + SIDE_FOR_80_PX / 2) / FRAME.height],
  };
}

/** Each photo under a shared folder, with its record of faces. */
export async function recordsOf(folder, { isFramed = false } = {}) {
  const paths = jpegsUnder(folder);
  const cache = new Cache(isFramed ? 'benchmark frames' : 'benchmark faces', FACES.name);
  const photos = [];
  for (const [at, path] of paths.entries()) {
    const { make, middle } = isFramed
      ? await framed(path, at)
      : { make: () => readFileSync(path), middle: [0.5, 0.5] };
    const find = async () => (await finder.find(new Blob([await make()]), {})).faces;
    const record = await cache.remember(`${isFramed} ${path.slice(shared().length)}`, find);
    photos.push({ path, person: basename(dirname(path)), middle, record });
    showProgress(`Finding the faces of ${folder}`, at + 1, paths.length);
  }
  return photos;
}
