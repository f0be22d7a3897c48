import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { expose } from 'comlink';
import nodeEndpoint from 'comlink/dist/esm/node-adapter.js';
import { modelIn } from '../../scripts/model/provide.ts';
import { wasmBytes } from './installed.ts';

const encode = await modelIn(workerData, wasmBytes).pictureEncoder();

const jobs = {
  vectorOf: (thumbnail: Uint8Array<ArrayBuffer>) => ({ value: encode(thumbnail), bloated: false }),
};

export type Jobs = typeof jobs;
expose(jobs, nodeEndpoint(parentPort as MessagePort));
