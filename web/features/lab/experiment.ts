// What an experiment is asked and what it gives, on the page and on the command line alike.
import type { Measures, Protocol } from '#wasm/lab';
import { counted } from '../../base/wording.ts';
import type { KeySettings } from '../../catalogue/photo.ts';
import { ruleTitle } from '../../catalogue/rule-title.ts';

export const DEFAULT_NODE_LIMIT = 1_000_000;
/** A lattice of this size takes about 600 MB, of the 2 GB that the core can have. */
export const MAX_NODE_LIMIT = 5_000_000;

export interface Experiment extends Protocol {
  low: number;
  high: number;
  /** After each matching rule, runs the constant threshold that keeps as many labels per photo. */
  controls: boolean;
  maxNodes: number;
}

export interface Curve {
  rule: string;
  /** This is not the rule's own curve but that of its control. */
  isControl: boolean;
  /** Equal for a constant threshold. */
  low: number;
  high: number;
  /** The last is the latest. */
  points: Measures[];
}

export interface Results {
  curves: Curve[];
  /** From 0 to 1. */
  progress: number;
}

/** All that a saved file tells of where its curves came from. */
export interface Run {
  experiment: Experiment;
  curves: Curve[];
  isCancelled?: boolean;
}

/** Without the noise that (0.2 + 0.4) / 2 has in binary. */
export const tidy = (threshold: number): number => Number(threshold.toPrecision(12));

export const labelsOf = ({ separateChannels }: Pick<Protocol, 'separateChannels'>): string =>
  separateChannels ? 'Hue, saturation, intensity (Eq. 1)' : '32 colour terms';

export const orderOf = ({ shuffled }: Pick<Protocol, 'shuffled'>): string =>
  shuffled ? 'Shuffled' : 'As filed';

export const describeRun = ({ experiment, isCancelled }: Run): string =>
  `Labels: ${labelsOf(experiment)}. Thresholds: ${experiment.low} and ${experiment.high}. Order: ${orderOf(experiment)}.${isCancelled ? ' Cancelled before its end.' : ''}`;

export const describeKeys = ({ rule, low, high }: KeySettings): string =>
  `Labels: ${labelsOf({ separateChannels: false })}. Rule: ${ruleTitle(rule)}. Thresholds: ${low} and ${high}. Order: ${orderOf({ shuffled: false })}.`;

export function checkNodeLimit(maxNodes: number): void {
  if (!(Number.isInteger(maxNodes) && maxNodes >= 2 && maxNodes <= MAX_NODE_LIMIT))
    throw new Error(`The node limit must be a whole number from 2 to ${counted(MAX_NODE_LIMIT, 'node')}.`);
}

export function checkExperiment({ low, high, photos, maxNodes }: Experiment): void {
  if (![low, high].every((threshold) => threshold > 0 && threshold <= 1))
    throw new Error('A threshold must be a number over 0 and at most 1.');
  if (low > high) throw new Error('The low threshold must not be over the high one.');
  if (!(Number.isInteger(photos) && photos >= 1))
    throw new Error('The number of photos must be a whole number, 1 or more.');
  checkNodeLimit(maxNodes);
}

export function titleOf({ rule, isControl, low }: Curve): string {
  const threshold = Number(low.toFixed(3));
  if (isControl) return `Control for ${rule}, ${threshold}`;
  return rule === 'constant' ? `${ruleTitle(rule)} ${threshold}` : ruleTitle(rule);
}

/** A sentence for each curve that the node limit cut short. */
export const stopMessages = (curves: Curve[], maxNodes: number): string[] =>
  curves.flatMap((curve) => {
    const last = curve.points.at(-1);
    return last?.stopped
      ? `${titleOf(curve)} stopped after ${counted(last.photos)}: the next took the lattice past the limit of ${counted(maxNodes, 'node')}.`
      : [];
  });
