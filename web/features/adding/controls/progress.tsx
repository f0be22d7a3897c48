import { useSignal } from '@preact/signals';
import { X } from 'lucide-preact';
import type { JSX } from 'preact';
import { counted, formatNumber } from '../../../base/wording.ts';
import type { Report, Skipped } from '../../../store/import/tally.ts';
import type { Importer } from '../importer.ts';

const SKIPPED_STEP = 100;

function timeLeft(seconds: number): string {
  if (seconds < 5) return 'a few seconds left';
  if (seconds < 55) return `about ${Math.ceil(seconds / 5) * 5} seconds left`;
  if (seconds < 90 * 60) return `about ${counted(Math.round(seconds / 60), 'minute')} left`;
  return `about ${counted(seconds / 3600, 'hour')} left`;
}

function activity({ listed, done, total }: Report): string {
  if (listed) return `Looking through ${counted(listed, 'file')}`;
  return total === 0 ? 'Looking for photos' : `Adding ${formatNumber(done)} of ${formatNumber(total)}`;
}

function quietLine({ known, videos, others, deleted }: Report): string {
  const passed = [videos > 0 && counted(videos, 'video'), others > 0 && counted(others, 'other file')];
  return [
    known > 0 && `${counted(known)} already in the library.`,
    videos + others > 0 && `Not photos: ${passed.filter(Boolean).join(' and ')}.`,
    deleted > 0 && `Left out: ${counted(deleted, 'deleted file')}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function SkippedFiles({ skipped }: { skipped: Skipped[] }): JSX.Element {
  const shown = useSignal(SKIPPED_STEP);
  const showMore = () => {
    shown.value += SKIPPED_STEP * 10;
  };
  return (
    <section class="skipped" aria-label="Skipped">
      <details open>
        <summary>Skipped {counted(skipped.length, 'file')}</summary>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the list scrolls, also by keyboard */}
        <ul tabIndex={0}>
          {skipped.slice(0, shown.value).map(({ path, cause }, index) => (
            <li key={index}>
              <bdi>{path}</bdi> <span class="quiet">{cause}</span>
            </li>
          ))}
        </ul>
        {skipped.length > shown.value && (
          <button type="button" class="button" onClick={showMore}>
            Show more
          </button>
        )}
      </details>
    </section>
  );
}

/** A slim bar while an import runs, and afterwards whatever there is to say about it. */
export function ImportProgress({ importer }: { importer: Importer }): JSX.Element | null {
  const running = importer.running.value;
  const report = importer.report.value;
  const { listed, done, total, secondsLeft, skipped, failure } = report;
  const quiet = quietLine(report);
  if (!running && !quiet && !failure && skipped.length === 0) return null;
  return (
    <section class="import-bar" aria-label="Import">
      <div class="import-facts">
        {running && (
          <div class="import-activity">
            {listed === undefined && total > 0 ? (
              <progress key="known" aria-label="Adding photos" max={total} value={done} />
            ) : (
              <progress key="unknown" aria-label="Adding photos" />
            )}
            <span>{activity(report)}</span>
            {secondsLeft !== undefined && <span class="quiet">{timeLeft(secondsLeft)}</span>}
          </div>
        )}
        {failure && (
          <p class="error" role="alert">
            The import stopped. {failure}
          </p>
        )}
        {quiet && <p class="quiet">{quiet}</p>}
        {skipped.length > 0 && <SkippedFiles skipped={skipped} />}
      </div>
      {running ? (
        <button key="cancel" type="button" class="button plain" onClick={importer.cancel}>
          Cancel
        </button>
      ) : (
        <button type="button" class="button plain" aria-label="Dismiss the report" onClick={importer.dismiss}>
          <X />
        </button>
      )}
    </section>
  );
}
