// What an import needs of the page, fetched when the first one starts.
import { JOBS_PER_WORKER } from '../../jobs/pool.ts';
import { readers } from '../../jobs/readers.ts';
import { refuseUnreadable } from '../../media/refusal.ts';
import type { Reader } from '../../store/import/reading.ts';

const reader: Reader = {
  async read({ open }, options, signal) {
    const file = await open(signal).catch(refuseUnreadable);
    return readers.run((jobs) => jobs.read(file, options), signal);
  },
  sniff: (head, signal) => readers.run((jobs) => jobs.sniff(head), signal),
};

/** Starts the workers that read files. */
export function startReading(): { reader: Reader; concurrency: number } {
  readers.warm();
  return { reader, concurrency: readers.size * JOBS_PER_WORKER };
}
