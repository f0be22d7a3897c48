import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { namesFor } from '../store/spares.ts';

/** `rename` replaces what it finds, so the name is first taken with an empty file. */
async function reserve(wish: string): Promise<string> {
  for (const names = namesFor(basename(wish)); ; ) {
    const path = join(dirname(wish), names.next().value);
    try {
      await writeFile(path, '', { flag: 'wx' });
      return path;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    }
  }
}

/** Moves a file within its disk, to a numbered name if `wish` is taken. Resolves to where it is now. */
export async function moveWithoutReplacing(from: string, wish: string): Promise<string> {
  await mkdir(dirname(wish), { recursive: true });
  const to = await reserve(wish);
  try {
    await rename(from, to);
    return to;
  } catch (error) {
    await rm(to);
    throw error;
  }
}
