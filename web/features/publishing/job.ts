// The one site that is being written. It goes on if the dialog is closed.
import { computed, signal } from '@preact/signals';
import { isAbort, messageOf } from '../../base/errors.ts';
import { formatBytes } from '../../base/wording.ts';
import { zipOf } from '../../base/zip.ts';
import { type Job, jobs, runJob } from '../../jobs/registry.ts';
import { saveFile } from '../../jobs/save-file.ts';
import { service } from '../../library/connection.ts';
import { SITE_NAME } from '../../site/hosting.ts';
import { makeSite, type Progress } from '../../site/make-site.ts';
import { withRecord } from '../../site/record.ts';
import { type Kind, type SiteFile, UNTITLED } from '../../site/site.ts';
import { refusalOf } from '../../site/videos.ts';
import { browserWorkshop } from './browser-workshop.ts';
import { CHANGED_MEANWHILE, gather, type Order, screened } from './gather.ts';
import { whenStored } from './use-site.ts';
import { writeFolder } from './write-folder.ts';

const JOB_NAME = 'Writing the site';
const MAX_NAME_LETTERS = 60;

export interface Result extends Progress {
  kind: Kind;
  /** Of the download or the folder. */
  name: string;
  /** Only then is it known to be on the disk. */
  isFolder: boolean;
  /** Why each video that stayed out did. */
  refusals: string[];
}

/** How the last job ended: with a site, with a problem, or with neither if it was cancelled. */
export const outcome = signal<{ result?: Result; problem?: string } | undefined>(undefined);

export const isWriting = computed(() => jobs.value.some(({ name }) => name === JOB_NAME));

const askBeforeLeaving = (event: Event) => event.preventDefault();

/** The browser makes a download's name fit the disk. */
const oneFileName = (title: string): string =>
  `${[...(title.trim() || UNTITLED)].slice(0, MAX_NAME_LETTERS).join('')}.html`;

async function checkStillGoing({ siteId, ids }: Order): Promise<void> {
  if (!(await service.mayGoOut(siteId, ids))) throw new Error(CHANGED_MEANWHILE);
}

async function write(
  order: Order,
  side: number,
  job: Job,
  parent?: FileSystemDirectoryHandle,
): Promise<Result> {
  addEventListener('beforeunload', askBeforeLeaving, { signal: job.signal });
  const { kind, title } = order.settings;
  await whenStored();
  await checkStillGoing(order);
  const workshop = await browserWorkshop();
  const screening = await screened(workshop, order, job.signal);
  const chosen = await gather(workshop, { ...order, ids: screening.ids }, screening);
  let latest: Progress = { photos: 0, videos: 0, previews: 0, bytes: 0 };
  async function* files(): AsyncGenerator<SiteFile> {
    const made = makeSite(workshop, chosen, { ...order.settings, side }, job.signal, (progress) => {
      latest = progress;
      job.report({ done: progress.photos, total: screening.ids.length, detail: formatBytes(progress.bytes) });
    });
    const photos = chosen.photos.map(({ siteId }) => siteId);
    yield* kind === 'file' ? made : withRecord(made, photos);
    await checkStillGoing(order);
  }
  const name = parent
    ? await writeFolder(parent, files())
    : kind === 'file'
      ? oneFileName(title)
      : `${SITE_NAME}.zip`;
  if (kind === 'file')
    await saveFile(name, new Blob(await Array.fromAsync(files(), ({ content }) => content)));
  else if (!parent) await saveFile(name, zipOf(files()));
  return { ...latest, kind, name, isFolder: Boolean(parent), refusals: screening.refused.map(refusalOf) };
}

/** Writes a new folder inside `parent` or, without one, downloads a ZIP or the one file. */
export async function publish(order: Order, side: number, parent?: FileSystemDirectoryHandle): Promise<void> {
  outcome.value = undefined;
  await runJob({ name: JOB_NAME, cancellable: true }, async (job) => {
    outcome.value = await write(order, side, job, parent).then(
      (result) => ({ result }),
      (error) => (isAbort(error) ? {} : { problem: `The site was not made. ${messageOf(error)}` }),
    );
  });
}
