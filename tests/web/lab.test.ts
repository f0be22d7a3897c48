import { DOMParser, parseHTML } from 'linkedom';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { loadLab } from '../../scripts/load-wasm.ts';
import { stopMessages, titleOf } from '../../web/features/lab/experiment.ts';
import { figureFile, figures } from '../../web/features/lab/figures.ts';
import { curvesCsv, summaryHeadings, summaryRow } from '../../web/features/lab/tables.ts';
import { distinctNames, exportFile } from '../../web/features/lab/worker/exports.ts';
import { runExperiment, withoutPauses } from '../../web/features/lab/worker/run-experiment.ts';
import { madePhotos } from '../support/library.ts';

const core = await loadLab();
const descriptionsOf = (photos) => new Uint8Array(Buffer.concat(photos.map((photo) => photo.description)));
const descriptions = descriptionsOf(madePhotos(0, 300));
const standard = {
  low: 0.2,
  high: 0.4,
  photos: 300,
  shuffled: false,
  separateChannels: false,
  controls: true,
  maxNodes: 100_000,
};
const run = (changes, onProgress) =>
  runExperiment(core, descriptions, { ...standard, ...changes }, onProgress);
const nodesOf = ({ points }) => points.map(({ nodes }) => nodes);
const parseCsv = async (file, options) =>
  Papa.parse(await file.text(), { skipEmptyLines: true, ...options }).data;

describe('an experiment', () => {
  test('ends, under each rule and control, on the lattice that the batch builder makes', () => {
    const curves = run();
    expect(curves.map(({ rule, isControl }) => (isControl ? 'control' : rule)).join(' ')).toBe(
      'constant printed control midpoint control subset control',
    );
    for (const { rule, isControl, low, high, points } of curves) {
      const keys = core.keysFor(descriptions, { rule: isControl ? 'constant' : rule, low, high });
      const nodes = core.contextOfKeys(keys, []).batchLattice(standard.maxNodes).nodeCount();
      expect(points[0].photos).toBe(1);
      expect(points.at(-1)).toMatchObject({ photos: 300, nodes, stopped: false });
    }
  });

  test('gives each control as many labels as its rule, and compares their nodes', () => {
    const curves = run();
    const [rule, control] = curves.slice(-2).map(({ points }) => points.at(-1));
    expect(Math.abs(rule.labelsPerPhoto - control.labelsPerPhoto)).toBeLessThan(0.06);
    const cell = summaryRow(curves.at(-2), curves)[summaryHeadings.indexOf('Against control')];
    expect(Number.parseInt(cell, 10)).toBe(Math.round((rule.nodes / control.nodes - 1) * 100));
  });

  test('shuffles the photos that it drew, the same way each time', () => {
    const [inOrder, shuffled, again] = [false, true, true].map(
      (shuffled) => run({ photos: 90, shuffled })[0],
    );
    expect(inOrder.points.at(-1).photos).toBe(90);
    expect(nodesOf(shuffled)).not.toEqual(nodesOf(inOrder));
    expect(nodesOf(shuffled).at(-1)).toBe(nodesOf(inOrder).at(-1));
    expect(nodesOf(again)).toEqual(nodesOf(shuffled));
  });

  test('leaves pauses out of its times, but not the ticks of a coarse clock', () => {
    const timed = (...milliseconds) => milliseconds.map((time) => ({ seconds: time / 1000 }));
    const merged = withoutPauses(timed(0, 1, 2, 92), timed(1, 1, 52, 55));
    expect(merged.map(({ seconds }) => Math.round(seconds * 1000))).toEqual([1, 1, 2, 5]);
  });

  test('reports progress that rises to 1', () => {
    const heard = [];
    run({}, ({ progress }) => heard.push(progress));
    expect(heard).toEqual(heard.toSorted((a, b) => a - b));
    expect(heard.at(-1)).toBe(1);
  });

  test('keeps the curve so far, and says so, when a lattice passes the limit', () => {
    const curves = run({ maxNodes: 200, controls: false });
    const { photos, nodes } = curves[0].points.at(-1);
    expect(nodes).toBeLessThanOrEqual(200);
    expect(curves[0].points.length).toBeGreaterThan(10);
    expect(stopMessages(curves, 200)[0]).toBe(
      `Constant threshold 0.3 stopped after ${photos} photos: the next took the lattice past the limit of 200 nodes.`,
    );
  });

  test.each([
    [{ low: 0.5 }, /low threshold/],
    [{ high: Number.NaN }, /threshold must be a number/],
    [{ low: 0 }, /threshold must be a number/],
    [{ photos: 2.5 }, /number of photos/],
    [{ maxNodes: 2 ** 32 + 5 }, /node limit/],
  ])('refuses %o', (changes, message) => {
    expect(() => run(changes)).toThrow(message);
  });

  test('is saved with every point as CSV, and with a line and a legend for each curve as SVG', async () => {
    const curves = run();
    const rows = await parseCsv(curvesCsv({ experiment: standard, curves }), {
      header: true,
      dynamicTyping: true,
    });
    expect(rows.map(({ nodes }) => nodes)).toEqual(curves.flatMap(nodesOf));
    expect(rows.at(-1)).toMatchObject({ rule: 'constant', control_for: 'subset', photos: 300 });
    for (const figure of figures) {
      const text = await figureFile(
        figure,
        { experiment: standard, curves },
        parseHTML('<html></html>').document,
      ).text();
      const svg = new DOMParser().parseFromString(text, 'image/svg+xml');
      const lines = [...svg.querySelectorAll('path')].map((path) => path.getAttribute('d').split('L').length);
      expect(lines.filter((length) => length === curves[0].points.length)).toHaveLength(curves.length);
      for (const words of [figure.title, ...curves.map(titleOf)]) expect(text).toContain(words);
    }
  });

  test('names itself in its files, and prints 0.3 as 0.3', async () => {
    const experiment = { ...standard, photos: 20, shuffled: true, separateChannels: true };
    const cancelled = { experiment, curves: run(experiment), isCancelled: true };
    const [first] = await parseCsv(curvesCsv(cancelled), { header: true });
    const labels = 'Hue, saturation, intensity (Eq. 1)';
    expect(first).toMatchObject({ rule: 'constant', low: '0.3', labels, order: 'Shuffled', cancelled: '1' });
    expect(await figureFile(figures[0], cancelled, parseHTML('<html></html>').document).text()).toContain(
      `Labels: ${labels}. Thresholds: 0.2 and 0.4. Order: Shuffled. Cancelled before its end.`,
    );
  });

  test("measures a library's own keys as it does those that it chose", () => {
    const settings = core.defaultKeySettings();
    const { seconds, changedPerPhoto, ...chosen } = run()
      .find(({ rule }) => rule === settings.rule)
      .points.at(-1);
    const own = core.contextOfKeys(core.keysFor(descriptions, settings), []);
    expect(own.measure(standard.maxNodes)).toMatchObject(chosen);
    expect(own.measure(5).stopped).toBe(true);
  });
});

describe('exports', () => {
  const names = [
    '=1+1.jpg',
    ' @SUM(A1).jpg',
    '\t-2.jpg',
    'a;=1,"b".jpg',
    '+x\r\n=y.jpg',
    'Été 日本 🌅.jpg',
    ' ',
  ];
  const photos = madePhotos(0, names.length).map((photo, index) => ({
    ...photo,
    locations: [{ path: `Trip/${names[index]}` }],
  }));
  const keys = core.keysFor(descriptionsOf(photos), core.defaultKeySettings());
  const context = core.contextOfKeys(keys, []);
  const exported = (format, maxNodes = 1000) =>
    exportFile(core, format, { keys, photos }, core.defaultKeySettings(), maxNodes);

  test('CSV has one row of marks for each photo, under a name that no spreadsheet runs', async () => {
    const [headings, ...rows] = await parseCsv(exported('csv'));
    expect(headings).toEqual(['photo', ...context.labelNames()]);
    expect(rows.map(([name]) => name)).toEqual([
      "'=1+1.jpg",
      "' @SUM(A1).jpg",
      "' -2.jpg",
      'a;=1,"b".jpg',
      "'+x  =y.jpg",
      'Été 日本 🌅.jpg',
      '  (7)',
    ]);
    const marked = ([, ...marks]) => [...marks.keys()].filter((label) => marks[label] === '1');
    expect(rows.map(marked)).toEqual(photos.map((_, photo) => [...context.row(photo)]));
    expect([...new Uint8Array(await exported('csv').arrayBuffer(), 0, 3)]).toEqual([0xef, 0xbb, 0xbf]);
  });

  test('a .cxt file reads back as the same context', async () => {
    const read = core.readCxt(await exported('cxt').text());
    expect(read.labelNames()).toEqual(context.labelNames());
    expect(read.objectName(5)).toBe('Été 日本 🌅.jpg');
    for (const photo of photos.keys()) expect(read.row(photo)).toEqual(context.row(photo));
  });

  test('DOT has every edge, or a message past the node limit', async () => {
    const dot = await exported('dot').text();
    expect(dot.match(/^ {2}\d+ -> \d+;$/gm)).toHaveLength(context.batchLattice(1000).edgeCount());
    expect(() => exported('dot', 5)).toThrow('The lattice passes the limit of 5 nodes.');
  });

  test.each(['cxt', 'dot'])('a .%s file names its rule', async (format) => {
    expect(await exported(format).text()).toContain('Rule: Midpoint matching. Thresholds: 0.2 and 0.4.');
  });

  test('no name stands twice', () => {
    const paths = ['A/1.jpg', 'B/1.jpg', 'B/2.jpg', '3.jpg', '3.jpg', '3.jpg (5)'];
    expect(distinctNames(paths.map((path) => ({ locations: [{ path }] })))).toEqual([
      'A/1.jpg',
      'B/1.jpg',
      '2.jpg',
      '3.jpg',
      '3.jpg (5)',
      '3.jpg (5) (6)',
    ]);
  });
});
