import { TriangleAlert } from 'lucide-preact';
import type { JSX } from 'preact';
import { counted, formatBytes } from '../../base/wording.ts';
import { PAGES_LIMIT_BYTES } from '../../site/hosting.ts';
import { fitsPages, type Plan } from '../../site/plan.ts';
import { sideName } from './settings.tsx';
import type { Planning } from './use-plan.ts';

const roughly = (bytes: number): string => formatBytes(Number(bytes.toPrecision(2)));

const onlyPreviews = (count: number): string =>
  `${counted(count)} ${count === 1 ? 'has only its' : 'have only their'} preview at hand`;

function cautions({ bytes, side, previews, plain }: Plan): string[] {
  const verdict = bytes > PAGES_LIMIT_BYTES ? 'That is more than' : 'That may pass';
  return [
    !fitsPages(bytes) &&
      `${verdict} the ${formatBytes(PAGES_LIMIT_BYTES)} that GitHub Pages takes. Choose ${side > 0 ? 'smaller pictures' : 'fewer photos'}, or another host.`,
    previews > 0 &&
      `${onlyPreviews(previews)}, and will look small. To use the originals, rescan or reconnect their folders under Library.`,
    plain &&
      plain.minExtent > 1 &&
      `A page for every group would be too many, so groups of fewer than ${counted(plain.minExtent)} are left out. Every photo can still be reached.`,
  ].filter((caution) => typeof caution === 'string');
}

/** What the site will come to. */
export function Forecast({ planning: { ready, latest, problem } }: { planning: Planning }): JSX.Element {
  return (
    <div class="publish-forecast stack" aria-live="polite" aria-busy={!ready && !problem}>
      {problem && <p class="error">{problem}</p>}
      {!problem && !latest && <p class="quiet">Working out the size…</p>}
      {latest && (
        <p>
          <strong>About {roughly(latest.bytes)}</strong>
          <span class="quiet">
            {sideName(latest.side)}
            {latest.plain && `, ${counted(latest.plain.pages, 'page')}`}
          </span>
        </p>
      )}
      {latest &&
        cautions(latest).map((caution) => (
          <p key={caution}>
            <TriangleAlert /> {caution}
          </p>
        ))}
    </div>
  );
}
