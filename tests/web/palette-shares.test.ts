import { expect, test } from 'vitest';
import { adding, changing, coloursIn } from '../../web/features/colour/shares.ts';
import { seeded } from '../support/random.ts';

test('hex colours are read as people paste them', () => {
  expect(coloursIn(' #0B3D91,\u00a0fc3d21;#FFF\r\n')).toEqual(['#0b3d91', '#fc3d21', '#ffffff']);
  expect(coloursIn('\ufeff＃０ｂ３ｄ９１')).toEqual(['#0b3d91']);
  for (const wrong of ['', '#', '#12', '#0b3d9', 'red', '#fff blue'])
    expect(coloursIn(wrong)).toBeUndefined();
});

test('new colours share the frame evenly, up to five and each once', () => {
  const palette = ['#100000', '#200000', '#200000', '#300000', '#400000'].reduce(adding, []);
  expect(palette.map(({ share }) => share)).toEqual([0.25, 0.25, 0.25, 0.25]);
  expect(['#500000', '#600000'].reduce(adding, palette)).toHaveLength(5);
});

test('a changed colour gets what was asked, and its zone never holds much more than all', () => {
  const random = seeded(1);
  let palette = ['#100000', '#200000', '#300000', '#400000', '#500000'].reduce(adding, []);
  for (let run = 0; run < 500; run++) {
    const at = random.below(5);
    const changed = {
      ...palette[at],
      share: (1 + random.below(100)) / 100,
      zone: random.oneOf([undefined, 'top']),
    };
    const elsewhere = palette.filter((other, index) => index !== at && other.zone !== changed.zone);
    palette = changing(palette, at, changed);
    expect(palette[at]).toEqual(changed);
    expect(palette.filter(({ zone }) => zone !== changed.zone)).toEqual(elsewhere);
    const rivals = palette.filter(({ zone }) => zone === changed.zone);
    // Each of the others keeps at least a hundredth.
    expect(rivals.reduce((sum, { share }) => sum + share, 0)).toBeLessThan(1.0401);
    expect(rivals.every(({ share }) => share >= 0.01)).toBe(true);
  }
});
