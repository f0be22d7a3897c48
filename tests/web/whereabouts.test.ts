import { expect, test } from 'vitest';
import { spotsOf } from '../../web/catalogue/whereabouts.ts';

test('photos share a spot only if they are close and of one town', () => {
  const at = (latitude, longitude, town) => ({ position: [latitude, longitude], town });
  const { spots, spotOf } = spotsOf([
    at(37.101, -8.671, 'Lagos'),
    {},
    at(37.102, -8.672, 'Lagos'),
    at(37.102, -8.672, 'Luz'),
    at(37.13, -8.672, 'Lagos'),
    at(37.102, 8.672, 'Lagos'),
    // Neighbours in the order of cells, on either side of the date line.
    at(0, 180),
    at(0.01, -180),
  ]);
  expect([...spotOf]).toEqual([0, -1, 0, 1, 2, 3, 4, 5]);
  expect(spots[0]).toEqual({ position: [37.101, -8.671], town: 'Lagos', count: 2, first: 0 });
});
