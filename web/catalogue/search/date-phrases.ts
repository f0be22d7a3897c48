// Dates as people type them, in English or as ISO 8601.
import { monthName } from '../label-names.ts';

/** The first and last month of each. A range that begins or ends with one goes by the northern hemisphere. */
const SEASONS: Record<string, [number, number]> = {
  spring: [3, 5],
  summer: [6, 8],
  autumn: [9, 11],
  fall: [9, 11],
  winter: [12, 2],
};

const MONTHS = Array.from({ length: 12 }, (_, at) => monthName(at + 1).toLowerCase());
const MONTH = `(?:${MONTHS.join('|')}|sept|${MONTHS.map((name) => name.slice(0, 3)).join('|')})`;
const PART_OF_YEAR = `(?:${MONTH}|${Object.keys(SEASONS).join('|')})`;
const YEAR = '(?:18[2-9]\\d|19\\d\\d|20\\d\\d)';
const MONTH_NUMBER = '(?:1[0-2]|0?[1-9])';
const DAY_NUMBER = '(?:3[01]|[12]\\d|0?[1-9])';
const DAY = `${DAY_NUMBER}(?:st|nd|rd|th)?`;
const POINT = `(?:${[
  `${YEAR}[-/.]${MONTH_NUMBER}[-/.]${DAY_NUMBER}`,
  `${YEAR}[-/.]${MONTH_NUMBER}`,
  `${DAY_NUMBER}\\.${MONTH_NUMBER}\\.${YEAR}`,
  `${DAY} (?:of )?${MONTH} ${YEAR}`,
  `${MONTH} ${DAY} ${YEAR}`,
  `${PART_OF_YEAR} (?:of )?${YEAR}`,
  YEAR,
].join('|')})`;
const TO = '(?: (?:to|until|till|through) | ?(?:[-–—]|\\.\\.) ?)';

type Span = [from: string, to: string];

const twoDigits = (number: number): string => String(number).padStart(2, '0');
const rangeLabel = ([from, to]: Span): string =>
  from.length === 4 && from === to ? `year:${from}` : `dates:${from}..${to}`;

function monthsOf(word: string): [number, number] {
  const month = MONTHS.findIndex((name) => name.startsWith(word)) + 1;
  return SEASONS[word] ?? [month, month];
}

/** Months that run over New Year end in the year given. */
const spanOf = ([first, last]: [number, number], year: number): Span => [
  `${first > last ? year - 1 : year}-${twoDigits(first)}`,
  `${year}-${twoDigits(last)}`,
];

function monthLabels([first, last]: [number, number]): string[] {
  return Array.from(
    { length: ((last - first + 12) % 12) + 1 },
    (_, at) => `month:${twoDigits(((first + at - 1) % 12) + 1)}`,
  );
}

/** The core knows each photo's own season. */
function labelsIn(word: string, year?: string): string[] {
  if (Object.hasOwn(SEASONS, word))
    return [`season:${word.replace('fall', 'autumn')}${year ? ` ${year}` : ''}`];
  return year ? [rangeLabel(spanOf(monthsOf(word), Number(year)))] : monthLabels(monthsOf(word));
}

function spanOfPoint(point: string): Span {
  const numbers = (point.match(/\d+/g) ?? []).map(Number);
  const word = new RegExp(PART_OF_YEAR).exec(point)?.[0];
  if (word && numbers.length === 1) return spanOf(monthsOf(word), numbers[0] as number);
  if (word) numbers.splice(1, 0, monthsOf(word)[0]);
  const date = (/^\d{4}/.test(point) ? numbers : numbers.reverse()).map(twoDigits).join('-');
  return [date, date];
}

const startOf = (point: string): string => spanOfPoint(point)[0];
const endOf = (point: string): string => spanOfPoint(point)[1];

/** The year, month or day so many after this one. */
function shifted(date: string, by: number): string {
  const parts = date.split('-').map(Number);
  const [year = 0, month = 1, day = 1] = parts.with(-1, (parts.at(-1) as number) + by);
  return new Date(Date.UTC(year, month - 1, day)).toISOString().slice(0, date.length);
}

function between(first: string, second: string): string[] {
  const isBackwards = startOf(first) > endOf(second) && !startOf(first).startsWith(endOf(second));
  return [rangeLabel(isBackwards ? [startOf(second), endOf(first)] : [startOf(first), endOf(second)])];
}

/** This or an earlier year, month or day by the device's clock, as a date of that length. */
function lately(length: number, ago: number): string[] {
  const now = new Date();
  const today = [now.getFullYear(), now.getMonth() + 1, now.getDate()].map(twoDigits).join('-');
  const date = shifted(today.slice(0, length), -ago);
  return [rangeLabel([date, date])];
}

type Form = [pattern: string, labelsOf: (...parts: string[]) => string[]];

/** Longer forms come before those that they begin with. */
const FORMS: Form[] = [
  [`between (${POINT}) and (${POINT})`, between],
  [`(${POINT})${TO}(${POINT})`, between],
  [`before (${POINT})`, (point) => [rangeLabel(['', shifted(startOf(point), -1)])]],
  [`after (${POINT})`, (point) => [rangeLabel([shifted(endOf(point), 1), ''])]],
  [`since (${POINT})`, (point) => [rangeLabel([startOf(point), ''])]],
  [`until (${POINT})`, (point) => [rangeLabel(['', endOf(point)])]],
  [
    `(${MONTH})${TO}(${MONTH})(?: (${YEAR}))?`,
    (first, last, year) => {
      const months: [number, number] = [monthsOf(first)[0], monthsOf(last)[1]];
      return year ? [rangeLabel(spanOf(months, Number(year)))] : monthLabels(months);
    },
  ],
  [
    `(${PART_OF_YEAR}(?: (?:or |and )?${PART_OF_YEAR})*) (?:of )?(${YEAR})`,
    (list, year) => (list.match(new RegExp(PART_OF_YEAR, 'g')) ?? []).flatMap((word) => labelsIn(word, year)),
  ],
  [`(${POINT})`, (point) => [rangeLabel(spanOfPoint(point))]],
  [
    "(19|20)?(\\d)0'?s",
    (century, decade) => {
      const start = `${century ?? (Number(decade) > 2 ? 19 : 20)}${decade}`;
      return [rangeLabel([`${start}0`, `${start}9`])];
    },
  ],
  ['(this|last) (year|month)', (which, unit) => lately(unit === 'year' ? 4 : 7, which === 'last' ? 1 : 0)],
  ['(today|yesterday)', (day) => lately(10, day === 'today' ? 0 : 1)],
  [`(${PART_OF_YEAR})`, (word) => labelsIn(word)],
];

const MATCHERS = FORMS.map(([pattern, labelsOf]) => ({
  pattern: new RegExp(`^${pattern}(?= |$)`),
  labelsOf,
}));

/** The date that these folded words begin with: how many of them it takes, and the labels of its filter. */
export function datePhraseOf(words: string[]): { length: number; labels: string[] } | undefined {
  const text = words.join(' ');
  for (const { pattern, labelsOf } of MATCHERS) {
    const [whole, ...parts] = pattern.exec(text) ?? [];
    if (whole) return { length: whole.split(' ').length, labels: labelsOf(...parts) };
  }
  return undefined;
}
