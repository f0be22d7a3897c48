import * as Plot from '@observablehq/plot';
import type { Measures } from '#wasm/lab';
import { type Curve, describeRun, type Run, titleOf } from './experiment.ts';

export interface Figure {
  /** As in the paper. */
  number: number;
  title: string;
  measure: keyof Measures;
  /** A d3 number format. */
  format: string;
}

export const figures: Figure[] = [
  { number: 6, title: 'Share of non-empty nodes', measure: 'nonEmptyShare', format: '.1~%' },
  { number: 7, title: 'Nodes', measure: 'nodes', format: ',~f' },
  { number: 8, title: 'Photos per non-empty node', measure: 'meanNodeSize', format: ',.2~f' },
  { number: 9, title: 'Construction time in seconds', measure: 'seconds', format: '.4~f' },
];

/** Distinct under colour blindness, on light and on dark. */
const RULE_COLOURS: Record<string, string> = { printed: '#d55e00', midpoint: '#3d8bd9', subset: '#009e73' };
const PLAIN_COLOUR = '#85858c';
const ASPECT = 0.5;
const MIN_HEIGHT = 220;
const MARGIN = { marginTop: 12, marginRight: 22, marginBottom: 44, marginLeft: 72 };
const FILE = { width: 720, titleHeight: 56, legendWidth: 220, legendStep: 20 };
const SVG = 'http://www.w3.org/2000/svg';

export const captionOf = ({ number, title }: Figure): string => `Figure ${number}. ${title}`;

export const fileNameFor = ({ number }: Figure): string => `figure-${number}.svg`;

/** A control has the colour of its rule, dashed. */
export const lookOf = ({ rule, isControl }: Curve): { stroke: string; width: number; dashes: string } => ({
  stroke: RULE_COLOURS[rule] ?? PLAIN_COLOUR,
  width: isControl ? 1.25 : 2,
  dashes: isControl ? '4 3' : 'none',
});

function draw({ measure, format }: Figure, curves: Curve[], options: Plot.PlotOptions): Element {
  const points = curves.flatMap((curve) =>
    curve.points.filter(({ photos }) => photos > 0).map((point) => ({ ...point, curve })),
  );
  const position = { x: 'photos', y: measure };
  const whole = (value: number) => (Number.isInteger(value) ? value.toLocaleString('en') : '');
  const svg = Plot.plot({
    ...options,
    x: {
      label: 'Photos inserted',
      labelAnchor: 'center',
      labelArrow: false,
      labelOffset: 36,
      zero: true,
      tickFormat: whole,
    },
    y: {
      label: null,
      grid: true,
      nice: true,
      zero: measure !== 'meanNodeSize',
      ticks: 5,
      tickFormat: format,
    },
    marks: [
      curves.map((curve) => {
        const { stroke, width, dashes } = lookOf(curve);
        const own = points.filter((point) => point.curve === curve);
        return [
          Plot.line(own, { ...position, stroke, strokeWidth: width, strokeDasharray: dashes }),
          Plot.dot(own.slice(-1), { ...position, fill: stroke, r: width * 1.25 }),
        ];
      }),
    ],
  });
  // The page's Content-Security-Policy allows no style element, and a file needs none.
  svg.querySelector('style')?.remove();
  // Plot names its groups in an attribute that is not allowed there.
  for (const group of svg.querySelectorAll('[aria-label]')) group.removeAttribute('aria-label');
  svg.setAttribute('font-size', '12');
  return svg;
}

/** For the page, where the caption and the table beside it say what the lines are. */
export const drawFigure = (figure: Figure, curves: Curve[], width: number): Element =>
  draw(figure, curves, { ...MARGIN, width, height: Math.max(MIN_HEIGHT, width * ASPECT) });

/** An SVG file that stands alone, with its caption and legend. */
export function figureFile(figure: Figure, run: Run, document: Document): Blob {
  const { curves } = run;
  const svg = draw(figure, curves, {
    ...MARGIN,
    document,
    width: FILE.width + FILE.legendWidth,
    height: FILE.width * ASPECT + FILE.titleHeight,
    marginTop: MARGIN.marginTop + FILE.titleHeight,
    marginRight: MARGIN.marginRight + FILE.legendWidth,
  });
  const element = (name: string, attributes: Record<string, string | number>, text = '') => {
    const made = document.createElementNS(SVG, name);
    for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value));
    made.textContent = text;
    return made;
  };
  const text = (x: number, y: number, size: number, words: string) =>
    element('text', { x, y, dy: '0.35em', 'font-size': size, 'text-anchor': 'start' }, words);

  svg.prepend(element('rect', { width: '100%', height: '100%', fill: 'white' }));
  svg.append(text(MARGIN.marginLeft, FILE.titleHeight / 3, 15, captionOf(figure)));
  svg.append(text(MARGIN.marginLeft, FILE.titleHeight * 0.75, 12, describeRun(run)));
  curves.forEach((curve, index) => {
    const { stroke, width, dashes } = lookOf(curve);
    const y = FILE.titleHeight + MARGIN.marginTop + index * FILE.legendStep;
    const d = `M${FILE.width},${y}h24`;
    svg.append(element('path', { d, stroke, 'stroke-width': width, 'stroke-dasharray': dashes }));
    svg.append(text(FILE.width + 32, y, 12, titleOf(curve)));
  });
  svg.setAttribute('xmlns', SVG);
  svg.setAttribute('color', 'black');
  return new Blob([svg.outerHTML], { type: 'image/svg+xml' });
}
