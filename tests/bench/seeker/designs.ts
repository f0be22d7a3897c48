// Ways to serve pages. Each gives the first screen for a target: `{ tiles, click(tile) }`.
import { addressOf } from '../../../web/catalogue/address.ts';
import { moreLike, toNeighbour, toSample } from '../../../web/catalogue/moves.ts';
import { topPlace } from '../../../web/catalogue/place.ts';
import { miniature, squaredDistance } from './memories.ts';
import { MOST_TILES, onScreen } from './screen.ts';

const BASELINE_TILES = 88;
const TERMS = 32;
const ZONE_AREAS = [0.1275, 0.1275, 0.1275, 0.1275, 0.49];

const idsOf = (tiles) => [...new Set(tiles.map(({ id }) => id))];
export const placeAfter = (browsing, { place, steer }) =>
  steer ? { ...place, labels: browsing.steer(place) } : place;

/** The app: "More like" on a photo, or a click on a sample. */
export function steered({ browsing }) {
  const screenAt = (from) => {
    const page = browsing.page(from);
    const place = { ...from, labels: page.labels };
    const tiles = onScreen(page).slice(0, MOST_TILES);
    const moveFor = ({ id, neighbour }) =>
      neighbour ? toSample(place, neighbour, id, idsOf(tiles)) : moreLike(place, id, idsOf(tiles));
    return { page, tiles, click: (tile) => screenAt(placeAfter(browsing, moveFor(tile))) };
  };
  const first = screenAt(topPlace);
  return () => first;
}

/** The paper's page: only the neighbours not yet visited can be clicked, and nothing is learnt from it. */
export function unsteered({ browsing }) {
  const screens = new Map();
  const screenAt = (place, before) => {
    const address = addressOf(place);
    if (!screens.has(address)) screens.set(address, onScreen(browsing.page(place)).slice(0, MOST_TILES));
    const tiles = screens.get(address);
    const visited = [...before, address];
    const placeOf = ({ neighbour }) => toNeighbour(place, neighbour).place;
    const clickable = tiles.filter((tile) => tile.neighbour && !visited.includes(addressOf(placeOf(tile))));
    return { tiles, clickable, click: (tile) => screenAt(placeOf(tile), visited) };
  };
  return () => screenAt(topPlace, []);
}

/** The same ranking, with no node and no neighbours. */
export function rankingAlone({ browsing }) {
  const screenAt = (place) => {
    const tiles = browsing.page(place).photos.slice(0, BASELINE_TILES);
    return { tiles, click: ({ id }) => screenAt(moreLike(place, id, idsOf(tiles)).place) };
  };
  const first = screenAt(topPlace);
  return () => first;
}

/** The unseen photos nearest the last pick, on 4x4 CIELAB. */
export function similarToLast({ browsing, photos, pixels }) {
  const looks = new Map(photos.map(({ id }) => [id, miniature(pixels.get(id), { cells: 4 })]));
  const orders = new Map();
  const orderFrom = (picked) => {
    const distances = Float64Array.from(
      photos,
      ({ id }, index) =>
        Math.round(squaredDistance(looks.get(id), looks.get(picked))) * photos.length + index,
    );
    return Array.from(distances.sort().subarray(0, 6 * BASELINE_TILES), (key) => photos[key % photos.length]);
  };
  const screenOf = (tiles, before) => ({
    tiles,
    click({ id }) {
      const seen = new Set([...before, ...idsOf(tiles)]);
      if (!orders.has(id)) orders.set(id, orderFrom(id));
      return screenOf(
        orders
          .get(id)
          .filter((photo) => !seen.has(photo.id))
          .slice(0, BASELINE_TILES),
        seen,
      );
    },
  });
  const first = screenOf(browsing.page(topPlace).photos.slice(0, BASELINE_TILES), []);
  return () => first;
}

/** One click on the target's main colour term, always guessed right; the other clicks scroll. */
export function dominantColour({ photos, descriptions }) {
  const size = descriptions.length / photos.length;
  const dominant = new Map(
    photos.map(({ id }, index) => {
      const areas = Array.from({ length: TERMS }, (_, term) =>
        ZONE_AREAS.reduce(
          (sum, area, zone) => sum + area * descriptions[index * size + zone * TERMS + term],
          0,
        ),
      );
      return [id, areas.indexOf(Math.max(...areas))];
    }),
  );
  const scrolling = (list) => ({
    tiles: list.slice(0, BASELINE_TILES),
    click: () => scrolling(list.slice(BASELINE_TILES)),
  });
  return (target) => ({
    tiles: photos.slice(0, BASELINE_TILES),
    click: () => scrolling(photos.filter(({ id }) => dominant.get(id) === dominant.get(target))),
  });
}
