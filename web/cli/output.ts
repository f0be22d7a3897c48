import { fstatSync, writeFileSync } from 'node:fs';
import { inWords } from './paths.ts';

const STDOUT = 1;
const LINES_AT_ONCE = 1000;

async function write(text: string): Promise<void> {
  const stats = fstatSync(STDOUT);
  // Node's stream takes a short write to a file for a whole one.
  if (!process.stdout.isTTY && !stats.isFIFO() && !stats.isSocket()) return writeFileSync(STDOUT, text);
  await new Promise<void>((resolve, reject) =>
    process.stdout.write(text, (error?: NodeJS.ErrnoException | null) => {
      // As after `huetrail list FOLDER | head`, whose reader has all that it wants.
      if (error?.code === 'EPIPE') process.exit(0);
      return error ? reject(error) : resolve();
    }),
  );
}

/** Prints a line for each item to standard output, and rejects unless all of it was taken. */
export async function printLines<Item>(
  items: Item[],
  lineOf: (item: Item) => string = String,
): Promise<void> {
  for (let start = 0; start < items.length; start += LINES_AT_ONCE) {
    const lines = items.slice(start, start + LINES_AT_ONCE).map((item) => `${lineOf(item)}\n`);
    await write(lines.join('')).catch((error) => {
      throw inWords(error, 'The output could not be written');
    });
  }
}
