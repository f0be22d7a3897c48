// The key rules on the shared photos: the paper's measures, and the cost of choosing a key.
import { loadLab } from '../../scripts/load-wasm.ts';
import { markdownTable } from '../../scripts/markdown-table.ts';
import { counted } from '../../web/base/wording.ts';
import { ruleTitle } from '../../web/catalogue/rule-title.ts';
import { DEFAULT_NODE_LIMIT, stopMessages } from '../../web/features/lab/experiment.ts';
import { summaryHeadings, summaryRow } from '../../web/features/lab/tables.ts';
import { runExperiment } from '../../web/features/lab/worker/run-experiment.ts';
import { hasShared } from '../support/shared.ts';
import { sharedPhotos, tenfoldPhotos } from '../support/shared-photos.ts';

const RUNS = 3;

if (!hasShared) {
  console.log('Skipped: this needs ../shared/photos.');
  process.exit();
}

const core = await loadLab();
const { low, high } = core.defaultKeySettings();
const collection = await sharedPhotos();
const tenfold = await tenfoldPhotos();
const show = (title, rows) => console.log(`\n${title}\n\n${markdownTable(rows)}`);

function evaluate({ descriptions }, photos, shuffled) {
  const experiment = { low, high, photos, shuffled, separateChannels: false, controls: true };
  const curves = runExperiment(core, descriptions, { ...experiment, maxNodes: DEFAULT_NODE_LIMIT });
  const rows = curves.map((curve) => summaryRow(curve, curves));
  show(`${counted(photos)}, ${shuffled ? 'shuffled' : 'grouped'}`, [summaryHeadings, ...rows]);
  for (const message of stopMessages(curves, DEFAULT_NODE_LIMIT)) console.log(message);
}

evaluate(collection, 300, true);
evaluate(collection, 3000, false);
evaluate(collection, 3000, true);
evaluate(collection, 10_000, false);
evaluate(collection, 10_000, true);
evaluate(tenfold, 100_000, true);
console.log('\nTarget: a rule at -25% against its control, or lower.');

function microsecondsPerKey({ photos, descriptions }, rule) {
  const times = Array.from({ length: RUNS }, () => {
    const start = performance.now();
    core.keysFor(descriptions, { rule, low, high });
    return performance.now() - start;
  });
  return ((Math.min(...times) * 1000) / photos.length).toFixed(1);
}

show('Choosing a key, in µs a photo', [
  ['Rule', '10,000 photos', '100,000 photos'],
  ...core
    .keyRules()
    .map((rule) => [ruleTitle(rule), ...[collection, tenfold].map((some) => microsecondsPerKey(some, rule))]),
]);
