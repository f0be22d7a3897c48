import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import sharp from 'sharp';
import { seeded } from './random.ts';

export const colours = {
  blue: '#3a86e0',
  green: '#4cc23a',
  red: '#e03030',
  yellow: '#eedd33',
  black: '#0c0c0c',
  white: '#fafafa',
};

/** A picture of a sky, a ground and a subject between them, as a sharp pipeline. */
export function scene({
  top = 'blue',
  bottom = 'green',
  centre = 'red',
  width = 240,
  height = 180,
  shift = 0,
} = {}) {
  return sharp(
    Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}"
      viewBox="0 0 100 100" preserveAspectRatio="none">
      <rect width="100" height="50" fill="${colours[top]}"/>
      <rect y="50" width="100" height="50" fill="${colours[bottom]}"/>
      <circle cx="${50 + shift}" cy="50" r="28" fill="${colours[centre]}"/></svg>`),
  );
}

/** Blotches of colour that look like no other picture, so that none is stacked. */
export const noise = (random) =>
  sharp(Buffer.from(Array.from({ length: 8 * 6 * 3 }, () => random.below(256))), {
    raw: { width: 8, height: 6, channels: 3 },
  }).resize(240, 180);

/** Different scenes, each with a name that tells its colours: "007-blue-green-red.jpg". */
export function sceneList(count, seed = 1) {
  const random = seeded(seed);
  return Array.from({ length: count }, (_, index) => {
    const [top, bottom, centre] = [0, 1, 2].map(() => random.oneOf(Object.keys(colours)));
    const name = `${String(index).padStart(3, '0')}-${top}-${bottom}-${centre}.jpg`;
    const [width, height] = index % 5 === 4 ? [180, 240 + (index % 7)] : [240 + (index % 7), 180];
    return { name, top, bottom, centre, width, height, shift: random.fraction() * 12 - 6 };
  });
}

/** A scratch folder, and the way to remove it. */
export function scratch() {
  const path = mkdtempSync(join(tmpdir(), 'huetrail-'));
  return { path, remove: () => rmSync(path, { recursive: true, force: true, maxRetries: 5 }) };
}

export function writeFile(path, bytes) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, bytes);
  return path;
}

/** Writes `count` JPEGs, no two with the same bytes, where `pathOf` says. Returns their paths. */
export function writeScenes(folder, count, { seed = 1, pathOf = ({ name }, _index) => name } = {}) {
  return Promise.all(
    sceneList(count, seed).map(async (item, index) => {
      const unique = { IFD0: { ImageDescription: `${seed}/${index}` } };
      return writeFile(
        join(folder, pathOf(item, index)),
        await scene(item).withExif(unique).jpeg().toBuffer(),
      );
    }),
  );
}
