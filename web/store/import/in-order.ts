import pLimit from 'p-limit';

import type { ImportedPhoto } from '../../catalogue/photo.ts';
import type { Run, Step } from './reading.ts';

/** How far reading may run ahead of filing. It bounds memory, whatever the size of the drop. */
export const READ_AHEAD = 512;
/** The first photos are filed almost at once. Later batches are rarer, since each redraws the page. */
const BATCH_MS = { first: 50, longest: 1000 };
const MAX_BATCH = 128;

/** Reads files side by side, and files their photos in the files' order whichever is read first. */
export async function fileInOrder<File>(
  files: File[],
  read: (file: File) => Promise<Step>,
  { target, tally, signal, concurrency }: Run,
): Promise<void> {
  const limit = pLimit(concurrency);
  const ahead: Promise<Step>[] = [];
  let started = 0;
  const batch: ImportedPhoto[] = [];
  let batchFiles = 0;
  let interval = BATCH_MS.first;
  let due = 0;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let overdue: Promise<undefined> | undefined;

  const store = async () => {
    const photos = batch.splice(0);
    const { fates, refusal } = photos.length > 0 ? await target.fileArrivals(photos) : { fates: [] };
    for (const [at, fate] of fates.entries()) tally.file(photos[at] as ImportedPhoto, fate);
    if (refusal) throw new Error(refusal);
    tally.counts.done += batchFiles;
    tally.show();
    batchFiles = 0;
    due = performance.now() + interval;
    clearTimeout(timer);
    overdue = new Promise((resolve) => {
      timer = setTimeout(() => resolve(undefined), interval);
    });
    interval = Math.min(BATCH_MS.longest, interval * 2);
  };

  try {
    while (started < files.length || ahead.length > 0) {
      signal.throwIfAborted();
      for (const file of files.slice(started, started + READ_AHEAD - ahead.length)) {
        const reading = limit(read, file);
        // A failure is thrown below, in its turn.
        reading.catch(() => {});
        ahead.push(reading);
        started++;
      }
      // Photos that are ready do not wait for a slow file.
      if (batchFiles > 0 && !(await Promise.race([ahead[0], overdue]))) await store();
      const photo = (await ahead.shift())?.();
      if (photo) batch.push(photo);
      if (++batchFiles >= MAX_BATCH || performance.now() >= due) await store();
    }
  } finally {
    limit.clearQueue();
    // What was read before a cancel is kept.
    await store().finally(() => clearTimeout(timer));
  }
}
