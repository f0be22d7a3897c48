import { X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { WorkStatus } from '../../store/work/calls.ts';
import { reportFailure } from '../../ui/notice.tsx';
import {
  allowFolder,
  canKeepFolder,
  chooseFolder,
  obstacle,
  putOffSaving,
  saveWorkFile,
  status,
} from './work.ts';
import { WorkButton } from './work-button.tsx';
import './work-banner.css';

const DAY_MS = 86_400_000;
/** So many changes are worth saving at once, and any is after a day. */
const MANY_CHANGES = 10;
const PUT_OFF_MS = 7 * DAY_MS;
/** The bar moves the photos down, so it waits for a pause in the work. */
const LULL_MS = 4000;

function isWorthSaving({ unsaved, unsavedSince = Date.now(), putOff = 0 }: WorkStatus): boolean {
  const now = Date.now();
  return (
    (unsaved >= MANY_CHANGES || (unsaved > 0 && now - unsavedSince > DAY_MS)) &&
    Math.abs(now - putOff) > PUT_OFF_MS
  );
}

/** Offers to save work that is only in this browser, and says when the work folder can't be written. */
export function WorkBanner(): JSX.Element | null {
  const [isCalm, setCalm] = useState(false);
  const [isDismissed, setDismissed] = useState(false);
  const [work, problem] = [status.value, obstacle.value];
  const isDue = Boolean(work && !work.folder && isWorthSaving(work));
  useEffect(() => {
    const timer = setTimeout(() => setCalm(isDue), isDue ? LULL_MS : 0);
    return () => clearTimeout(timer);
  }, [isDue, work?.unsaved]);
  const name = work?.folder?.name;
  const needsLeave = problem && 'needsLeave' in problem;
  // A USB stick may be away for weeks, which matters only once there is something to save.
  const isStuck = name !== undefined && !isDismissed && (needsLeave || (problem && Boolean(work?.unsaved)));
  if (!isStuck && !(isDue && isCalm)) return null;
  const dismiss = () => (isStuck ? setDismissed(true) : putOffSaving().catch(reportFailure));
  return (
    <section class="work-bar" aria-label="Your work">
      <div class="row">
        <p>
          {!isStuck &&
            'Your latest albums, hearts and corrections are only in this browser, which may delete them.'}
          {isStuck && needsLeave && `Allow Huetrail to go on saving your work in “${name}”.`}
          {isStuck && 'cause' in problem && `Your work can’t be saved in “${name}”. ${problem.cause}`}
        </p>
        {isStuck && needsLeave && <WorkButton run={allowFolder}>Allow</WorkButton>}
        {canKeepFolder && !needsLeave && <WorkButton run={chooseFolder}>Keep it in a folder</WorkButton>}
        {!needsLeave && <WorkButton run={saveWorkFile}>Save my work</WorkButton>}
      </div>
      <button type="button" class="button plain" aria-label="Not now" title="Not now" onClick={dismiss}>
        <X />
      </button>
    </section>
  );
}
