import { workerData } from 'node:worker_threads';
import { expose } from 'comlink';
import { modelIn } from '../../scripts/model/provide.ts';
import { wasmBytes } from './installed.ts';

const encode = await modelIn(workerData.folder, wasmBytes).pictureEncoder();

const jobs = {
  vectorOf: (thumbnail: Uint8Array<ArrayBuffer>) => ({ value: encode(thumbnail), bloated: false }),
};

export type Jobs = typeof jobs;
expose(jobs, workerData.port);
