import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, extname } from 'node:path';

/** `rename` replaces what it finds, so the name is first taken with an empty file. */
async function reserve(wish: string): Promise<string> {
  const extension = extname(wish);
  for (let number = 1; ; number++) {
    const path =
      number === 1 ? wish : `${wish.slice(0, wish.length - extension.length)} (${number})${extension}`;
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
