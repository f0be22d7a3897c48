import { accessSync, constants, existsSync, opendirSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { getSystemErrorMap } from 'node:util';

/** "permission denied", without the code, the call and the path that Node adds. */
export const causeOf = ({ errno = 0, message }: NodeJS.ErrnoException): string =>
  getSystemErrorMap().get(errno)?.[1] ?? message;

/** With every link resolved, as far as the path exists. */
export function realPathOf(path: string): string {
  const whole = resolve(path);
  if (existsSync(whole)) return realpathSync.native(whole);
  return dirname(whole) === whole ? whole : join(realPathOf(dirname(whole)), basename(whole));
}

/** Whether one real path is the other, or under it. */
export const liesIn = (inner: string, outer: string): boolean =>
  inner === outer || inner.startsWith(outer.endsWith(sep) ? outer : outer + sep);

/** The absolute path of a folder that can be listed. It keeps the name that the user gave it. */
export function readableFolder(path: string): string {
  try {
    opendirSync(path).closeSync();
    return resolve(path);
  } catch (error) {
    throw new Error(`The folder ${path} can't be read: ${causeOf(error as Error)}.`);
  }
}

/** Asked before the photos are read, which may take hours. The folder need not exist yet. */
export function checkWritable(folder: string): void {
  let nearest = folder;
  while (!existsSync(nearest) && dirname(nearest) !== nearest) nearest = dirname(nearest);
  try {
    accessSync(`${nearest}${sep}`, constants.W_OK);
  } catch (error) {
    throw new Error(`Nothing can be written in ${nearest}: ${causeOf(error as Error)}.`);
  }
}
