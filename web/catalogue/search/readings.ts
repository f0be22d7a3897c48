// Every way to read typed text, scored against the library: the cheapest that has photos wins.
import { fieldsOf } from '../address.ts';
import { withName, withSentence } from '../moves.ts';
import { fileNameOf } from '../photo.ts';
import type { Query } from '../query.ts';
import { composed, type Setting } from './composing.ts';
import { phraseOf } from './folding.ts';
import type { Language } from './language.ts';
import { type Sense, sensesOf } from './senses.ts';
import { textOf } from './tokens.ts';

/** The model reads no more of a sentence, and no name is longer. */
const MAX_TEXT_LENGTH = 400;
/** Each takes a pass over the photos to count. */
const MOST_READINGS = 6;

export interface Readings {
  query: Query;
  /** The next best, where it has other photos. */
  other?: Query;
  /** Why the text was not taken. The query is then as it was. */
  refusal?: string;
}

interface Path {
  senses: Sense[];
  cost: number;
}

/** The cheapest ways to cover all the words with senses. */
function pathsThrough(senses: Sense[][]): Path[] {
  const from: Path[][] = senses.map(() => []);
  from.push([{ senses: [], cost: 0 }]);
  for (let at = senses.length - 1; at >= 0; at--) {
    from[at] = (senses[at] as Sense[])
      .flatMap((sense) =>
        (from[at + sense.tokens.length] as Path[]).map((rest) => ({
          senses: [sense, ...rest.senses],
          cost: sense.cost + rest.cost,
        })),
      )
      // Of two that cost the same, that which begins with the longer phrase.
      .sort((a, b) => Math.round(1000 * (a.cost - b.cost)) || lengthOf(b) - lengthOf(a))
      .slice(0, MOST_READINGS);
  }
  return from[0] as Path[];
}

const lengthOf = ({ senses }: Path): number => senses[0]?.tokens.length ?? 0;

const unknownIn = ({ senses }: Path): number =>
  senses.filter(({ kind }) => kind === 'word' || kind === 'no date').length;

/** How much of the text was left to the model. */
const wordedIn = (query: Query): number => fieldsOf(query).getAll('words').join('').length;

export function readingsOf(setting: Setting, language: Language, query: Query, typed: string): Readings {
  const { vocabulary, count } = setting;
  const { fileNames } = vocabulary;
  const text = typed.trim().slice(0, MAX_TEXT_LENGTH).toWellFormed();
  if (!text) return { query };
  // A pasted path may have quotes round it, and the slashes of Windows.
  const unquoted = /^["“](.+)["”]$/.exec(text)?.[1];
  const name = [text, fileNameOf((unquoted ?? text).replaceAll('\\', '/'))].find(
    (each) => each.includes('.') && fileNames.named(each).length > 0,
  );
  if (name) return { query: withName(query, name) };
  if (unquoted) return { query: withSentence(query, unquoted) };

  const all = pathsThrough(sensesOf(vocabulary, language, language.tokensOf(text)));
  const isDate = ({ senses }: Path) => senses.every(({ kind }) => kind !== 'no date');
  const [cheapest] = all as [Path];
  // A filter that matches nothing is never dropped for being read as mere words.
  const paths = all.filter(
    (path) => isDate(path) && unknownIn(path) <= unknownIn(cheapest) - Number(!isDate(cheapest)),
  );
  if (paths.length === 0) {
    if (fileNames.holding(text).length > 0) return { query: withName(query, text) };
    const { tokens = [] } = cheapest.senses.find(({ kind }) => kind === 'no date') ?? {};
    return { query, refusal: `There is no such day as “${textOf(tokens)}”.` };
  }
  const queries = paths.map(({ senses }) => composed(setting, query, senses, text));
  const [best, ...others] = [...new Map(queries.map((each) => [String(fieldsOf(each)), each])).values()]
    .map((each) => ({ query: each, count: count(each) }))
    .filter((each) => each.count > 0);
  if (!best)
    return {
      query:
        fileNames.withWritten(phraseOf(text)).length > 0 ? withSentence(query, text) : (queries[0] as Query),
    };
  const isSame = (other: typeof best) =>
    other.count === best.count &&
    count({ ...other.query, filters: [...other.query.filters, ...best.query.filters] }) === best.count;
  // To be without a folder that happens to be called "Summer" is nobody's second thought.
  const isDenial = cheapest.senses.some(({ kind }) => kind === 'denial');
  return {
    query: best.query,
    other: isDenial
      ? undefined
      : others.find((other) => wordedIn(other.query) <= wordedIn(best.query) && !isSame(other))?.query,
  };
}
