import type { MainModule, Measures } from '#wasm/lab';
import { type Curve, checkExperiment, type Experiment, type Results } from '../experiment.ts';

const EVEN_POINTS = 100;
/** Early points lie closer, so that a lattice that soon passes its limit still leaves a curve. */
const EARLY_GROWTH = 0.1;
/** A first trial is thrown away, or the first rule would be timed while the core is still being compiled. */
const WARM_UP_NODES = 20_000;

function* checkpoints(total: number): Generator<number> {
  for (let photos = 0; photos < total; ) {
    const step = Math.max(1, Math.ceil(Math.min(total / EVEN_POINTS, photos * EARLY_GROWTH)));
    photos = Math.min(total, photos + step);
    yield photos;
  }
}

/** Inserts the photos under each key rule in turn. `onProgress` hears of every new point. */
export function runExperiment(
  core: MainModule,
  descriptions: Uint8Array<ArrayBuffer>,
  experiment: Experiment,
  onProgress?: (results: Results) => void,
): Curve[] {
  checkExperiment(experiment);
  const { low, high, controls, maxNodes } = experiment;
  const study = new core.Study(descriptions, {
    ...experiment,
    photos: Math.min(experiment.photos, 2 ** 31),
  });
  const total = study.photoCount();
  const rules = core.keyRules();
  const trialCount = controls ? rules.length * 2 - 1 : rules.length;
  const curves: Curve[] = [];

  const trace = (trial: Omit<Curve, 'points'>): Measures | undefined => {
    const points: Measures[] = [];
    curves.push({ ...trial, points });
    study.begin({ ...trial, rule: trial.isControl ? 'constant' : trial.rule }, maxNodes);
    for (const photos of checkpoints(total)) {
      const point = study.advanceTo(photos);
      if (point.photos === points.at(-1)?.photos) points.pop();
      points.push(point);
      onProgress?.({ curves, progress: (curves.length - 1 + photos / total) / trialCount });
      if (point.stopped) break;
    }
    return points.at(-1);
  };
  const at = (threshold: number) => ({ low: threshold, high: threshold });

  try {
    study.begin(core.defaultKeySettings(), WARM_UP_NODES);
    study.advanceTo(total);
    for (const rule of rules) {
      const matches = rule !== 'constant';
      const last = trace({ rule, isControl: false, ...(matches ? { low, high } : at((low + high) / 2)) });
      if (matches && controls && last && !last.stopped)
        trace({ rule, isControl: true, ...at(study.thresholdKeeping(last.labelsPerPhoto)) });
    }
    return curves;
  } finally {
    study.delete();
  }
}
