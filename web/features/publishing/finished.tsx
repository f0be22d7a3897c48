import { useSignal } from '@preact/signals';
import { Copy } from 'lucide-preact';
import type { JSX } from 'preact';
import { messageOf } from '../../base/errors.ts';
import { counted, countedWithVideos, formatBytes } from '../../base/wording.ts';
import {
  GIT_COMMANDS,
  type HostedKind,
  PAGES_LIMIT_BYTES,
  PREVIEWS,
  PUBLIC_WARNING,
  STEPS,
} from '../../site/hosting.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { Refusals } from './forecast.tsx';
import type { Result } from './job.ts';

/** Of a download it is only known that the browser has it. */
export const summaryOf = ({ photos, videos, bytes, name, isFolder }: Result): string =>
  `${isFolder ? `Saved ${name}` : `Sent ${name} to your downloads`}: ${countedWithVideos(photos, videos)}, ${formatBytes(bytes)}.`;

function HostingSteps({ kind, result }: { kind: HostedKind; result: Result }): JSX.Element {
  const copied = useSignal('');
  const copy = async () => {
    copied.value = await navigator.clipboard.writeText(`${GIT_COMMANDS}\n`).then(() => 'Copied.', messageOf);
  };
  return (
    <>
      {result.bytes > PAGES_LIMIT_BYTES && (
        <p class="error">That is more than the {formatBytes(PAGES_LIMIT_BYTES)} that GitHub Pages takes.</p>
      )}
      <p>
        {!result.isFolder && 'Once the download has finished, unpack it into a folder of its own. '}
        {PREVIEWS[kind]}
      </p>
      <h3>To put it on GitHub Pages</h3>
      <p>{PUBLIC_WARNING}</p>
      <ol class="stack">
        <li>{STEPS.create}</li>
        <li>{STEPS.signIn}</li>
        <li>
          {STEPS.push}
          <pre>{GIT_COMMANDS}</pre>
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
    </>
  );
}

interface FinishedProps {
  result: Result;
  onBack(): void;
  onClose(): void;
}

/** What came out, and how to pass it on. */
export function Finished({ result, onBack, onClose }: FinishedProps): JSX.Element {
  const { kind, previews } = result;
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
    <Dialog title={`Your ${kind === 'file' ? 'album' : 'site'} is ready`} actions={actions} onClose={onClose}>
      <div class="publish-finished stack">
        <p>
          <strong>{summaryOf(result)}</strong>{' '}
          {previews > 0 && `${counted(previews, 'picture')} came from a preview.`}
        </p>
        <Refusals refusals={result.refusals} />
        {kind === 'file' ? (
          <p>
            Send it as you would any file. It opens in a browser or in a phone’s preview, and needs no
            connection.
          </p>
        ) : (
          <HostingSteps kind={kind} result={result} />
        )}
      </div>
    </Dialog>
  );
}
