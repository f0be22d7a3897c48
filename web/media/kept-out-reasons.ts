/** Sidecars tell of `bin`, `locked` and `unreadable`. */
export const KEPT_OUT_REASONS = [
  'bin',
  'snapshot',
  'hidden',
  'nomedia',
  'locked',
  'previews',
  'site',
  'unreadable',
] as const;
export type KeptOut = (typeof KEPT_OUT_REASONS)[number];
