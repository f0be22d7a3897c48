// Descriptions of the shared photos, made once and kept under build/.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import sharp from 'sharp';
import { describeFolder } from '../../scripts/describe-folder.ts';
import { wasmOptions } from '../../scripts/load-wasm.ts';
import { projectRoot } from '../../scripts/toolchain/run.ts';
import { seeded } from './random.ts';
import { shared } from './shared.ts';

const SAMPLE_SIDE = 64;
/** A crop's side, as a share of the photo's. */
const CROP = { least: 0.4, most: 0.9 };
/** A tint multiplies each channel by 1, give or take this. */
const TINT = 0.15;

/** Made again whenever the code that describes photos changes. */
export async function cached(name, make) {
  const folder = join(projectRoot, 'build/described');
  const path = join(folder, name);
  const version = createHash('sha256')
    .update(wasmOptions('imaging').wasmBinary)
    .update(readFileSync(import.meta.filename))
    .digest('hex');
  const kept = existsSync(path) && deserialize(readFileSync(path));
  if (kept?.version === version) return kept.value;
  const value = await make();
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${path}.${process.pid}`, serialize({ version, value }));
  renameSync(`${path}.${process.pid}`, path);
  return value;
}

/** `{ photos, descriptions }` in the order of their paths, which lead to the files through `shared(path)`. */
export const sharedPhotos = () => cached('photos', () => describeFolder(shared('photos')));

/** The same in another order, or a part of them. */
export function picked({ photos, descriptions }, indices) {
  const size = descriptions.length / photos.length;
  const records = indices.map((index) => descriptions.subarray(index * size, (index + 1) * size));
  return {
    photos: indices.map((index) => photos[index]),
    descriptions: new Uint8Array(Buffer.concat(records)),
  };
}

export const shuffled = (collection, seed = 1) =>
  picked(collection, seeded(seed).shuffled([...collection.photos.keys()]));

export function cropSample({ data, info }, random) {
  const side = CROP.least + random.fraction() * (CROP.most - CROP.least);
  const positions = (length) => {
    const start = random.fraction() * (1 - side);
    return Array.from({ length: SAMPLE_SIDE }, (_, i) =>
      Math.floor((start + (side * i) / SAMPLE_SIDE) * length),
    );
  };
  const columns = random.below(2) ? positions(info.width) : positions(info.width).reverse();
  const pixels = new Uint32Array(new Uint8Array(data).buffer);
  const sample = new Uint32Array(SAMPLE_SIDE ** 2);
  let at = 0;
  for (const y of positions(info.height)) for (const x of columns) sample[at++] = pixels[y * info.width + x];
  const gains = [0, 1, 2].map(() => 1 + TINT * (2 * random.fraction() - 1));
  const channels = new Uint8ClampedArray(sample.buffer);
  for (let at = 0; at < channels.length; at += 4) for (let i = 0; i < 3; i++) channels[at + i] *= gains[i];
  return new Uint8Array(sample.buffer);
}

/** Ten times as many: the shared photos, shuffled, then nine tinted crops of each, half of them mirrored. */
export const tenfoldPhotos = () =>
  cached('tenfold', async () => {
    const imaging = await (await import('#wasm/imaging')).default(wasmOptions('imaging'));
    const originals = shuffled(await sharedPhotos());
    const random = seeded(2);
    const photos = [];
    const records = [];
    for (const photo of originals.photos) {
      const picture = await sharp(shared(photo.locations[0].path))
        .toColourspace('srgb')
        .ensureAlpha()
        .raw()
        .toBuffer({ resolveWithObject: true });
      for (let crop = 1; crop < 10; crop++) {
        records.push(imaging.describeSample(cropSample(picture, random), photo.width, photo.height));
        photos.push({ ...photo, id: `0000000${crop}${photo.id.slice(8)}` });
      }
    }
    const crops = shuffled({ photos, descriptions: Buffer.concat(records) });
    return {
      photos: [...originals.photos, ...crops.photos],
      descriptions: new Uint8Array(Buffer.concat([originals.descriptions, crops.descriptions])),
    };
  });
