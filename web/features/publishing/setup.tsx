import { Globe } from 'lucide-preact';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { counted, formatNumber } from '../../base/wording.ts';
import type { PhotoId } from '../../catalogue/photo.ts';
import { library } from '../../library/library.ts';
import { PUBLIC_WARNING } from '../../site/hosting.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { reportFailure } from '../../ui/notice.tsx';
import { useWalk } from '../../walk/walk.ts';
import { sourceName, UNTITLED, unticked, wishes } from './choices.ts';
import { Forecast } from './forecast.tsx';
import { job, publish } from './job.ts';
import { Review } from './review.tsx';
import { Settings } from './settings.tsx';
import { usePlan } from './use-plan.ts';
import { useSources } from './use-sources.ts';
import { canWriteFolders } from './write-folder.ts';

const NO_PHOTOS: PhotoId[] = [];

/** What goes out, and how. */
export function Setup({ onClose }: { onClose(): void }): JSX.Element {
  const walk = useWalk();
  const sources = useSources(walk.place);
  const source = sources?.find(({ name }) => name === sourceName.value) ?? sources?.[0];
  const offered = source?.ids ?? NO_PHOTOS;
  const ids = useMemo(() => offered.filter((id) => !unticked.value.has(id)), [offered, unticked.value]);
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
      <div class="publish-note">
        {job.value?.state === 'stopped' && (
          <p class={job.value.problem && 'error'} role="alert">
            {job.value.problem ?? 'Cancelled. Nothing was saved.'}
          </p>
        )}
        <p>
          <Globe /> {PUBLIC_WARNING}
        </p>
      </div>
      {canWriteFolders() && (
        <button
          type="button"
          class="button"
          disabled={!ready}
          onClick={() => showDirectoryPicker({ mode: 'readwrite' }).then(start, reportFailure)}
        >
          Save to a folder
        </button>
      )}
      <button type="button" class="button primary" disabled={!ready} onClick={() => start()}>
        Download site
      </button>
    </>
  );
  return (
    <Dialog title="Publish" wide actions={actions} onClose={onClose}>
      <div class="publish">
        <div class="publish-photos">
          <div class="row">
            <select
              class="field"
              aria-label="What to publish"
              value={source?.name}
              onChange={({ currentTarget }) => {
                sourceName.value = currentTarget.value;
              }}
            >
              {sources?.map(({ name, ids }) => (
                <option key={name} value={name}>
                  {name} ({formatNumber(ids.length)})
                </option>
              ))}
            </select>
            <p class="quiet" aria-live="polite">
              {sources && `${counted(ids.length)} will go out. `}
              {ids.length < offered.length
                ? `${formatNumber(offered.length - ids.length)} left out.`
                : offered.length > 0 && 'Untick any to leave it out.'}
              {library.leftOut.value.length > 0 && ' Folders that you left out stay out.'}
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
