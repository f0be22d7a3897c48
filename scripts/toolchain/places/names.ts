// The other names of towns and countries.
import isoCountries from 'i18n-iso-countries';
import { phraseOf } from '../../../web/catalogue/search/folding.ts';
import type { Place } from './geonames.ts';

/** The other names of a smaller town are mostly its own, spelt back from other scripts. */
const LEAST_WITH_LATIN_NAMES = 5000;
const MOST_WORDS = 4;
/** Those of CLDR's scripts that Unicode knows as several, or by another name. */
const SCRIPTS: Record<string, string[]> = {
  Hans: ['Han'],
  Hant: ['Han'],
  Jpan: ['Han', 'Hiragana'],
  Kore: ['Hangul'],
};

const localeOf = (country: string): Intl.Locale => new Intl.Locale(`und-${country}`).maximize();

const scriptPatterns = new Map<string, RegExp>();
function scriptOf(country: string): RegExp {
  if (!scriptPatterns.has(country)) {
    const { script = 'Latn' } = localeOf(country);
    const classes = (SCRIPTS[script] ?? [script]).map((name) => `\\p{sc=${name}}`);
    scriptPatterns.set(country, new RegExp(`^[${classes.join('')}]`, 'u'));
  }
  return scriptPatterns.get(country) as RegExp;
}

const phrasesBesides = (own: string, names: string[]): string[] =>
  [...new Set(names.map(phraseOf))].filter((phrase) => phrase && phrase !== phraseOf(own)).sort();

/**
 * As phrases. GeoNames does not say which language a name is in, so these are all in Latin letters or the
 * country's own. Those in small letters were transcribed by a program, and those in capitals are airports.
 */
export function otherNamesOf({ name, otherNames, population, units: [country = ''] }: Place): string[] {
  const initials = name.replace(/\P{Lu}/gu, '');
  const isLatin = (other: string) => /^\p{sc=Latin}/u.test(other);
  const isName = (other: string) =>
    other === initials || (/^\p{Lu}.*\p{Ll}/u.test(other) && other.split(' ').length <= MOST_WORDS);
  const kept = otherNames.filter((other, at) =>
    isLatin(other)
      ? isName(other) && (at === 0 || population >= LEAST_WITH_LATIN_NAMES)
      : scriptOf(country).test(other),
  );
  return phrasesBesides(name, kept);
}

const english = new Intl.DisplayNames('en', { type: 'region' });

export const countryName = (country: string): string => english.of(country) ?? country;

const namesIn = (country: string, language: string): string[] => [
  ...(isoCountries.getName(country, language, { select: 'all' }) ?? []),
  new Intl.DisplayNames([language, 'en'], { type: 'region' }).of(country) ?? '',
];

/** As phrases: in English and in its own language. */
export const ownNamesOfCountry = (country: string): string[] =>
  phrasesBesides(countryName(country), [
    ...namesIn(country, 'en'),
    ...namesIn(country, localeOf(country).language),
  ]);

/** As phrases: whatever a file may call it, its codes too. */
export const allNamesOfCountry = (country: string): string[] =>
  phrasesBesides('', [
    country,
    isoCountries.alpha2ToAlpha3(country) ?? '',
    ...'en de fr es it pt nl pl cs sv da nb fi hu ro tr el ru uk ja zh ko'
      .split(' ')
      .concat(localeOf(country).language)
      .flatMap((language) => namesIn(country, language)),
  ]);
