// Which tiles of a page fit a 1440x900 window. A browser test holds the grid to what the app really shows,
// and `seeker-app.bench.ts` asks the app itself.
import { justify } from '../../../web/ui/grid/layout.ts';

export const GRID = { width: 1418, height: 684 };
const GUESSES_HEADING = 40;
const STRIP = { width: 1396, emptyBroader: 88, mostBroader: 0.34 };
const CARD = { width: 140, gap: 12, samples: 2, letter: 6.5, besideWords: 56 };
export const MOST_TILES = 90;

const widthOf = ({ words }) => Math.max(CARD.width, CARD.besideWords + CARD.letter * words.length);

/** A tile counts as on screen when its middle is. */
function samplesOf(neighbours, width) {
  let left = 0;
  return neighbours.flatMap((neighbour) => {
    const middleOf = (at) => left + ((at + 0.5) * CARD.width) / CARD.samples;
    const tiles = neighbour.samples.slice(0, CARD.samples).filter((_, at) => middleOf(at) <= width);
    left += widthOf(neighbour) + CARD.gap;
    return tiles.map(({ id }) => ({ id, neighbour }));
  });
}

/** As `{ id }`, with the `neighbour` for a sample. */
export function onScreen({ photos, closeTileCount, broader, narrower }) {
  const rows = justify(
    photos.map(({ aspect }) => aspect),
    GRID.width,
    GRID.height,
    {
      headings:
        closeTileCount > 0 ? [{ position: closeTileCount, height: GUESSES_HEADING, isFlush: true }] : [],
    },
  );
  const end = rows.findLast(({ top, height }) => top + height / 2 <= GRID.height)?.end ?? 0;
  const wanted = broader.reduce((sum, parent) => sum + widthOf(parent) + CARD.gap, 0);
  const broaderWidth = Math.min(wanted || STRIP.emptyBroader, STRIP.mostBroader * STRIP.width);
  return [
    ...photos.slice(0, end),
    ...samplesOf(broader, broaderWidth),
    ...samplesOf(narrower, STRIP.width - broaderWidth),
  ];
}
