import { describe, expect, test } from 'vitest';
import { wasmOptions } from '../../scripts/load-wasm.ts';
import { addressOf, placeAt } from '../../web/catalogue/address.ts';
import { Browsing } from '../../web/catalogue/browsing.ts';
import { Catalogue } from '../../web/catalogue/catalogue.ts';
import { labelName } from '../../web/catalogue/label-names.ts';
import { moreLike, toNeighbour, toSample, withoutChoice } from '../../web/catalogue/moves.ts';
import { topPlace, zones } from '../../web/catalogue/place.ts';
import { positionAfter } from '../../web/ui/grid/arrow-keys.ts';
import { GAP, gridAspect, justify } from '../../web/ui/grid/layout.ts';
import { idsOf, madePhoto } from '../support/library.ts';
import { seeded } from '../support/random.ts';

const AWKWARD = ['a&b=c', '100% #1?', '%28 + %3A', '"><img onerror=x>', 'שלום 🌅', 'cafe\u0301', 'C:\\x'];

describe('the address', () => {
  test.each(AWKWARD)('keeps %s as a folder and as a search', (text) => {
    const labels = ['top:black', `folder:${text}`];
    const place = { ...topPlace, labels, chosen: labels, search: text, order: 'oldest' };
    expect(placeAt(new URL(addressOf(place), 'https://example.org').hash)).toEqual(place);
  });

  test('leads to the top when it is malformed', () => {
    expect(placeAt('#%E0%A4%A&order=sideways&=')).toEqual(topPlace);
  });
});

describe('the grid', () => {
  const random = seeded(1);
  const aspects = Array.from({ length: 500 }, () => random.oneOf([0.02, 0.66, 1, 1.33, 1.78, 3, 46]));

  test.each([374, 1418])('places every photo once, in rows that fill %i pixels', (width) => {
    const rows = justify(aspects, width, 582);
    expect([...rows.map(({ start }) => start), aspects.length]).toEqual([0, ...rows.map(({ end }) => end)]);
    for (const { start, end, height } of rows.slice(0, -1)) {
      const widths = aspects.slice(start, end).map((aspect) => height * gridAspect(aspect) + GAP);
      expect(widths.reduce((a, b) => a + b) - GAP).toBeCloseTo(width);
    }
  });

  test('moves by arrow keys, and stops at its edges', () => {
    const rows = justify(Array(100).fill(1), 1000, 550);
    const after = (key, position) => positionAfter(key, position, rows, 100);
    expect([after('ArrowDown', 3), after('ArrowUp', 3), after('ArrowLeft', 0)]).toEqual([13, 3, 0]);
    expect([after('End', 3), after('ArrowRight', 99), after('a', 3)]).toEqual([99, 99, undefined]);
  });
});

describe('browsing', async () => {
  const paths = ['Trip/Cafe\u0301 de Flore.JPG', 'Trip/café.jpg', 'cafe/(1) 100%.png', 'Trip/ＩＭＧ_7.jpg'];
  const photos = Array.from({ length: 300 }, (_, at) => madePhoto(at, paths[at] && { path: paths[at] }));
  const catalogue = await Catalogue.create(wasmOptions('catalogue'));
  const descriptions = new Uint8Array(Buffer.concat(photos.map(({ description }) => description)));
  const keys = catalogue.chooseKeys(descriptions, catalogue.defaultKeySettings);
  catalogue.add({ photos, descriptions, keys });
  const browsing = new Browsing(catalogue);

  test.each([
    ['CAFÉ', [0, 1]],
    [' flore\u00a0 cafe ', [0]],
    ['(1) 100%', [2]],
    ['img_7', [3]],
    ['.*', []],
  ])('finds "%s" in file names', (search, found) => {
    expect(browsing.ids({ ...topPlace, search }).sort()).toEqual(found.map((at) => photos[at].id).sort());
  });

  test('gives each colour label plain words of its own', () => {
    const labels = zones.flatMap((zone) => browsing.palette().map(({ name }) => `${zone}:${name}`));
    expect(new Set(labels.map(labelName)).size).toBe(200);
    expect(['top:vivid-bright-blue', 'month:07', 'folder:a:b-c'].map(labelName)).toEqual([
      'bright blue, top',
      'July',
      'a:b-c',
    ]);
  });

  test('ignores a label that the library does not have', () => {
    expect(browsing.page({ ...topPlace, labels: ['folder:gone'] })).toMatchObject({ labels: [], count: 300 });
  });

  test('keeps a group entered by its caption through later picks, but not one entered by a sample', () => {
    const [child] = browsing.page(topPlace).narrower;
    expect(toNeighbour(topPlace, child).place.chosen).toEqual(child.labels);
    expect(toSample(topPlace, child, child.samples[0].id, []).place.chosen).toEqual([]);
    const { place } = moreLike(toNeighbour(topPlace, child).place, photos[9].id, []);
    expect(browsing.steer(place)).toEqual(expect.arrayContaining(child.labels));
  });

  test('treats the pick of a removed photo as never made', () => {
    const shown = idsOf(photos.slice(10, 40));
    const { place } = moreLike(moreLike(topPlace, shown[0], shown).place, shown[1], shown);
    catalogue.remove([shown[0]]);
    expect(browsing.ids(place)).toEqual(browsing.ids(withoutChoice(place, 0).place));
    expect(browsing.page(place).picks.map((tile) => tile?.id)).toEqual([undefined, shown[1]]);
  });
});
