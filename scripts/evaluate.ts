import { mkdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseHTML } from 'linkedom';
import { counted, formatNumber } from '../web/base/wording.ts';
import {
  type Curve,
  checkExperiment,
  DEFAULT_NODE_LIMIT,
  stopMessages,
} from '../web/features/lab/experiment.ts';
import { figureFile, figures, fileNameFor } from '../web/features/lab/figures.ts';
import { CURVES_FILE, curvesCsv, summaryHeadings, summaryRow } from '../web/features/lab/tables.ts';
import { exportFile } from '../web/features/lab/worker/exports.ts';
import { runExperiment } from '../web/features/lab/worker/run-experiment.ts';
import { runCommand, userPath } from './command-line.ts';
import { describeFolder } from './describe-folder.ts';
import { loadLab } from './load-wasm.ts';
import { markdownTable } from './markdown-table.ts';
import { compileWasm } from './toolchain/compile.ts';
import { projectRoot } from './toolchain/run.ts';

const usage = `Usage: npm run evaluate -- FOLDER [options]

Runs the paper's experiment on the photos in and under a folder, in the order of their paths.

  --low T, --high T      the thresholds (default: 0.2 and 0.4; the constant rule takes their mean)
  --photos N             draw so many at random (default: all)
  --shuffle              insert them in a random order
  --separate-channels    use the hue, saturation and intensity labels of Eq. 1
  --max-nodes N          stop a lattice larger than this (default: ${DEFAULT_NODE_LIMIT})
  --out FOLDER           where the figures and tables go (default: build/evaluation)`;

const options = {
  low: { type: 'string' },
  high: { type: 'string' },
  photos: { type: 'string' },
  shuffle: { type: 'boolean', default: false },
  'separate-channels': { type: 'boolean', default: false },
  'max-nodes': { type: 'string' },
  out: { type: 'string', default: join(projectRoot, 'build/evaluation') },
} as const;

const summaryOf = (curves: Curve[]): string =>
  markdownTable([summaryHeadings, ...curves.map((curve) => summaryRow(curve, curves))]);

/** One line that rewrites itself, on a terminal only. */
function showProgress(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`);
}

await runCommand(usage, options, async (folder, values) => {
  if (!statSync(userPath(folder), { throwIfNoEntry: false })?.isDirectory())
    throw new Error(`${folder} is not a folder.`);
  compileWasm('lab', 'imaging');
  const core = await loadLab();
  const defaults = core.defaultKeySettings();
  const experiment = {
    low: Number(values.low ?? defaults.low),
    high: Number(values.high ?? defaults.high),
    photos: Number(values.photos ?? Number.MAX_SAFE_INTEGER),
    shuffled: values.shuffle,
    separateChannels: values['separate-channels'],
    controls: true,
    maxNodes: Number(values['max-nodes'] ?? DEFAULT_NODE_LIMIT),
  };
  checkExperiment(experiment);
  const out = userPath(values.out);
  mkdirSync(out, { recursive: true });

  const { photos, descriptions, skipped } = await describeFolder(userPath(folder), (read, total) =>
    showProgress(`Reading file ${formatNumber(read + 1)} of ${formatNumber(total)}`),
  );
  showProgress('');
  for (const { path, cause } of skipped) console.error(`Skipped ${JSON.stringify(path)}: ${cause}`);
  if (photos.length === 0) throw new Error(`${folder} holds no photos that can be read.`);
  console.log(`${counted(photos.length)} in ${folder}\n`);

  const curves = runExperiment(core, descriptions, experiment, ({ progress }) =>
    showProgress(`Building lattices: ${Math.floor(progress * 100)}%`),
  );
  showProgress('');
  console.log([summaryOf(curves), ...stopMessages(curves, experiment.maxNodes)].join('\n'));

  const save = async (name: string, file: Blob) =>
    writeFileSync(join(out, name), new Uint8Array(await file.arrayBuffer()));
  const { document } = parseHTML('<html></html>');
  for (const figure of figures)
    await save(fileNameFor(figure), figureFile(figure, { experiment, curves }, document));
  await save(CURVES_FILE, curvesCsv({ experiment, curves }));
  const settings = { ...defaults, low: experiment.low, high: experiment.high };
  const keys = core.keysFor(descriptions, settings);
  await save('context.cxt', exportFile(core, 'cxt', { keys, photos }, settings, experiment.maxNodes));
  console.log(`\nFigures 6 to 9, ${CURVES_FILE} and context.cxt are in ${out}`);
});
