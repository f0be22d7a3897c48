// Chips stand by their kind, so the latest may be anywhere among them.
import type { Chip } from '../../../catalogue/page.ts';

let wordsByAge: string[] = [];

/** Call it for every page that is shown. After a reload it gives the last. */
export function latestChip(chips: Chip[]): Chip | undefined {
  const words = chips.map((chip) => chip.words);
  const known = wordsByAge.filter((each) => words.includes(each));
  wordsByAge = [...known, ...words.filter((each) => !known.includes(each))];
  return chips.findLast((chip) => chip.words === wordsByAge.at(-1));
}
