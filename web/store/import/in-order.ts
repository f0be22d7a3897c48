import pLimit from 'p-limit';
import type { Tally } from './tally.ts';
import type { FoundFile, ImportedPhoto, ImportTarget } from './target.ts';

/** How far reading may run ahead of filing. It bounds memory, whatever the size of the drop. */
export const READ_AHEAD = 512;
/** The first photos are filed almost at once. Later batches are rarer, since each redraws the page. */
const BATCH_MS = { first: 50, longest: 1000 };
const MAX_BATCH = 128;

export interface Filing {
  target: ImportTarget;
  tally: Tally;
  signal: AbortSignal;
  /** How many files to read at once. */
  concurrency: number;
  /** Resolves to a step that is taken in the files' order and gives the photo, if the file holds one. */
  read(file: FoundFile): Promise<() => ImportedPhoto | undefined>;
  onFiled?(photos: ImportedPhoto[]): void;
}

/** Reads files side by side, and files their photos in the files' order whichever is read first. */
export async function fileInOrder(files: FoundFile[], filing: Filing): Promise<void> {
  const { target, tally, signal } = filing;
  const limit = pLimit(filing.concurrency);
  const ahead: ReturnType<Filing['read']>[] = [];
  let started = 0;
  const batch: ImportedPhoto[] = [];
  let batchFiles = 0;
  let interval = BATCH_MS.first;
  let due = 0;
  let overdue: Promise<undefined> | undefined;

  const store = async () => {
    const photos = batch.splice(0);
    const added = photos.length > 0 ? await target.add(photos) : 0;
    filing.onFiled?.(photos);
    tally.counts.known += photos.length - added;
    tally.counts.done += batchFiles;
    tally.show();
    batchFiles = 0;
    due = performance.now() + interval;
    overdue = new Promise((resolve) => setTimeout(resolve, interval));
    interval = Math.min(BATCH_MS.longest, interval * 2);
  };

  try {
    while (started < files.length || ahead.length > 0) {
      signal.throwIfAborted();
      for (const file of files.slice(started, started + READ_AHEAD - ahead.length)) {
        const reading = limit(filing.read, file);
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
    await store();
  }
}
