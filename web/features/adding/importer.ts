import { computed, type ReadonlySignal, signal } from '@preact/signals';
import pLimit from 'p-limit';
import { JOBS_PER_WORKER } from '../../jobs/pool.ts';
import { workers } from '../../jobs/readers.ts';
import { stayAwake } from '../../jobs/stay-awake.ts';
import { type Outcome, runImport } from '../../store/import/run.ts';
import { fromHandle, type Source, sourcesOfDrop, sourcesOfFiles } from '../../store/import/source.ts';
import { type Report, Tally } from '../../store/import/tally.ts';
import type { ImportTarget } from '../../store/import/target.ts';
import { messageOf } from '../../ui/notice.tsx';

export type { Outcome };

/** Imports run one after another, in the order asked. None rejects: a failure shows in the report. */
export interface Importer {
  running: ReadonlySignal<boolean>;
  report: ReadonlySignal<Report>;
  /** Must be called during the drop or paste event. */
  importDrop(transfer: DataTransfer): Promise<Outcome>;
  /** Files from a folder picker keep their folders. `root` is the library's id, for a folder it knows. */
  importFiles(files: Iterable<File>, root?: string): Promise<Outcome>;
  /** A folder or a ZIP archive. */
  importHandle(handle: FileSystemDirectoryHandle | FileSystemFileHandle, root?: string): Promise<Outcome>;
  /** Stops the running import and those that wait. What is filed stays. */
  cancel(): void;
  /** Clears the report of a finished import. */
  dismiss(): void;
}

export function createImporter(target: ImportTarget): Importer {
  const tally = new Tally();
  const pending = signal(0);
  const inTurn = pLimit(1);
  let stop = new AbortController();

  const cancel = () => {
    stop.abort();
    stop = new AbortController();
  };

  async function enqueue(sources: Source[] | Promise<Source[]>): Promise<Outcome> {
    const { signal } = stop;
    if (pending.value++ === 0) tally.reset();
    const run = async () => {
      signal.throwIfAborted();
      workers.warm();
      return runImport(await sources, {
        target,
        tally,
        signal,
        concurrency: workers.size * JOBS_PER_WORKER,
        readFile: (file) => workers.run((jobs) => jobs.read(file), signal),
      });
    };
    try {
      return await inTurn(stayAwake<Outcome>, run);
    } catch (error) {
      if (!signal.aborted) {
        tally.counts.failure = messageOf(error);
        cancel();
      }
      tally.counts.total = tally.counts.done;
      return { found: [], complete: false };
    } finally {
      tally.show();
      pending.value--;
    }
  }

  return {
    running: computed(() => pending.value > 0),
    report: tally.report,
    importDrop: (transfer) => enqueue(sourcesOfDrop(transfer)),
    importFiles: (files, root) => enqueue(sourcesOfFiles(files).map((source) => ({ ...source, root }))),
    importHandle: (handle, root) => enqueue([{ node: fromHandle(handle), handle, root }]),
    cancel,
    dismiss: () => tally.reset(),
  };
}
