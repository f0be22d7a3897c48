// Parts typed text into the phrases that the library knows, and the words between them.
import { albumLabel, FAVOURITES, partsOf } from '../query.ts';
import type { ColourPhrase } from './colour-phrases.ts';
import { datePhraseOf } from './date-phrases.ts';
import { FILLERS } from './fillers.ts';
import { fixedPhraseOf } from './fixed-phrases.ts';
import { folded, phraseOf } from './folding.ts';
import { type Entry, isWholeName } from './lexicon.ts';
import type { Vocabulary } from './vocabulary.ts';
import { withDenials } from './without.ts';

/** No name, and no date, is looked for in more words than this. */
const LONGEST_PHRASE = 9;

/** Words of captions, which some folder's name may happen to hold. */
const COMMON_WORDS = new Set(
  'man men woman women boy boys girl girls child children kid kids people young old little big new day'.split(
    ' ',
  ),
);

const OTHER_NAMES: Record<string, string> = {
  favorites: 'favourites',
  favourite: 'favourites',
  favorite: 'favourites',
  screenshot: 'screenshots',
};

/** Its name is Huetrail's, and not the user's. */
const isFixed = ({ kind, label }: Entry): boolean =>
  ['time', 'rating', 'kind', 'year'].includes(kind) || label === albumLabel(FAVOURITES);

export interface Token {
  raw: string;
  /** Folded, and without the punctuation of a sentence. */
  word: string;
}

/**
 * How sure it is that a phrase is meant as a filter. Inside a sentence a `sure` one is, a whole `name` may
 * be, and a `weak` one is not.
 */
type Certainty = 'sure' | 'name' | 'weak';

type Meaning =
  | {
      kind: 'filter';
      labels: string[];
      certainty: Certainty /** A photo has one at most. */;
      series?: string;
      isAdjective?: boolean;
    }
  | { kind: 'colour'; colour: ColourPhrase; certainty: Certainty }
  | { kind: 'keyword' | 'filler' | 'word'; certainty?: undefined; isSubject?: boolean };

export type Phrase = Meaning & { tokens: Token[] };
type Found = Meaning & { length: number };

export const tokensOf = (text: string): Token[] =>
  text
    .split(/[\s,;]+/)
    .filter(Boolean)
    .map((raw) => ({ raw, word: folded(raw).replace(/^["“(]+|[.!?"”)]+$/g, '') }));

export const textOf = (tokens: Token[]): string => tokens.map(({ raw }) => raw).join(' ');

function dateAt(words: string[]): Found | undefined {
  const date = datePhraseOf(words);
  if (!date) return undefined;
  const isOfAnyYear = /^(month:|season:\w+$)/.test(date.labels[0] ?? '');
  return {
    kind: 'filter',
    ...date,
    certainty: isOfAnyYear ? 'weak' : 'sure',
    series: isOfAnyYear ? 'month' : 'date',
  };
}

function fixedAt(words: string[]): Found | undefined {
  const fixed = fixedPhraseOf(words);
  if (!fixed) return undefined;
  const { label, length, isAdjective } = fixed;
  const certainty = isAdjective ? 'weak' : 'sure';
  return { kind: 'filter', labels: [label], length, isAdjective, certainty, series: partsOf(label).kind };
}

function colourAt({ colours }: Vocabulary, words: string[]): Found | undefined {
  const colour = colours.phraseOf(words);
  return (
    colour && {
      kind: 'colour',
      colour,
      length: colour.length,
      certainty: words[0]?.startsWith('#') ? 'sure' : 'weak',
    }
  );
}

function meaningOfName(vocabulary: Vocabulary, text: string): Meaning | undefined {
  const phrase = phraseOf(text);
  if (!phrase || FILLERS.has(phrase)) return undefined;
  const { lexicon } = vocabulary;
  const wanted = Object.hasOwn(OTHER_NAMES, phrase) ? (OTHER_NAMES[phrase] as string) : phrase;
  const fixed = lexicon.holding(wanted).find((entry) => entry.phrase === wanted && isFixed(entry));
  // A subject also finds the photos outside a folder of its name, but what is a screenshot is known for sure.
  if (fixed?.kind !== 'kind' && vocabulary.subjectsOf(phrase).length > 0)
    return { kind: 'word', isSubject: true };
  if (fixed) return { kind: 'filter', labels: [fixed.label], certainty: 'weak', series: fixed.kind };

  const named = lexicon.named(phrase);
  const isWhole = named.some((entry) => isWholeName(entry, phrase));
  const isKeyword = vocabulary.keywordsCalled(phrase).length > 0;
  if (isKeyword) return { kind: 'keyword' };
  const words = phrase.split(' ');
  const isTelling = words.some((word) => !COMMON_WORDS.has(word) && !/^\d{1,3}$/.test(word));
  const isClipped = FILLERS.has(words[0] ?? '') || FILLERS.has(words.at(-1) ?? '');
  const towns = vocabulary.townsAlsoCalled(phrase).map(({ label }) => label);
  if (towns.length > 0) {
    const labels = [...towns, ...(named.length > 0 ? [`named:${text}`] : [])];
    return { kind: 'filter', labels, certainty: 'name', series: 'town' };
  }
  if (!named[0] || (!isWhole && (!isTelling || isClipped))) return undefined;
  const series = ['town', 'camera'].find((kind) => named.every((entry) => entry.kind === kind));
  const isPerson = named.some(({ kind }) => kind === 'person');
  const labels = named.length === 1 ? [named[0].label] : [`named:${text}`];
  return { kind: 'filter', labels, certainty: isWhole || series || isPerson ? 'name' : 'weak', series };
}

function nameAt(vocabulary: Vocabulary, tokens: Token[]): Found | undefined {
  for (let length = tokens.length; length > 0; length--) {
    const meaning = meaningOfName(vocabulary, textOf(tokens.slice(0, length)));
    if (meaning) return { ...meaning, length };
  }
  return undefined;
}

/** With `namesFirst`, "Algarve 2019" is the folder of that name and not a folder and a year. */
export function phrasesOf(vocabulary: Vocabulary, tokens: Token[], namesFirst: boolean): Phrase[] {
  const wordsAt = (at: number): string[] => tokens.slice(at, at + LONGEST_PHRASE).map(({ word }) => word);
  const dates = tokens.map((_, at) => dateAt(wordsAt(at)));
  const phrases: Phrase[] = [];
  for (let at = 0; at < tokens.length; ) {
    const ahead = tokens.slice(at, at + LONGEST_PHRASE);
    const dated = namesFirst ? -1 : ahead.findIndex((_, nth) => dates[at + nth]?.certainty === 'sure');
    const name = nameAt(vocabulary, dated < 0 ? ahead : ahead.slice(0, dated));
    const others = [dates[at], colourAt(vocabulary, wordsAt(at))];
    const candidates = [...(namesFirst ? [name, ...others] : [...others, name]), fixedAt(wordsAt(at))].filter(
      (each) => each !== undefined,
    );
    const plain: Found = { kind: FILLERS.has(ahead[0]?.word ?? '') ? 'filler' : 'word', length: 1 };
    const { length, ...meaning } = candidates.sort((a, b) => b.length - a.length)[0] ?? plain;
    phrases.push({ ...meaning, tokens: tokens.slice(at, at + length) });
    at += length;
  }
  const all = withDenials(phrases, (label) => vocabulary.expanded(label));
  const saysWhatItShows = all.some(({ kind }) => kind === 'word');
  return all.map((phrase) =>
    saysWhatItShows && phrase.kind === 'filter' && phrase.isAdjective
      ? { kind: 'word', tokens: phrase.tokens }
      : phrase,
  );
}
