import { blobCollector } from '../base/memory.ts';
import type { Bytes } from './imaging.ts';
import { heapSize } from './picture.ts';
import { readFacts, showsAsItIs } from './read.ts';
import { readFrames, readItem, renderItem, renderItemChecked } from './read-item.ts';
import { MAX_FILE_BYTES } from './refusal.ts';
import { sniff } from './sniff.ts';

/** More than a camera's files take, so a worker that has met a giant is replaced. */
const MAX_HEAP_BYTES = 256 << 20;

type Job<Work extends (...args: never[]) => Promise<unknown>> = (
  ...args: Parameters<Work>
) => Promise<{ value: Awaited<ReturnType<Work>>; bloated: boolean }>;

const WORK = {
  read: readItem,
  readFacts,
  readFrames,
  render: renderItem,
  renderChecked: renderItemChecked,
  showsAsItIs,
  sniff: async (head: Bytes) => sniff(head),
};

export type Jobs = { [Name in keyof typeof WORK]: Job<(typeof WORK)[Name]> };

/** What a reader's worker or thread does for its pool, once the core is `loaded`. */
export function readerJobs(loaded: Promise<unknown>): Jobs {
  const doneWith = blobCollector();
  const job =
    (work: (...args: never[]) => Promise<unknown>) =>
    async (...args: never[]) => {
      await loaded;
      // What is no File was unpacked into memory, where earlier ones still lie.
      const [file]: unknown[] = args;
      if (file instanceof Blob && !(file instanceof File) && file.size <= MAX_FILE_BYTES) doneWith(file.size);
      return { value: await work(...args), bloated: heapSize() > MAX_HEAP_BYTES };
    };
  return Object.fromEntries(Object.entries(WORK).map(([name, work]) => [name, job(work)])) as Jobs;
}
