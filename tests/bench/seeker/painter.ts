// A seeker who paints: it takes the swatch that most of a zone's pixels are nearest to.
import { miniature, squaredDistance, toLab } from './memories.ts';

const CELLS = 16;
const BORDER = 0.15;

function zoneOf(cell) {
  const [x, y] = [cell % CELLS, Math.floor(cell / CELLS)].map((at) => (at + 0.5) / CELLS);
  const edges = Object.entries({ top: y, bottom: 1 - y, left: x, right: 1 - x });
  const [zone, distance] = edges.sort((a, b) => a[1] - b[1])[0];
  return distance < BORDER ? zone : 'centre';
}

/** Ways to paint two zones of a target, by name. None reads the target's labels or memberships. */
export function paintings({ browsing, pixels }) {
  const palette = browsing.paints();
  const terms = palette
    .filter(({ termCount }) => termCount === 1)
    .map((term) => ({ ...term, lab: toLab(term.rgb) }));
  const familyOf = (term) =>
    palette.findLast(
      ({ firstTerm, termCount }) => term.firstTerm >= firstTerm && term.firstTerm < firstTerm + termCount,
    );

  /** The zones, the most uniform first, each with its paint. */
  const remembered = (target, paintOf) => {
    const colours = miniature(pixels.get(target), { cells: CELLS });
    const votes = {};
    for (let cell = 0; cell < CELLS * CELLS; cell++) {
      const distances = terms.map(({ lab }) =>
        squaredDistance(lab, colours.subarray(3 * cell, 3 * cell + 3)),
      );
      votes[zoneOf(cell)] ??= [];
      votes[zoneOf(cell)].push(paintOf(terms[distances.indexOf(Math.min(...distances))]).name);
    }
    return Object.entries(votes)
      .map(([zone, names]) => {
        const shareOf = (name) => names.filter((each) => each === name).length / names.length;
        const paint = [...new Set(names)].sort((a, b) => shareOf(b) - shareOf(a))[0];
        return { zone, paint, share: shareOf(paint) };
      })
      .sort((a, b) => b.share - a.share);
  };
  const painted = (zones) => Object.fromEntries(zones.slice(0, 2).map(({ zone, paint }) => [zone, paint]));
  const isLevel = ({ zone }) => zone === 'top' || zone === 'bottom';
  return {
    'top and bottom, nearest swatch': (target) => painted(remembered(target, (term) => term).filter(isLevel)),
    'the two most uniform zones, nearest swatch': (target) => painted(remembered(target, (term) => term)),
    'the two most uniform zones, hue family': (target) => painted(remembered(target, familyOf)),
  };
}
