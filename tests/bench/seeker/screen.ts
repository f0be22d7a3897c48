// Which tiles of a page fit a 1440x900 window. A browser test holds this to what the app really shows.
import { GAP, justify, stripTileWidth } from '../../../web/ui/grid/layout.ts';

export const GRID = { width: 1418, height: 582 };
export const STRIPS = { narrower: 1332, broader: 620, nearby: 640 };
const CARD = { leastWidth: 96, gap: 12, sampleGap: 2 };
export const MOST_TILES = 90;

/** A tile counts as on screen when its middle is. */
function fitting(tiles, left, width, gap) {
  let edge = left;
  return tiles.filter(({ aspect }) => {
    edge += stripTileWidth(aspect) + gap;
    return edge - gap - stripTileWidth(aspect) / 2 <= width;
  });
}

function samplesOf(neighbours, width) {
  let left = 0;
  return neighbours.flatMap((neighbour) => {
    const tiles = fitting(neighbour.samples, left, width, CARD.sampleGap);
    const cardWidth = neighbour.samples.reduce(
      (sum, { aspect }) => sum + stripTileWidth(aspect) + CARD.sampleGap,
      -CARD.sampleGap,
    );
    left += Math.max(CARD.leastWidth, cardWidth) + CARD.gap;
    return tiles.map(({ id }) => ({ id, neighbour }));
  });
}

/** As `{ id }`, with the `neighbour` for a sample. */
export function onScreen({ photos, nearby, broader, narrower }) {
  const rows = justify(
    photos.map(({ aspect }) => aspect),
    GRID.width,
    GRID.height,
  );
  const end = rows.findLast(({ top, height }) => top + height / 2 <= GRID.height)?.end ?? 0;
  return [
    ...photos.slice(0, end),
    ...fitting(nearby, 0, STRIPS.nearby, GAP),
    ...samplesOf(broader, STRIPS.broader),
    ...samplesOf(narrower, STRIPS.narrower),
  ];
}
