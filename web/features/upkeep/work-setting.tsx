import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { counted } from '../../base/wording.ts';
import type { WorkStatus } from '../../store/work/calls.ts';
import { reportFailure } from '../../ui/notice.tsx';
import { Setting } from '../../ui/setting.tsx';
import {
  allowFolder,
  canKeepFolder,
  chooseFolder,
  lastExchange,
  leaveFolder,
  obstacle,
  refreshStatus,
  saveWorkFile,
  status,
} from './work.ts';
import { WorkButton } from './work-button.tsx';

const PLACES = { folder: 'in the work folder', file: 'as a file', backup: 'in a backup' };

function lastSaved({ last, unsaved }: WorkStatus): string {
  if (!last) return 'Not saved outside this browser yet.';
  const when = new Date(last.at).toLocaleString('en-GB', { dateStyle: 'long', timeStyle: 'short' });
  return `Last saved ${when}, ${PLACES[last.to]}.${unsaved > 0 ? ` ${counted(unsaved, 'change')} since.` : ''}`;
}

function aboutFolder(name: string): string {
  const [problem, { unreadable = [], hasNewer = false } = {}] = [obstacle.value, lastExchange.value];
  if (problem)
    return 'cause' in problem
      ? `“${name}” can’t be written. ${problem.cause}`
      : `The browser asks you again before Huetrail writes to “${name}”.`;
  return [
    `Your work is saved in “${name}” after each change. Choose that folder on your other computers too.`,
    unreadable.length > 0 && `Passed over until whole: ${unreadable.join(', ')}.`,
    hasNewer && 'Another computer has a newer Huetrail. Update this one to get its work.',
  ]
    .filter(Boolean)
    .join(' ');
}

export function WorkSetting(): JSX.Element {
  useEffect(() => void refreshStatus().catch(reportFailure), []);
  const folder = status.value?.folder;
  const needsLeave = obstacle.value && 'needsLeave' in obstacle.value;
  return (
    <>
      <Setting
        title="Your work"
        about={`Albums, hearts and corrections. ${status.value ? lastSaved(status.value) : ''}`}
      >
        <WorkButton run={saveWorkFile}>Save as a file</WorkButton>
      </Setting>
      {canKeepFolder && (
        <Setting
          title="Work folder"
          about={
            folder
              ? aboutFolder(folder.name)
              : 'Saves your work after each change, and takes in the work that is there. A synced folder or a USB stick keeps two computers in step.'
          }
        >
          {needsLeave && <WorkButton run={allowFolder}>Allow</WorkButton>}
          <WorkButton run={folder ? leaveFolder : chooseFolder}>
            {folder ? 'Stop using it' : 'Choose a work folder'}
          </WorkButton>
        </Setting>
      )}
    </>
  );
}
