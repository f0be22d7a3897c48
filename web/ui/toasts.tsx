import { createPortal, type JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { formatNumber } from '../base/wording.ts';
import { jobs, type RunningJob } from '../jobs/registry.ts';
import { topModal } from './dialog.tsx';
import { NoticeBar, notice } from './notice.tsx';

function Job({ job: { name, kind, progress, action, cancel } }: { job: RunningJob }): JSX.Element {
  const { done = 0, total, detail } = progress.value;
  const amount = total ? `${formatNumber(done)} of ${formatNumber(total)}` : done > 0 && formatNumber(done);
  return (
    <div class={`job ${kind}`}>
      <p>
        <b>{name}</b> <span class="quiet">{[amount, detail].filter(Boolean).join(' · ')}</span>
      </p>
      {total ? (
        <progress key="known" aria-label={name} value={done} max={total} />
      ) : (
        <progress aria-label={name} />
      )}
      {action && (
        <button type="button" class="button plain" onClick={action.run}>
          {action.name}
        </button>
      )}
      {cancel && (
        <button type="button" class="button plain" onClick={cancel}>
          Cancel
        </button>
      )}
    </div>
  );
}

/** The jobs of a kind, each with a progress bar that has its name. */
export function Jobs({ kind }: { kind: RunningJob['kind'] }): JSX.Element {
  return <>{jobs.value.map((job) => job.kind === kind && <Job key={job.id} job={job} />)}</>;
}

function Floating({ host }: { host: Element }): JSX.Element {
  const layer = useRef<HTMLElement>(null);
  useLayoutEffect(() => layer.current?.showPopover(), [host]);
  return (
    <section ref={layer} class="toasts" popover="manual" aria-label="Notices">
      <Jobs kind="foreground" />
      <NoticeBar />
    </section>
  );
}

/** The latest notice and the jobs that the user waits for. They go inside a modal, or they would be inert. */
export function Toasts(): JSX.Element | null {
  if (!notice.value && !jobs.value.some(({ kind }) => kind === 'foreground')) return null;
  const host = topModal.value ?? document.body;
  return createPortal(<Floating host={host} />, host);
}
