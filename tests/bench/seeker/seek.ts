import { wasmOptions } from '../../../scripts/load-wasm.ts';
import { Browsing } from '../../../web/catalogue/browsing.ts';
import { Catalogue } from '../../../web/catalogue/catalogue.ts';
import { seeded } from '../../support/random.ts';
import { sharedPixels, squaredDistance } from './memories.ts';

export const CLICKS = 5;

/** The shipped core over some photos, filed in the order given. */
export async function browsingOf({ photos, descriptions }, keySettings = undefined) {
  const catalogue = await Catalogue.create(wasmOptions('catalogue'));
  const keys = catalogue.chooseKeys(descriptions, keySettings ?? catalogue.defaultKeySettings);
  catalogue.add({ photos, descriptions, keys });
  return new Browsing(catalogue);
}

/** Some of the shared photos, as the app and as a seeker see them. */
export const worldOf = async (collection, keySettings = undefined) => ({
  ...collection,
  browsing: await browsingOf(collection, keySettings),
  pixels: await sharedPixels(),
});

export const targetsOf = ({ photos }, count, seed = 1) =>
  seeded(seed)
    .shuffled(photos.map(({ id }) => id).sort())
    .slice(0, count);

const sights = new Map();

/** For each target, the clicks after which it is on screen; Infinity past five. */
export function seek({ pixels }, firstScreenFor, { see, recall, choose }, targets) {
  if (!sights.has(see)) sights.set(see, new Map());
  const seen = sights.get(see);
  const sightOf = (id) => seen.get(id) ?? seen.set(id, see(pixels.get(id))).get(id);
  return targets.map((target) => {
    const random = seeded(Number.parseInt(target.slice(-8), 16));
    const memory = recall(pixels.get(target), random);
    let screen = firstScreenFor(target);
    for (let clicks = 0; ; clicks++) {
      if (screen.tiles.some(({ id }) => id === target)) return clicks;
      const ranked = (screen.clickable ?? screen.tiles)
        .map((tile) => ({ tile, distance: squaredDistance(memory, sightOf(tile.id)) }))
        .sort((a, b) => a.distance - b.distance);
      if (clicks === CLICKS || ranked.length === 0) return Number.POSITIVE_INFINITY;
      screen = screen.click(choose(ranked, random).tile);
    }
  });
}

export const shareFound = (clicks, within = CLICKS) =>
  clicks.filter((count) => count <= within).length / clicks.length;
