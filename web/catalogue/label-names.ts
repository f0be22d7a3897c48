// Labels have stable names, such as "top:vivid-bright-blue". These are the words that people see.
import { isZone, partsOf } from './query.ts';

const TONES: Record<string, string> = {
  'vivid-bright': 'bright',
  'dull-bright': 'pale',
  'vivid-dark': 'deep',
  'dull-dark': 'dusky',
};

const OWN_WORDS: Record<string, string> = {
  'dull-bright-red': 'pink',
  'dull-bright-orange': 'beige',
  'vivid-dark-orange': 'brown',
  'dull-dark-orange': 'dusky brown',
  'vivid-dark-yellow': 'olive',
  'dull-dark-yellow': 'dusky olive',
  'bright-grey': 'light grey',
  'any-orange': 'any orange or brown',
  'orientation:portrait': 'upright',
  'orientation:square': 'squarish',
  'orientation:landscape': 'wide',
  'elongation:none': 'even sides',
  'elongation:standard': 'usual proportions',
  'elongation:panoramic': 'panoramic',
  'elongation:elongated': 'long strip',
};

const monthNames = new Intl.DateTimeFormat('en', { month: 'long', timeZone: 'UTC' });

export const paintName = (paint: string): string =>
  OWN_WORDS[paint] ?? paint.replace(/^\w+-(bright|dark)/, (tone) => TONES[tone] ?? tone).replace('-', ' ');

/** "bright blue, top", "July", "Holiday/Day 1". */
export function labelName(label: string): string {
  const { kind, value } = partsOf(label);
  if (isZone(kind)) return `${paintName(value)}, ${kind}`;
  if (kind === 'month') return monthNames.format(Date.UTC(2000, Number(value) - 1));
  if (kind === 'area') return `${value} size`;
  return OWN_WORDS[label] ?? value;
}
