import type { JSX } from 'preact';
import { counted, formatBytes, formatNumber } from '../../base/wording.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { progress } from './job.ts';

interface RunningProps {
  total: number;
  onCancel(): void;
  onClose(): void;
}

export function Running({ total, onCancel, onClose }: RunningProps): JSX.Element {
  const { photos, bytes } = progress.value;
  const isPastPhotos = photos === total;
  const actions = (
    <button type="button" class="button" onClick={onCancel}>
      Cancel
    </button>
  );
  return (
    <Dialog title="Writing the site" actions={actions} onClose={onClose}>
      <div class="publish-running stack">
        <progress aria-label="Writing the site" max={total} value={isPastPhotos ? undefined : photos} />
        <p>
          {isPastPhotos ? 'Writing the pages' : `${formatNumber(photos)} of ${counted(total)}`},{' '}
          {formatBytes(bytes)}
        </p>
        <p class="quiet">You can close this and carry on. Keep the tab open until the site is ready.</p>
      </div>
    </Dialog>
  );
}
