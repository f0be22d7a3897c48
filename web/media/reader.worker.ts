import { expose } from 'comlink';
import { loadImaging } from './imaging.ts';
import { heapSize } from './picture.ts';
import { readFile, renderChecked, renderFile, showsAsItIs } from './read.ts';
import { sniff } from './sniff.ts';

/** More than a camera's files take, so a worker that has met a giant is replaced. */
const MAX_HEAP_BYTES = 256 << 20;

/** A job's result, and whether the worker had better be replaced. */
interface Answer<Value> {
  value: Value;
  bloated: boolean;
}

const loaded = loadImaging();
// As an error event, which the page tells apart from a file's fault.
loaded.catch(reportError);

const job =
  <Args extends unknown[], Value>(work: (...args: Args) => Promise<Value>) =>
  async (...args: Args): Promise<Answer<Value>> => {
    await loaded;
    return { value: await work(...args), bloated: heapSize() > MAX_HEAP_BYTES };
  };

const jobs = {
  read: job(readFile),
  render: job(renderFile),
  renderChecked: job(renderChecked),
  showsAsItIs: job(showsAsItIs),
  sniff: job(async (head: Uint8Array<ArrayBuffer>) => sniff(head)),
};

export type Jobs = typeof jobs;
expose(jobs);
