import { seeded } from '../../support/random.ts';

export const CLICKS = 5;

export const targetsOf = ({ photos }, count, seed = 1) =>
  seeded(seed)
    .shuffled(photos.map(({ id }) => id).sort())
    .slice(0, count);

/**
 * For each target, the clicks after which it is on screen; Infinity past five. Given the world, a target
 * and its random draws, a seeker gives a function that chooses among tiles.
 */
export async function seek(world, firstScreenFor, seeker, targets) {
  const clicksFor = async (target) => {
    const choose = seeker(world, target, seeded(Number.parseInt(target.slice(-8), 16)));
    let screen = await firstScreenFor(target);
    for (let clicks = 0; ; clicks++) {
      if (screen.tiles.some(({ id }) => id === target)) return clicks;
      const offered = screen.clickable ?? screen.tiles;
      if (clicks === CLICKS || offered.length === 0) return Number.POSITIVE_INFINITY;
      screen = await screen.click(choose(offered));
    }
  };
  const counts = [];
  for (const target of targets) counts.push(await clicksFor(target));
  return counts;
}

export const shareFound = (clicks, within = CLICKS) =>
  clicks.filter((count) => count <= within).length / clicks.length;

export const percent = (share) => `${(100 * share).toFixed(1)}%`;
