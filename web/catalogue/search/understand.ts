// Makes typed text into parts of the query.
import { withFilter, withName, withPainting, withPalette, withSentence } from '../moves.ts';
import { fileNameOf } from '../photo.ts';
import type { Query } from '../query.ts';
import { ARTICLES } from './fillers.ts';
import { phraseOf } from './folding.ts';
import { type Phrase, phrasesOf, textOf, tokensOf } from './phrases.ts';
import type { Vocabulary } from './vocabulary.ts';

/** The model reads no more of a sentence, and no name is longer. */
const MAX_TEXT_LENGTH = 400;
const PLACING_WORDS = new Set(['in', 'at', 'from', 'near', 'during']);
const FILE_NAME = /_|\.[a-z][a-z0-9]{1,3}$/i;

const firstWord = (phrase?: Phrase): string => phrase?.tokens[0]?.word ?? '';
const isContent = ({ kind }: Phrase): boolean => kind === 'word' || kind === 'keyword';
const textIn = (phrases: Phrase[]): string => textOf(phrases.flatMap(({ tokens }) => tokens));

/**
 * A sentence goes to the model whole, whatever folders its words happen to name. Only its ends may be
 * filters: "algarve 2019 a dog on the sand", "a dog on the sand in Lagos".
 */
function filtersAround(phrases: Phrase[]): Phrase[] {
  const [first, last] = [phrases.findIndex(isContent), phrases.findLastIndex(isContent)];
  const isProse = ARTICLES.has(firstWord(phrases[0]));
  const headEnd = phrases.findLastIndex(
    ({ certainty }, at) => at < first && (certainty === 'sure' || (certainty === 'name' && !isProse)),
  );
  const tailStart = phrases.findIndex(({ certainty }, at) => {
    const before = firstWord(phrases[at - 1]);
    const isPlaced = PLACING_WORDS.has(before) || (!isProse && !ARTICLES.has(before));
    return at > last && (certainty === 'sure' || (certainty === 'name' && isPlaced));
  });
  return phrases.filter(
    ({ certainty }, at) => certainty && (at <= headEnd || (tailStart >= 0 && at >= tailStart)),
  );
}

/** The phrases that become filters and colours. */
function takenOf(phrases: Phrase[], hasSubjects: boolean): Phrase[] {
  const content = phrases.filter(isContent).length;
  if (content >= 2 || (content === 1 && ARTICLES.has(firstWord(phrases[0])))) return filtersAround(phrases);
  // The model knows a red car from a car in front of a red wall.
  const keepsColours = content > 0 && hasSubjects;
  return phrases.filter(
    (phrase) =>
      phrase.kind === 'filter' ||
      (phrase.kind === 'colour' && (!keepsColours || phrase.certainty === 'sure' || 'zone' in phrase.colour)),
  );
}

/** Filters joined by "or" are one, and so are those that no photo could pass together, such as two years. */
function groupsOf(phrases: Phrase[], taken: Phrase[]): string[][] {
  const groups: { labels: string[]; series?: string }[] = [];
  let previous: (typeof groups)[number] | undefined;
  let isAlternative = false;
  for (const phrase of phrases) {
    if (phrase.kind === 'filler') {
      isAlternative ||= firstWord(phrase) === 'or';
      continue;
    }
    if (phrase.kind !== 'filter' || !taken.includes(phrase)) {
      previous = undefined;
    } else {
      const { labels, series } = phrase;
      const isSeries = series !== undefined && series !== 'town';
      const joined: typeof previous = isAlternative
        ? previous
        : groups.find((group) => isSeries && group.series === series);
      joined?.labels.push(...labels);
      previous = joined ?? { labels: [...labels], series };
      if (!joined) groups.push(previous);
    }
    isAlternative = false;
  }
  return groups.map(({ labels }) => [...new Set(labels)]);
}

function withColours(query: Query, taken: Phrase[]): Query {
  return taken.reduce((sofar, phrase) => {
    if (phrase.kind !== 'colour') return sofar;
    const { colour } = phrase;
    if ('zone' in colour) return withPainting(sofar, { ...sofar.painting, [colour.zone]: colour.paint });
    const isThere = sofar.palette.some((each) => each.colour === colour.colour.colour && !each.zone);
    return isThere ? sofar : withPalette(sofar, [...sofar.palette, colour.colour]);
  }, query);
}

/** What is not taken, without the fillers that led to or from what is. */
function restOf(phrases: Phrase[], taken: Phrase[]): Phrase[] {
  const isLeft = (phrase: Phrase): boolean => phrase.kind !== 'filler' && !taken.includes(phrase);
  let first = phrases.findIndex(isLeft);
  if (first < 0) return [];
  if (ARTICLES.has(firstWord(phrases[first - 1]))) first--;
  return phrases.slice(first, phrases.findLastIndex(isLeft) + 1).filter((phrase) => !taken.includes(phrase));
}

/** Words that are no filter: a file name if they look like one, and otherwise a step in the trail. */
function withRest(vocabulary: Vocabulary, query: Query, text: string): Query {
  const { fileNames, hasSubjects } = vocabulary;
  const keywords = vocabulary.keywordsCalled(phraseOf(text));
  if (fileNames.withWritten(phraseOf(text)).length > 0) return withSentence(query, text);
  if (!hasSubjects && keywords.length > 0)
    return withFilter(query, ...keywords, ...vocabulary.peopleCalled(phraseOf(text)));
  const mayBeName = !hasSubjects || /\d/.test(text) || !/\p{L}/u.test(text);
  if (FILE_NAME.test(text) || (mayBeName && fileNames.holding(text).length > 0)) return withName(query, text);
  // No word of a caption begins so many file names as "dsc" does.
  const isSeries = /^[a-z]{2,4}$/i.test(text) && !/[aeouy]/i.test(text) && fileNames.holding(text).length > 0;
  return isSeries ? withName(query, text) : withSentence(query, text);
}

function read(vocabulary: Vocabulary, query: Query, text: string, namesFirst: boolean): Query {
  const phrases = phrasesOf(vocabulary, tokensOf(text), namesFirst);
  const hasUnknownWord = phrases.some((phrase) => phrase.kind === 'word' && !phrase.isSubject);
  if (hasUnknownWord && vocabulary.fileNames.namedRoughly(text).length > 0 && /\d/.test(text))
    return withName(query, text);
  const taken = takenOf(phrases, vocabulary.hasSubjects);
  // A caption may name a colour or a town that the photo's own facts lack. A year beside a word is a filter.
  const isProse =
    hasUnknownWord && (phrases.length > 2 || !taken.some(({ certainty }) => certainty === 'sure'));
  if (isProse && vocabulary.fileNames.withWritten(phraseOf(text)).length > 0)
    return withSentence(query, text);
  let next = groupsOf(phrases, taken).reduce((sofar, labels) => withFilter(sofar, ...labels), query);
  next = withColours(next, taken);
  let rest = restOf(phrases, taken);
  // The model knows nobody's name, so "Anna beach" is a keyword and a subject.
  const content = rest.filter(isContent);
  if (
    content.length > 1 &&
    content.length <= 3 &&
    !ARTICLES.has(firstWord(rest[0])) &&
    !rest.some((each) => firstWord(each) === 'or')
  ) {
    const keywords = content.filter(({ kind }) => kind === 'keyword');
    for (const keyword of keywords) next = withRest(vocabulary, next, textIn([keyword]));
    if (keywords.length > 0) rest = restOf(rest, keywords);
  }
  if (next === query && taken.length === 0) return withRest(vocabulary, query, text);
  return rest.length > 0 ? withRest(vocabulary, next, textIn(rest)) : next;
}

/** Adds to the query, and takes nothing from it. `count` says how many photos a query lets in. */
export function understand(
  vocabulary: Vocabulary,
  count: (query: Query) => number,
  query: Query,
  typed: string,
): Query {
  const text = typed.trim().slice(0, MAX_TEXT_LENGTH).toWellFormed();
  if (!text) return query;
  // A pasted path may have quotes round it, and the slashes of Windows.
  const unquoted = /^["“](.+)["”]$/.exec(text)?.[1];
  const name = [text, fileNameOf((unquoted ?? text).replaceAll('\\', '/'))].find(
    (each) => each.includes('.') && vocabulary.fileNames.named(each).length > 0,
  );
  if (name) return withName(query, name);
  if (unquoted) return withSentence(query, unquoted);
  const usual = read(vocabulary, query, text, false);
  if (count(usual) > 0) return usual;
  // Scans in a folder "Summer 1975" have no dates, or the wrong ones.
  const byNames = read(vocabulary, query, text, true);
  if (count(byNames) > 0) return byNames;
  return vocabulary.fileNames.withWritten(phraseOf(text)).length > 0 ? withSentence(query, text) : usual;
}
