// What the app and the command say of the files that an import kept out.
import { counted, formatNumber } from '../../base/wording.ts';
import type { KeptOut } from '../../media/kept-out.ts';
import type { Report } from './tally.ts';

const WORDS: Record<KeptOut, string> = {
  bin: 'binned',
  locked: 'hidden or locked in Google or Apple Photos',
  snapshot: 'in snapshots or earlier versions',
  hidden: 'in hidden folders or files',
  nomedia: 'in folders marked .nomedia',
  previews: 'among other programs’ previews',
  site: 'of a published site',
  unreadable: 'with a sidecar that can’t be read',
};

/** Empty if there are none. */
export function keptOutOf({ keptOut, isKeptOutPartial }: Report): string {
  const counts = Object.entries(WORDS).flatMap(([reason, words]) => {
    const count = keptOut[reason as KeptOut];
    return count ? { count, words } : [];
  });
  const total = counts.reduce((sum, { count }) => sum + count, 0);
  if (total === 0) return '';
  const reasons = counts.map(({ count, words }) => `${formatNumber(count)} ${words}`).join(', ');
  const wayIn =
    total > (keptOut.unreadable ?? 0) ? ' To take in such a folder or file, add it by itself.' : '';
  return `Left out: ${isKeptOutPartial ? 'at least ' : ''}${counted(total, 'file')} (${reasons}).${wayIn}`;
}
