import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { counted } from '../../../base/wording.ts';
import type { RootSummary } from '../../../store/folders.ts';
import { Dialog } from '../../../ui/dialog.tsx';
import { reportFailure } from '../../../ui/notice.tsx';
import { joinFolders } from '../importer.ts';

interface JoinDialogProps {
  root: RootSummary;
  others: RootSummary[];
  onClose(): void;
}

export function JoinDialog({ root, others, onClose }: JoinDialogProps): JSX.Element {
  const namesake = others.find(({ nameOnDisk }) => nameOnDisk === root.nameOnDisk);
  const [other, setOther] = useState(namesake?.name ?? '');
  const join = () => joinFolders(root.name, other).then(onClose, reportFailure);
  const actions = (
    <button type="button" class="button primary" disabled={other === ''} onClick={join}>
      Join
    </button>
  );
  return (
    <Dialog title="Join two folders" actions={actions} onClose={onClose}>
      <div class="stack">
        <label class="stack">
          <span>
            <bdi>“{root.name}”</bdi> is the same folder on disk as
          </span>
          <select class="field" value={other} onChange={({ currentTarget }) => setOther(currentTarget.value)}>
            <option value="" disabled>
              Choose a folder
            </option>
            {others.map(({ name, photos }) => (
              <option key={name} value={name}>
                {name}, {counted(photos)}
              </option>
            ))}
          </select>
        </label>
        <p class="quiet">
          A picture that is in both becomes one photo, with its albums, heart and date. No file is changed.
        </p>
      </div>
    </Dialog>
  );
}
