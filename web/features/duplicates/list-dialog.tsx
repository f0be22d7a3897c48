import { Download } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { counted, formatBytes } from '../../base/wording.ts';
import type { Query } from '../../catalogue/query.ts';
import { runJob, whenIdle } from '../../jobs/registry.ts';
import { saveFile } from '../../jobs/save-file.ts';
import { service } from '../../library/connection.ts';
import { library } from '../../library/library.ts';
import { isThere } from '../../library/originals.ts';
import { SET_ASIDE_FOLDER } from '../../media/kept-out.ts';
import { topOf } from '../../store/locations.ts';
import { SPARE_LIST_NAME, type Spare, spareListText } from '../../store/spares.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { notify, reportFailure } from '../../ui/notice.tsx';
import { useAnswer } from '../../ui/use-answer.ts';
import { useWalk } from '../../walk/walk.ts';
import { bytesOf, isListed, type Plan, planner } from './plan.ts';
import { type CheckedList, checkedList, sparesOf } from './spare-list.ts';

const SHOWN_PATHS = 200;

interface Scope {
  query: Query;
  kind?: Plan['kind'];
}

interface Planned {
  plans: Plan[];
  names: Map<string, string>;
  /** Changes with any file on the list. */
  text: string;
}

/** From the library as it is now, since the view behind the dialog holds still during an import. */
async function plan({ query, kind }: Scope): Promise<Planned> {
  const [groups, { names, videos }] = await Promise.all([
    library.browsing.duplicates(query),
    service.foldersOnDisk(),
  ]);
  const plans = groups
    .filter((group) => !kind || group.kind === kind)
    .map(planner(library.stackChoices.peek(), videos));
  const files = plans.flatMap(({ files }) => files);
  return { plans, names, text: spareListText(sparesOf(files, names)) };
}

async function check(
  { plans, names }: Planned,
  signal: AbortSignal,
): Promise<CheckedList & { spares: Spare[] }> {
  // Reconnect goes on to rescan the folder.
  await whenIdle();
  signal.throwIfAborted();
  return runJob({ name: 'Checking the files', signal }, async (job) => {
    const listed = plans.flatMap(({ files }) => files.filter(isListed));
    const total = new Set(listed.flatMap(({ location, insteadOf }) => [location, insteadOf?.location])).size;
    let done = 0;
    const list = await checkedList(plans, (location) => {
      job.signal.throwIfAborted();
      job.report({ done: done++, total });
      return isThere(location);
    });
    return { ...list, spares: sparesOf(list.files, names) };
  });
}

function Steps({ spares }: { spares: Spare[] }): JSX.Element {
  const paths = spares.flatMap(({ path, keeper }) => [path, keeper.path]);
  const folders = new Set(
    paths.map((path) => (path.includes('/') ? `“${topOf(path)}”` : 'the added files’ folder')),
  );
  return (
    <ol class="duplicates-steps">
      <li>Download the list.</li>
      <li>
        Run Huetrail’s command in a terminal:<code>huetrail set-aside {SPARE_LIST_NAME} FOLDER…</code>For
        FOLDER give the path of {new Intl.ListFormat('en-GB').format(folders)}. The command checks each keeper
        on the disk, which a browser can’t, and moves the spare files into “{SET_ASIDE_FOLDER}”. It erases
        nothing.
      </li>
      <li>Rescan. Hearts, albums and corrected dates pass to the keepers.</li>
    </ol>
  );
}

/** Looks for the files on disk, and then offers the list. */
export function ListDialog({ onClose, ...scope }: Scope & { onClose(): void }): JSX.Element {
  const { ownership } = useWalk();
  const [attempt, setAttempt] = useState(0);
  const [isReconnecting, setReconnecting] = useState(false);
  const planned = useAnswer(() => plan(scope), [attempt, library.revision.value, library.stackChoices.value]);
  const asked = `${attempt} ${planned?.text}`;
  const answer = useAnswer(
    async (signal) => planned && { asked, list: await check(planned, signal) },
    [asked],
  );
  const list = answer?.asked === asked && !isReconnecting ? answer.list : undefined;
  const spares = list?.spares ?? [];
  const missing = list?.unchecked[0];

  const save = async () => {
    await saveFile(SPARE_LIST_NAME, new Blob([spareListText(spares)]));
    notify({ text: 'Sent to your downloads.' });
  };
  const reconnect = async () => {
    setReconnecting(true);
    try {
      if (missing) await ownership?.reconnect({ ...missing.photo, locations: [missing.location] });
    } finally {
      setAttempt(attempt + 1);
      setReconnecting(false);
    }
  };
  const actions = (
    <button
      type="button"
      class="button primary"
      disabled={spares.length === 0}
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
            ? `${counted(spares.length, 'file')} can go, which saves ${formatBytes(bytesOf(list.files))}.`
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
        {spares.length > 0 && (
          <>
            <Steps spares={spares} />
            <ul class="duplicates-paths">
              {spares.slice(0, SHOWN_PATHS).map(({ path, modified }) => (
                <li key={`${modified} ${path}`}>{path}</li>
              ))}
              {spares.length > SHOWN_PATHS && (
                <li class="quiet">and {counted(spares.length - SHOWN_PATHS, 'other')}</li>
              )}
            </ul>
          </>
        )}
      </div>
    </Dialog>
  );
}
