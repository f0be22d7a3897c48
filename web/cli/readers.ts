import { DiskFile, type FileAddress } from './disk-file.ts';
import type { Jobs } from './reader.thread.ts';
import { threadsOf } from './threads.ts';

export const readers = threadsOf<Jobs>('reader');

/** A thread reads a file on disk for itself. */
export const sendable = async (file: Blob): Promise<FileAddress | ArrayBuffer> =>
  file instanceof DiskFile ? file.address : file.arrayBuffer();
