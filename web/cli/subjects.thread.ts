import { workerData } from 'node:worker_threads';
import { expose } from 'comlink';
import { modelIn } from '../../scripts/model/provide.ts';
import { vectorRecordOf } from '../media/model/encoders.ts';
import { wasmBytes } from './installed.ts';

const encode = await modelIn(workerData.folder, wasmBytes).pictureEncoder();

const jobs = {
  vectorsOf: (pictures: Uint8Array<ArrayBuffer>) => ({
    value: vectorRecordOf(encode, pictures),
    bloated: false,
  }),
};

export type Jobs = typeof jobs;
expose(jobs, workerData.port);
