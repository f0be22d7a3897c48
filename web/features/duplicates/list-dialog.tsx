import { Download } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { pathLines } from '../../base/path-list.ts';
import { counted, formatBytes } from '../../base/wording.ts';
import { runJob } from '../../jobs/registry.ts';
import { saveFile } from '../../jobs/save-file.ts';
import { isThere } from '../../library/originals.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { notify, reportFailure } from '../../ui/notice.tsx';
import { useAnswer } from '../../ui/use-answer.ts';
import { useWalk } from '../../walk/walk.ts';
import { bytesOf, type CheckedList, checkedList, isListed, type Plan } from './plan.ts';

const SHOWN_PATHS = 200;

const check = (plans: Plan[], signal: AbortSignal): Promise<CheckedList> =>
  runJob({ name: 'Checking the files', signal }, (job) => {
    const listed = plans.flatMap(({ files }) => files.filter(isListed));
    const total = new Set(listed.flatMap(({ location, insteadOf }) => [location, insteadOf?.location])).size;
    let done = 0;
    return checkedList(plans, (location) => {
      job.signal.throwIfAborted();
      job.report({ done: done++, total });
      return isThere(location);
    });
  });

interface ListDialogProps {
  plans: Plan[];
  onClose(): void;
}

/** Looks for the files on disk, and then offers the list. */
export function ListDialog({ plans, onClose }: ListDialogProps): JSX.Element {
  const { ownership } = useWalk();
  const [attempt, setAttempt] = useState(0);
  const answer = useAnswer(async (signal) => ({ plans, list: await check(plans, signal) }), [plans, attempt]);
  const list = answer?.plans === plans ? answer.list : undefined;
  const paths = list?.files.map(({ location }) => location.path) ?? [];
  const missing = list?.unchecked[0];

  const save = async () => {
    await saveFile('files-to-delete.txt', new Blob([pathLines(paths)]));
    notify({ text: 'Sent to your downloads.' });
  };
  const reconnect = async () => {
    if (missing) await ownership?.reconnect({ ...missing.photo, locations: [missing.location] });
    setAttempt(attempt + 1);
  };
  const actions = (
    <button
      type="button"
      class="button primary"
      disabled={paths.length === 0}
      onClick={() => save().catch(reportFailure)}
    >
      <Download />
      Download list
    </button>
  );
  return (
    <Dialog title="Files to delete" actions={actions} onClose={onClose}>
      <div class="stack">
        <p aria-live="polite">
          {list
            ? `${counted(paths.length, 'file')} can go, which saves ${formatBytes(bytesOf(list.files))}.`
            : 'Looking for the files…'}
        </p>
        {list && missing && (
          <div class="duplicates-warning">
            <p>
              {counted(list.unchecked.length, 'file')} left off the list: Huetrail can’t see that both the
              copy and its keeper are still there, unchanged. One that it can’t see is {missing.location.path}
              .
            </p>
            <button type="button" class="button" onClick={() => reconnect().catch(reportFailure)}>
              Reconnect
            </button>
          </div>
        )}
        {paths.length > 0 && (
          <>
            <ul class="duplicates-paths">
              {paths.slice(0, SHOWN_PATHS).map((path) => (
                <li key={path}>{path}</li>
              ))}
              {paths.length > SHOWN_PATHS && (
                <li class="quiet">and {counted(paths.length - SHOWN_PATHS, 'other')}</li>
              )}
            </ul>
            <p class="quiet">
              Huetrail deletes nothing itself. Each path starts at the folder that you added. Once you have
              deleted the files, rescan that folder.
            </p>
          </>
        )}
      </div>
    </Dialog>
  );
}
