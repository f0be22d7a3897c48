import { expect, test } from 'vitest';
import { Recent } from '../../web/base/recent.ts';
import { seeded } from '../support/random.ts';

test('keeps and drops what a plain list in order of use would', () => {
  const LIMIT = 20;
  const random = seeded(1);
  const [dropped, expected] = [[], []];
  const recent = new Recent(LIMIT, { sizeOf: ({ size }) => size, onDrop: (value) => dropped.push(value) });
  const list = [];
  const take = (key) => {
    const at = list.findIndex((value) => value.key === key);
    return at < 0 ? [] : list.splice(at, 1);
  };
  for (let step = 0; step < 2000; step++) {
    const key = random.below(12);
    const act = random.oneOf(['get', 'set', 'set', 'delete', 'has']);
    if (act === 'has') expect(recent.has(key)).toBe(list.some((value) => value.key === key));
    else if (act === 'get') {
      const found = take(key);
      list.push(...found);
      expect(recent.get(key)).toBe(found[0]);
    } else {
      expected.push(...take(key));
      const value = { key, step, size: 1 + random.below(6) };
      recent[act](key, value);
      if (act === 'set') list.push(value);
      while (list.reduce((sum, { size }) => sum + size, 0) > LIMIT) expected.push(list.shift());
    }
  }
  expect(dropped).toEqual(expected);
});
