import { randomInt, randomLcg, randomNormal } from 'd3-random';

/** Seeded draws, so that a failure can be repeated. */
export function seeded(seed) {
  const source = randomLcg(seed);
  const normal = randomNormal.source(source)();
  const below = (limit) => randomInt.source(source)(limit)();
  return {
    fraction: source,
    below,
    normal: (deviation) => normal() * deviation,
    oneOf: (items) => items[below(items.length)],
    shuffled: (items) =>
      items
        .map((item) => ({ item, rank: source() }))
        .sort((a, b) => a.rank - b.rank)
        .map(({ item }) => item),
  };
}
