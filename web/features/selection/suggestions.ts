// The keywords, subjects and towns that typed words may mean, the likeliest first.
import { emptyQuery } from '../../catalogue/query.ts';
import { phraseOf } from '../../catalogue/search/folding.ts';
import { subjects } from '../../catalogue/subject-tree.ts';
import { library } from '../../library/library.ts';
import { findTowns, townParts } from '../../media/towns.ts';
import type { Word } from './word-field.tsx';

const LIMIT = 6;

export const keywordWord = (keyword: string): Word => ({ value: keyword, words: keyword });

export const subjectWord = (label: string): Word => ({ value: label, words: label.replace(/^.*[:/]/, '') });

export const townWord = (town: string): Word => ({
  value: town,
  words: [...new Set(Object.values(townParts(town)).filter(Boolean).reverse())].join(', '),
});

/** Commas and semicolons part them, as in other programs, and a bar would nest them in a sidecar. */
export const keywordsIn = (typed: string): string[] =>
  typed.split(/[,;|，、]/).flatMap(
    (word) =>
      word
        .replace(/[\p{Cc}\p{Cs}\s]+/gu, ' ')
        .trim()
        .normalize() || [],
  );

export async function suggestKeywords(search: string): Promise<Word[]> {
  const { values } = await library.browsing.facets(emptyQuery, 'keyword', { search, limit: LIMIT });
  return values.map(({ label }) => keywordWord(label.slice('keyword:'.length)));
}

export async function suggestSubjects(typed: string): Promise<Word[]> {
  const phrase = phraseOf(typed);
  const tests = [
    (word: string) => word === phrase || `${word}s` === phrase,
    (word: string) => word.startsWith(phrase),
    (word: string) => word.includes(` ${phrase}`),
  ];
  const labels = tests.flatMap((fits) =>
    subjects.flatMap(({ label, words }) => (phrase && words.map(phraseOf).some(fits) ? label : [])),
  );
  return [...new Set(labels)].slice(0, LIMIT).map(subjectWord);
}

export const suggestTowns = async (typed: string): Promise<Word[]> =>
  (await findTowns(typed, LIMIT)).map(townWord);
