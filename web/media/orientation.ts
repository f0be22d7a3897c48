/** By EXIF orientation less one: bit 1 mirrors left and right, 2 top and bottom, and 4 swaps the axes first. */
const MOVES = [0, 1, 3, 2, 4, 5, 7, 6];

const swapsAxes = (moves: number): boolean => moves >= 4;
const withMirrorsSwapped = (moves: number): number => (moves & 4) | ((moves & 1) << 1) | ((moves & 2) >> 1);

export function movesOf(orientation: number): Record<'swaps' | 'mirrorsAcross' | 'mirrorsDown', boolean> {
  const moves = MOVES[orientation - 1] ?? 0;
  return { swaps: swapsAxes(moves), mirrorsAcross: (moves & 1) > 0, mirrorsDown: (moves & 2) > 0 };
}

/** The orientation that takes pixels which were turned by `applied` to where `wanted` would have put them. */
export function remainingTurn(applied: number, wanted: number): number {
  const done = MOVES[applied - 1] ?? 0;
  const due = MOVES[wanted - 1] ?? 0;
  return MOVES.indexOf(due ^ (swapsAxes(done ^ due) ? withMirrorsSwapped(done) : done)) + 1;
}

/** Each step is a quarter turn clockwise. */
const ROUNDS = [
  [1, 6, 3, 8],
  [2, 7, 4, 5],
];

/** The orientation that gives the picture of this one after some more quarter turns clockwise. */
export function turnedBy(orientation: number, quarters = 0): number {
  const round = ROUNDS.find((it) => it.includes(orientation));
  return round?.[(round.indexOf(orientation) + quarters) % 4] ?? orientation;
}
