import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { useAnswer } from '../../browse/use-answer.ts';
import { useWalk } from '../../browse/walk.ts';
import type { PhotoId } from '../../catalogue/photo.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { reportFailure } from '../../ui/notice.tsx';
import { counted, formatBytes, formatNumber } from '../../ui/wording.ts';
import { job, progress, publish } from '../job.ts';
import { canWriteFolders } from '../output/folder.ts';
import { UNTITLED, unticked, wishes } from './choices.ts';
import { Forecast } from './forecast.tsx';
import { Review } from './review.tsx';
import { Settings } from './settings.tsx';
import { sourcesAt } from './sources.ts';
import { usePlan } from './use-plan.ts';

const NO_PHOTOS: PhotoId[] = [];

function JobLine(): JSX.Element {
  const current = job.value;
  if (current?.state === 'running') {
    const { photos, bytes } = progress.value;
    const isPastPhotos = photos === current.total;
    return (
      <div class="publish-job">
        <progress
          aria-label="Writing the site"
          max={current.total}
          value={isPastPhotos ? undefined : photos}
        />
        {isPastPhotos ? 'Writing the pages' : `${formatNumber(photos)} of ${counted(current.total)}`},{' '}
        {formatBytes(bytes)}
      </div>
    );
  }
  const stopped = current?.state === 'stopped' ? current : undefined;
  return (
    <p class={stopped?.problem ? 'publish-job error' : 'publish-job'} role="alert">
      {stopped && (stopped.problem ? `The site was not saved. ${stopped.problem}` : 'Cancelled.')}
    </p>
  );
}

/** What goes out, and how. */
export function Setup({ onClose }: { onClose(): void }): JSX.Element {
  const walk = useWalk();
  const sources = useAnswer(() => sourcesAt(walk.place), []);
  const [sourceAt, setSourceAt] = useState(0);
  const offered = sources?.[sourceAt]?.ids ?? NO_PHOTOS;
  const ids = useMemo(() => offered.filter((id) => !unticked.value.has(id)), [offered, unticked.value]);
  const running = job.value?.state === 'running' ? job.value : undefined;
  const planning = usePlan(ids, wishes.value);
  const { ready } = planning;

  const start = (parent?: FileSystemDirectoryHandle) => {
    const title = wishes.value.title.trim() || UNTITLED;
    if (ready) publish(ready.chosen, { ...wishes.value, title, side: ready.plan.side }, parent);
  };
  const tickAll = () => {
    const here = new Set(offered);
    unticked.value = new Set([...unticked.value].filter((id) => !here.has(id)));
  };

  const actions = (
    <>
      <JobLine />
      {canWriteFolders() && !running && (
        <button
          type="button"
          class="button"
          disabled={!ready}
          onClick={() => showDirectoryPicker({ mode: 'readwrite' }).then(start, reportFailure)}
        >
          Save to a folder
        </button>
      )}
      <button
        type="button"
        class={running ? 'button' : 'button primary'}
        disabled={!ready && !running}
        onClick={() => (running ? running.cancel() : start())}
      >
        {running ? 'Cancel' : 'Download site'}
      </button>
    </>
  );
  return (
    <Dialog title="Publish" wide actions={actions} onClose={onClose}>
      <div class="publish" inert={Boolean(running)}>
        <div class="publish-photos">
          <div class="row">
            <select
              class="field"
              aria-label="What to publish"
              value={sourceAt}
              onChange={({ currentTarget }) => setSourceAt(currentTarget.selectedIndex)}
            >
              {sources?.map(({ name, ids }, at) => (
                <option key={name} value={at}>
                  {name} ({formatNumber(ids.length)})
                </option>
              ))}
            </select>
            <p class="quiet" aria-live="polite">
              {sources && `${counted(ids.length)} will go out. `}
              {ids.length < offered.length
                ? `${formatNumber(offered.length - ids.length)} left out.`
                : offered.length > 0 && 'Untick any to leave it out.'}
            </p>
            {ids.length < offered.length && (
              <button type="button" class="button plain" onClick={tickAll}>
                Tick all
              </button>
            )}
          </div>
          <Review ids={offered} />
        </div>
        <div class="publish-side">
          <Settings />
          {ids.length > 0 && <Forecast planning={planning} />}
        </div>
      </div>
    </Dialog>
  );
}
