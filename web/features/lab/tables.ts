import type { Measures } from '#wasm/lab';
import { formatNumber } from '../../base/wording.ts';
import { csvFile } from './csv.ts';
import { type Curve, labelsOf, orderOf, type Run, titleOf } from './experiment.ts';

export const CURVES_FILE = 'curves.csv';

const NOTHING = '–';

const signedPercent = new Intl.NumberFormat('en', { style: 'percent', signDisplay: 'exceptZero' });

function againstControl(last: Measures, curve: Curve, curves: Curve[]): string {
  const control = curves.find(({ rule, isControl }) => isControl && rule === curve.rule)?.points.at(-1);
  return !curve.isControl && control?.photos === last.photos
    ? signedPercent.format(last.nodes / control.nodes - 1)
    : NOTHING;
}

const columns: Record<string, (last: Measures, curve: Curve, curves: Curve[]) => string> = {
  Rule: (_, curve) => titleOf(curve),
  Photos: ({ photos }) => formatNumber(photos),
  Nodes: ({ nodes }) => formatNumber(nodes),
  'Against control': againstControl,
  'Non-empty': ({ nonEmptyShare }) => `${(nonEmptyShare * 100).toPrecision(3)}%`,
  'Node size': ({ meanNodeSize }) => meanNodeSize.toFixed(2),
  'Labels a photo': ({ labelsPerPhoto }) => labelsPerPhoto.toFixed(2),
  'Labels changed': ({ changedPerPhoto }, { isControl }) =>
    isControl ? NOTHING : changedPerPhoto.toFixed(2),
  Seconds: ({ seconds }) => seconds.toFixed(3),
};

export const summaryHeadings: string[] = Object.keys(columns);

/** Where a curve ends, as text under `summaryHeadings`. */
export function summaryRow(curve: Curve, curves: Curve[]): string[] {
  const last = curve.points.at(-1);
  return Object.values(columns).map((cell) => (last ? cell(last, curve, curves) : NOTHING));
}

/** The library's own keys were chosen among photos that it may since have lost, so it has a row of its own. */
export function libraryRow(measures: Measures): string[] {
  const curve = { rule: '', isControl: false, low: 0, high: 0, points: measures.stopped ? [] : [measures] };
  const [, ...cells] = summaryRow(curve, []);
  // Nothing was inserted, so no label changed and no time passed.
  return ['Your library, as it is filed', ...cells.slice(0, -2), NOTHING, NOTHING];
}

/** Every point of every curve, unrounded. */
export function curvesCsv({ experiment, curves, isCancelled = false }: Run): Blob {
  const headings =
    'rule control_for low high photos nodes non_empty_share mean_node_size seconds labels_per_photo ' +
    'labels_changed_per_photo stopped_at_limit labels order cancelled';
  const rows = curves.flatMap(({ rule, isControl, low, high, points }) =>
    points.map((point) => [
      ...(isControl ? ['constant', rule] : [rule, undefined]),
      ...[low, high, point.photos, point.nodes, point.nonEmptyShare, point.meanNodeSize, point.seconds],
      point.labelsPerPhoto,
      isControl ? undefined : point.changedPerPhoto,
      ...[Number(point.stopped), labelsOf(experiment), orderOf(experiment), Number(isCancelled)],
    ]),
  );
  return csvFile([headings.split(' '), ...rows]);
}
