// "zoe without tom", and "zoe but not tom or anna".
import { partsOf } from '../query.ts';

const DENIALS = new Set(['without', 'not', 'no', 'except', 'but']);
const JOINERS = new Set(['and', 'or', 'nor', '&', '+']);

interface Worded {
  tokens: { word: string }[];
  labels?: string[];
}

/** Makes the people after such a word into sure filters that keep their photos out. */
export function withDenials<Phrase extends Worded>(
  phrases: Phrase[],
  expanded: (label: string) => string[],
): Phrase[] {
  const peopleOf = ({ labels = [] }: Phrase) =>
    labels.flatMap(expanded).filter((it) => partsOf(it).kind === 'person');
  const isAmong = (words: Set<string>, phrase?: Phrase) =>
    phrase?.tokens.length === 1 && words.has(phrase.tokens[0]?.word ?? '');
  const result: Phrase[] = [];
  let denial = -2;
  for (const phrase of phrases) {
    const people = peopleOf(phrase);
    let from = result.length;
    while (people.length > 0 && isAmong(DENIALS, result[from - 1])) from--;
    const goesOn = denial === from - 1 || (denial === from - 2 && isAmong(JOINERS, result[from - 1]));
    if (people.length === 0 || (from === result.length && !goesOn)) {
      result.push(phrase);
      continue;
    }
    const tokens = [...result.splice(goesOn ? denial + 1 : from), phrase].flatMap((it) => it.tokens);
    const labels = people.map((label) => `without:${label}`);
    denial = result.push({ ...phrase, tokens, labels, certainty: 'sure', series: undefined }) - 1;
  }
  return result;
}
