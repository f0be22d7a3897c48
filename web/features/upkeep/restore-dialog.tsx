import { type JSX, render } from 'preact';
import { useState } from 'preact/hooks';
import type { Preview } from '../../store/backup/preview.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { onSingleClick } from './confirmation.tsx';
import './library.css';

interface RestoreDialogProps extends Preview {
  onRestore(goesBack: boolean): void;
  onClose(): void;
}

function RestoreDialog({
  isWorkOnly,
  merging,
  goingBack,
  onRestore,
  onClose,
}: RestoreDialogProps): JSX.Element {
  const [goesBack, setGoesBack] = useState(false);
  const effects = (goesBack && goingBack) || merging;
  const what = isWorkOnly ? 'file' : 'backup';
  const restore = () => {
    onClose();
    onRestore(goesBack);
  };
  const actions = (
    <>
      <button type="button" class="button" onClick={onSingleClick(onClose)}>
        Cancel
      </button>
      <button type="button" class="button primary" onClick={onSingleClick(restore)}>
        Restore
      </button>
    </>
  );
  return (
    <Dialog title={`Restore this ${what}?`} actions={actions} onClose={onClose}>
      <div class="stack restore">
        {goingBack && (
          <div class="row">
            <button type="button" class="pill" aria-pressed={!goesBack} onClick={() => setGoesBack(false)}>
              Merge
            </button>
            <button type="button" class="pill" aria-pressed={goesBack} onClick={() => setGoesBack(true)}>
              Go back to this {what}
            </button>
          </div>
        )}
        <p class="quiet">
          {goesBack
            ? `Your work becomes as it is in the ${what}. Photos added since stay, and so do unticks in sites.`
            : `Where the ${what} and the library differ, the later change wins.`}{' '}
          You can undo this.
        </p>
        <div aria-live="polite">
          {effects.length === 0 ? (
            <p>The library has all the work of this {what} already, or later changes to it.</p>
          ) : (
            <ul aria-label="What will change">
              {effects.map((text) => (
                <li key={text}>{text}</li>
              ))}
            </ul>
          )}
        </div>
      </div>
    </Dialog>
  );
}

/** It lies over whatever is open, since a backup can be dropped anywhere. */
export function askToRestore(preview: Preview, onRestore: RestoreDialogProps['onRestore']): void {
  const place = document.body.appendChild(document.createElement('div'));
  const onClose = () => {
    render(null, place);
    place.remove();
  };
  render(<RestoreDialog {...{ ...preview, onRestore, onClose }} />, place);
}
