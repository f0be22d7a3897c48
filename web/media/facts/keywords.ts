import type { Facts } from '../../catalogue/photo.ts';

/** A stock photo has about 50. */
const MAX_KEYWORDS = 200;
const MAX_LEVELS = 16;
const MAX_LENGTH = 200;
/** The roots of what darktable and digiKam note for themselves. */
const INTERNAL = /^(darktable|_digikam_internal_tags_)$/i;

const tidy = (word: string): string =>
  word
    .slice(0, MAX_LENGTH)
    .replace(/[\p{Cc}\p{Cs}\s]+/gu, ' ')
    .trim()
    .normalize();

/** The first spelling of each. */
function distinct(words: string[]): string[] {
  const spellings = new Map<string, string>();
  for (const word of words) if (!spellings.has(word.toLowerCase())) spellings.set(word.toLowerCase(), word);
  return [...spellings.values()].slice(0, MAX_KEYWORDS);
}

/** Each keyword comes as the list of its levels. */
export function keywordFacts(given: string[][]): Pick<Facts, 'keywords' | 'keywordPaths'> {
  const all = given.map((levels) => levels.slice(0, MAX_LEVELS).map(tidy).filter(Boolean));
  const isInternal = ([root = '']: string[]) => INTERNAL.test(root);
  // darktable repeats each level of its notes as a plain keyword.
  const notes = new Set(all.filter(isInternal).flat());
  const paths = all.filter(
    (levels) => !isInternal(levels) && (levels.length > 1 || !notes.has(levels[0] ?? '')),
  );
  const nested = distinct(paths.filter((levels) => levels.length > 1).map((levels) => levels.join('|')));
  return { keywords: distinct(paths.flat()), ...(nested.length > 0 && { keywordPaths: nested }) };
}
