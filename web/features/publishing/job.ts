// The one site that is being written. It goes on if the dialog is closed.
import { signal } from '@preact/signals';
import { zipOf } from '../../base/zip.ts';
import { saveFile } from '../../jobs/save-file.ts';
import { stayAwake } from '../../jobs/stay-awake.ts';
import { library } from '../../library/library.ts';
import { SITE_NAME } from '../../site/hosting.ts';
import { makeSite, type Progress } from '../../site/make-site.ts';
import type { Chosen, Kind, SiteOptions } from '../../site/site.ts';
import { messageOf } from '../../ui/notice.tsx';
import { workshop } from './browser-workshop.ts';
import { writeFolder } from './write-folder.ts';

export interface Result extends Progress {
  kind: Kind;
  /** Of the ZIP or the folder. */
  name: string;
  isZip: boolean;
}

export type Job =
  | { state: 'running'; total: number; cancel(): void }
  | { state: 'done'; result: Result }
  | { state: 'stopped'; problem?: string };

const NO_PROGRESS: Progress = { photos: 0, previews: 0, bytes: 0 };
/** Painting the dialog for every file would take time from the work. */
const PROGRESS_MS = 200;

export const job = signal<Job | undefined>(undefined);
export const progress = signal(NO_PROGRESS);

const askBeforeLeaving = (event: Event) => event.preventDefault();

/** Writes a new folder inside `parent` or, without one, downloads a ZIP. */
export async function publish(
  chosen: Chosen,
  options: SiteOptions,
  parent?: FileSystemDirectoryHandle,
): Promise<void> {
  const stop = new AbortController();
  let latest = NO_PROGRESS;
  const files = makeSite(workshop, chosen, options, stop.signal, (reached) => {
    latest = reached;
  });
  const showing = setInterval(() => {
    progress.value = latest;
  }, PROGRESS_MS);
  const save = async () => {
    if (parent) return writeFolder(parent, files);
    await saveFile(`${SITE_NAME}.zip`, zipOf(files));
    return `${SITE_NAME}.zip`;
  };
  progress.value = latest;
  job.value = { state: 'running', total: chosen.photos.length, cancel: () => stop.abort() };
  library.working.value = true;
  addEventListener('beforeunload', askBeforeLeaving, { signal: stop.signal });
  try {
    const name = await stayAwake(save);
    job.value = { state: 'done', result: { ...latest, kind: options.kind, name, isZip: !parent } };
  } catch (error) {
    const isCancelled = error instanceof Error && error.name === 'AbortError';
    job.value = {
      state: 'stopped',
      problem: isCancelled ? undefined : `The site was not saved. ${messageOf(error)}`,
    };
  }
  clearInterval(showing);
  stop.abort();
  library.working.value = false;
}
