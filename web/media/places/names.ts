// The town that a name stands for, be it written in a file or typed.
import { otherNames } from '#data/town-names';
import type { WrittenPlace } from '../../catalogue/photo.ts';
import { phraseOf } from '../../catalogue/search/folding.ts';
import { asLevel } from './levels.ts';
import {
  type Country,
  cityOf,
  countries,
  names,
  pathOf,
  type Region,
  radiusOf,
  regionOf,
  regions,
} from './packed.ts';

const NO_COUNTRY = 'Unknown country';
/** How well a name fits, the best first. */
const FITS = ['own name', 'other name', 'start of own name', 'start of other name'];

const isCalled = ({ phrases }: Country, phrase: string): boolean => `|${phrases}|`.includes(`|${phrase}|`);

const countryCalled = (phrase: string): Country | undefined =>
  countries.find(({ name }) => phraseOf(name) === phrase) ?? countries.find((it) => isCalled(it, phrase));

const isRegionCalled = ({ name, code }: Region, phrase: string): boolean =>
  phraseOf(name) === phrase || code.toLowerCase() === phrase;

const phrasesByRegion = new Map<Region, string[]>();

/** For each of its towns: "|own|other|other|". */
function phrasesIn(region: Region): string[] {
  const known = phrasesByRegion.get(region);
  if (known) return known;
  const lines = otherNames[region.path]?.split('\n') ?? [];
  const others = new Map(
    lines.map((line) => [line.slice(0, line.indexOf('|')), line.slice(line.indexOf('|'))]),
  );
  const phrases = names
    .slice(region.first, region.first + region.townCount)
    .map((name) => `|${phraseOf(name)}${others.get(name) ?? ''}|`);
  phrasesByRegion.set(region, phrases);
  return phrases;
}

/** With how well each fits, as a position in `FITS`. */
function townsStarting(phrase: string, among: Region[]): { town: number; fit: number }[] {
  const [start, whole] = [`|${phrase}`, `|${phrase}|`];
  const found: { town: number; fit: number }[] = [];
  for (const region of among) {
    phrasesIn(region).forEach((phrases, at) => {
      if (!phrases.includes(start)) return;
      const fit = [
        phrases.startsWith(whole),
        phrases.includes(whole),
        phrases.startsWith(start),
        true,
      ].indexOf(true);
      found.push({ town: region.first + at, fit });
    });
  }
  return found;
}

/** "Roma" is Rome before it is a small town in Queensland, but a worse fit takes a far larger town. */
const likeliestFirst = (found: { town: number; fit: number }[]): number[] =>
  found
    .map(({ town, fit }) => ({ town, weight: radiusOf(town) / 2 ** fit / (cityOf(town) === town ? 1 : 2) }))
    .sort((a, b) => b.weight - a.weight)
    .map(({ town }) => town);

const isWhole = ({ fit }: { fit: number }): boolean => fit <= FITS.indexOf('other name');

/** A name that the list lacks is kept as it was written. */
function lookUp(place: WrittenPlace): { town?: string; zone?: string } {
  const [city, region, country] = [place.city, place.region, place.country].map((it) => phraseOf(it ?? ''));
  const land = country ? countryCalled(country) : undefined;
  const inCountry = land ? regions.filter((it) => it.country === land) : regions;
  // Scotland is written as a country, and listed as a region.
  const [inRegion = []] = [region, land ? '' : country]
    .map((name) => (name ? inCountry.filter((it) => isRegionCalled(it, name)) : []))
    .filter(({ length }) => length > 0);
  const among = inRegion.length > 0 ? inRegion : inCountry;
  const [town] = city ? likeliestFirst(townsStarting(city, among).filter(isWhole)) : [];
  if (town !== undefined) return { town: pathOf(town), zone: regionOf(town).zone };
  const [known] = land || inRegion.length === 1 ? inRegion : [];
  const top = (land ?? known?.country)?.name ?? place.country ?? NO_COUNTRY;
  const middle = known?.name ?? place.region ?? (place.city && top);
  return {
    town: [top, middle, place.city].flatMap((name) => (name ? asLevel(name) : [])).join('/'),
    zone: known?.zone ?? (land?.zones.length === 1 ? land.zones[0] : undefined),
  };
}

const written = new Map<string, ReturnType<typeof lookUp>>();

/** Many photos share one place. */
export function townWritten(place: WrittenPlace): ReturnType<typeof lookUp> {
  const key = JSON.stringify(place);
  const found = written.get(key) ?? lookUp(place);
  written.set(key, found);
  return found;
}

/** "lagos", "Paris, Texas", "münch", "Iceland". */
export function townsCalled(typed: string, limit: number): string[] {
  const [phrase = '', ...outers] = typed.split(',').map(phraseOf);
  if (!phrase) return [];
  const liesIn = (region: Region, outer: string) =>
    ` ${phraseOf(region.path)}`.includes(` ${outer}`) ||
    isCalled(region.country, outer) ||
    isRegionCalled(region, outer);
  const among = regions.filter((region) => outers.every((outer) => liesIn(region, outer)));
  const country = outers.length === 0 && phrase.length > 2 ? countryCalled(phrase) : undefined;
  const towns = townsStarting(phrase, among);
  const begun = outers.length === 0 ? countries.filter(({ name }) => phraseOf(name).startsWith(phrase)) : [];
  const paths = [
    ...(country && phraseOf(country.name) === phrase ? [country.name] : []),
    ...likeliestFirst(towns.filter(isWhole))
      .slice(0, limit - 2)
      .map(pathOf),
    ...(country ? [country] : []).concat(begun.slice(0, 2)).map(({ name }) => name),
    ...among.filter(({ name }) => phraseOf(name) === phrase).map(({ path }) => path),
    ...likeliestFirst(towns).slice(0, limit).map(pathOf),
  ];
  // "Paris Texas" has no comma.
  const space = typed.trim().lastIndexOf(' ');
  if (paths.length === 0 && outers.length < 2 && space > 0 && !typed.slice(0, space).endsWith(','))
    return townsCalled(`${typed.trim().slice(0, space)},${typed.trim().slice(space)}`, limit);
  return [...new Set(paths)].slice(0, limit);
}
