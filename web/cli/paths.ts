// Paths are text, spelt as in names.ts.
import {
  accessSync,
  constants,
  existsSync,
  opendirSync,
  readFileSync,
  realpathSync,
  statSync,
} from 'node:fs';
import { basename, dirname, isAbsolute, join, resolve, sep } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { onDisk, textOf } from './names.ts';

/** "permission denied", without the code, the call and the path that Node adds. */
export function causeOf({ code, errno = 0, message }: NodeJS.ErrnoException): string {
  if (code === 'EISDIR') return 'it is a folder';
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}

/** Puts what the system refused into words. Any other error stays as it is. */
export function inWords(error: unknown, failure?: string): unknown {
  if (!(error instanceof Error && 'syscall' in error)) return error;
  const refusal = error as NodeJS.ErrnoException;
  const { path = 'A file' } = refusal;
  return new Error(`${failure ?? `${path} can't be used`}: ${causeOf(refusal)}.`, { cause: error });
}

const resolveLinks = (path: string): string => textOf(realpathSync.native(onDisk(path), 'buffer'));

/** Node's own idea of the working directory loses bytes that are not UTF-8. */
export const absolute = (path: string): string => resolve(isAbsolute(path) ? '' : resolveLinks('.'), path);

/** With every link resolved, as far as the path exists. */
export function realPathOf(path: string): string {
  const whole = absolute(path);
  if (existsSync(onDisk(whole))) return resolveLinks(whole);
  return dirname(whole) === whole ? whole : join(realPathOf(dirname(whole)), basename(whole));
}

/** Whether one real path is the other, or under it. */
export const liesIn = (inner: string, outer: string): boolean =>
  inner === outer || inner.startsWith(outer.endsWith(sep) ? outer : outer + sep);

/** Whether there is a folder at this path, or it is spelt as one. */
export const namesFolder = (path: string): boolean =>
  ['/', sep].includes(path.slice(-1)) || (existsSync(onDisk(path)) && statSync(onDisk(path)).isDirectory());

/** The absolute path of a folder that can be listed. It keeps the name that the user gave it. */
export function readableFolder(path: string): string {
  try {
    opendirSync(onDisk(path)).closeSync();
    return absolute(path);
  } catch (error) {
    throw inWords(error, `The folder ${path} can't be read`);
  }
}

export function textAt(path: string, option: string): string {
  try {
    return new TextDecoder().decode(readFileSync(onDisk(path)));
  } catch (error) {
    throw new Error(`--${option} ${path} can't be read: ${causeOf(error as Error)}.`);
  }
}

/** Asked before the photos are read, which may take hours. The folder need not exist yet. */
export function checkWritable(folder: string): void {
  let nearest = folder;
  while (!existsSync(onDisk(nearest)) && dirname(nearest) !== nearest) nearest = dirname(nearest);
  try {
    accessSync(onDisk(`${nearest}${sep}`), constants.W_OK);
  } catch (error) {
    throw inWords(error, `Nothing can be written in ${nearest}`);
  }
}
