import { expose } from 'comlink';
import loadCore, { type Measures } from '#wasm/lab';
import type { FiledPhotos, KeySettings } from '../../../catalogue/photo.ts';
import type { Curve, Experiment, Results } from '../experiment.ts';
import { type ExportFormat, exportFile } from './exports.ts';
import { runExperiment } from './run-experiment.ts';

/** Each report redraws four figures. */
const REPORT_MS = 200;

const core = loadCore();

const jobs = {
  async run(
    descriptions: Uint8Array<ArrayBuffer>,
    experiment: Experiment,
    report: (results: Results) => void,
  ): Promise<Curve[]> {
    let reported = 0;
    return runExperiment(await core, descriptions, experiment, (results) => {
      if (Date.now() - reported < REPORT_MS) return;
      reported = Date.now();
      report(results);
    });
  },
  measure: async (keys: Uint8Array<ArrayBuffer>, maxNodes: number): Promise<Measures> =>
    (await core).contextOfKeys(keys, []).measure(maxNodes),
  export: async (format: ExportFormat, filed: FiledPhotos, settings: KeySettings, maxNodes: number) =>
    exportFile(await core, format, filed, settings, maxNodes),
};

export type Jobs = typeof jobs;
expose(jobs);
