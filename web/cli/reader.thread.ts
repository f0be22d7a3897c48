import { workerData } from 'node:worker_threads';
import { expose } from 'comlink';
import { loadMediaUnderNode } from '../media/node.ts';
import { platform } from '../media/platform.ts';
import { readerJobs } from '../media/reader-jobs.ts';
import { loadTraits, traitsOf } from '../media/traits.ts';
import { DiskFile, type FileAddress } from './disk-file.ts';
import { ffmpeg, frameByFfmpeg } from './ffmpeg.ts';
import { wasmBytes } from './installed.ts';

if (ffmpeg) platform.videoFrame = frameByFfmpeg;

const { read, readFrames, render, sniff } = readerJobs(loadMediaUnderNode(wasmBytes));

loadTraits({ wasmBinary: wasmBytes('traits') });

const onDisk =
  <Args extends unknown[], Result>(job: (file: Blob, ...args: Args) => Result) =>
  (file: FileAddress | Blob, ...args: Args): Result =>
    job(file instanceof Blob ? file : new DiskFile(file), ...args);

const jobs = {
  read: onDisk(read),
  readFrames: onDisk(readFrames),
  render: onDisk(render),
  sniff,
  async traits(thumbnail: Uint8Array<ArrayBuffer>) {
    return { value: await traitsOf(thumbnail), bloated: false };
  },
};

export type Jobs = typeof jobs;
expose(jobs, workerData.port);
