import { DiskFile, type FileAddress } from './disk-file.ts';
import type { Jobs } from './reader.thread.ts';
import { threadsOf } from './threads.ts';

export const readers = threadsOf<Jobs>('reader');

/** A thread reads a file on disk for itself. */
export const sendable = (file: Blob): FileAddress | Blob => (file instanceof DiskFile ? file.address : file);
