import type { MainModule, Measures, Study } from '#wasm/lab';
import type { KeySettings } from '../../../catalogue/photo.ts';
import { type Curve, checkExperiment, type Experiment, type Results, tidy } from '../experiment.ts';

const EVEN_POINTS = 100;
/** Early points lie closer, so that a lattice that soon passes its limit still leaves a curve. */
const EARLY_GROWTH = 0.1;
/** One pause would swamp a trial shorter than this, so it runs several times. */
const SHORT_TRIAL_SECONDS = 0.3;
const SHORT_TRIAL_RUNS = 3;
/** Over a tick of a browser's clock: taking the least of every step would round short ones down to 0. */
const PAUSE_SECONDS = 0.002;

function* pointsOf(study: Study, settings: KeySettings, maxNodes: number): Generator<Measures> {
  const total = study.photoCount();
  study.begin(settings, maxNodes);
  for (let photos = 0; photos < total; ) {
    const step = Math.max(1, Math.ceil(Math.min(total / EVEN_POINTS, photos * EARLY_GROWTH)));
    const point = study.advanceTo(photos + step);
    yield point;
    if (point.stopped) return;
    photos = point.photos;
  }
}

const secondsOf = (points: Measures[]): number => points.at(-1)?.seconds ?? 0;

/** Of two runs of one trial, the faster, with the other's time for each step in which it was held up. */
export function withoutPauses(one: Measures[], other: Measures[]): Measures[] {
  const [faster, slower] = secondsOf(one) <= secondsOf(other) ? [one, other] : [other, one];
  const stepOf = (points: Measures[], at: number) =>
    (points[at]?.seconds ?? 0) - (points[at - 1]?.seconds ?? 0);
  let paused = 0;
  return faster.map((point, at) => {
    const excess = stepOf(faster, at) - stepOf(slower, at);
    if (excess > PAUSE_SECONDS) paused += excess;
    return { ...point, seconds: point.seconds - paused };
  });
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
    const settings = { ...trial, rule: trial.isControl ? 'constant' : trial.rule };
    const curve: Curve = { ...trial, points: [] };
    curves.push(curve);
    for (const point of pointsOf(study, settings, maxNodes)) {
      curve.points.push(point);
      onProgress?.({ curves, progress: (curves.length - 1 + point.photos / total) / trialCount });
    }
    for (let run = 1; run < SHORT_TRIAL_RUNS && secondsOf(curve.points) < SHORT_TRIAL_SECONDS; run++)
      curve.points = withoutPauses(curve.points, Array.from(pointsOf(study, settings, maxNodes)));
    return curve.points.at(-1);
  };
  const at = (threshold: number) => ({ low: tidy(threshold), high: tidy(threshold) });

  try {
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
