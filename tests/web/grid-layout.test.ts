import { expect, test } from 'vitest';
import { positionAfter } from '../../web/ui/grid/arrow-keys.ts';
import { cellsOf, GAP, heightOf, justify, offsetOf, rowOf, spotAt } from '../../web/ui/grid/layout.ts';
import { seeded } from '../support/random.ts';

const ASPECTS = [4 / 3, 4 / 3, 3 / 4, 1, 16 / 9, 9 / 20, 12, 0.02];

function someList(random) {
  const aspects = Array.from({ length: 1 + random.below(400) }, () => random.oneOf(ASPECTS));
  const positions = Array.from({ length: random.below(12) }, () => random.below(aspects.length));
  const headings = positions
    .sort((a, b) => a - b)
    .map((position) => ({ position, height: 20 + random.below(40) }));
  const [width, height] = [300 + random.below(1500), 200 + random.below(800)];
  const scale = random.oneOf([0.72, 1, 2.8]);
  return { aspects, headings, width, rows: justify(aspects, width, height, { scale, headings }) };
}

test('every tile has a place of its own within the width, and every heading starts a row', () => {
  const random = seeded(1);
  for (let run = 0; run < 200; run++) {
    const { aspects, headings, width, rows } = someList(random);
    const cells = rows.flatMap((row) => cellsOf(row, aspects));
    expect(cells.map(({ position }) => position)).toEqual([...aspects.keys()]);
    expect(cells.filter((cell) => cell.width <= 0 || cell.left + cell.width > width)).toEqual([]);
    let bottom = 0;
    for (const row of rows) {
      const own = headings.filter(({ position }) => position >= row.start && position < row.end);
      expect(own.every(({ position }) => position === row.start)).toBe(true);
      expect(row.top).toBeCloseTo(own.reduce((sum, { height }) => sum + height, bottom));
      bottom = row.top + row.height + GAP;
    }
  }
});

test('a spot gives back its offset, and at another width its tile is still in the top row', () => {
  const random = seeded(2);
  for (let run = 0; run < 200; run++) {
    const { aspects, rows } = someList(random);
    const offset = random.fraction() * heightOf(rows, aspects.length);
    const spot = spotAt(rows, aspects.length, offset);
    expect(offsetOf(rows, aspects.length, spot)).toBeCloseTo(offset);
    const narrow = justify(aspects, 320, 500);
    const moved = spotAt(narrow, aspects.length, offsetOf(narrow, aspects.length, spot));
    expect(rowOf(narrow, moved.position)).toBe(rowOf(narrow, spot.position));
  }
});

test.each([374, 1418])('rows fill %i pixels', (width) => {
  const random = seeded(3);
  const aspects = Array.from({ length: 500 }, () => random.oneOf(ASPECTS));
  const lastCells = justify(aspects, width, 582).map((row) => cellsOf(row, aspects).at(-1));
  expect(new Set(lastCells.slice(0, -1).map((cell) => cell.left + cell.width))).toEqual(new Set([width]));
});

test('the last row before a flush heading is full', () => {
  const aspects = Array(200).fill(4 / 3);
  for (let position = 6; position < 100; position++) {
    const rows = justify(aspects, 1400, 680, { headings: [{ position, height: 40, isFlush: true }] });
    const last = cellsOf(rowOf(rows, position - 1), aspects).at(-1);
    expect(last.left + last.width).toBe(1400);
  }
});

test('tiles grow when few remain', () => {
  const [few, many] = [6, 600].map((count) => justify(Array(count).fill(4 / 3), 1400, 680));
  expect(few[0].height).toBeGreaterThan(2 * many[0].height);
  expect(heightOf(few, 6)).toBeLessThanOrEqual(680);
});

test('the arrow keys keep to their column and stop at the ends', () => {
  const rows = justify(Array(600).fill(1), 1400, 680);
  expect(positionAfter('ArrowDown', 2, rows, 600)).toBe(rows[1].start + 2);
  expect(positionAfter('ArrowUp', 2, rows, 600)).toBe(2);
  expect(positionAfter('ArrowRight', 599, rows, 600)).toBe(599);
  expect([positionAfter('End', 3, rows, 600), positionAfter('ArrowLeft', 0, rows, 600)]).toEqual([599, 0]);
  expect(positionAfter('q', 2, rows, 600)).toBeUndefined();
});
