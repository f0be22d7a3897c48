import { useSignal } from '@preact/signals';
import { Copy } from 'lucide-preact';
import type { JSX } from 'preact';
import { counted, formatBytes } from '../../base/wording.ts';
import { gitCommands, PAGES_LIMIT_BYTES, PREVIEWS, PUBLIC_WARNING, STEPS } from '../../site/hosting.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { messageOf } from '../../ui/notice.tsx';
import type { Result } from './job.ts';

export const summaryOf = ({ photos, bytes, name }: Result): string =>
  `Saved ${name}: ${counted(photos)}, ${formatBytes(bytes)}.`;

/** What came out, and how to put it on GitHub Pages. */
export function Finished({
  result,
  onBack,
  onClose,
}: {
  result: Result;
  onBack(): void;
  onClose(): void;
}): JSX.Element {
  const commands = gitCommands(result.kind);
  const copied = useSignal('');
  const copy = async () => {
    copied.value = await navigator.clipboard.writeText(`${commands}\n`).then(() => 'Copied.', messageOf);
  };
  const actions = (
    <>
      <button type="button" class="button" onClick={onBack}>
        Back
      </button>
      <button type="button" class="button primary" onClick={onClose}>
        Done
      </button>
    </>
  );
  return (
    <Dialog title="Your site is ready" actions={actions} onClose={onClose}>
      <div class="publish-finished stack">
        <p>
          <strong>{summaryOf(result)}</strong>{' '}
          {result.previews > 0 && `${counted(result.previews, 'picture')} came from a preview.`}
        </p>
        {result.bytes > PAGES_LIMIT_BYTES && (
          <p class="error">That is more than the {formatBytes(PAGES_LIMIT_BYTES)} that GitHub Pages takes.</p>
        )}
        <p>
          {result.isZip && 'Unpack it into a folder of its own. '}
          {PREVIEWS[result.kind]}
        </p>
        <h3>To put it on GitHub Pages</h3>
        <p>{PUBLIC_WARNING}</p>
        <ol class="stack">
          <li>{STEPS.create}</li>
          <li>
            {STEPS.push}
            <pre>{commands}</pre>
            <div class="row">
              <button type="button" class="button" onClick={copy}>
                <Copy /> Copy the commands
              </button>
              <span aria-live="polite">{copied}</span>
            </div>
          </li>
          <li>{STEPS.switchOn}</li>
          <li>{STEPS.visit}</li>
        </ol>
        <p class="quiet">These steps are in the site’s README.txt too.</p>
      </div>
    </Dialog>
  );
}
