// The words of a site, and how they stay words in a page.
import { isDecade } from '../base/dates.ts';
import { nameOf, type Photo, townNameOf } from '../catalogue/photo.ts';

/** For text and for attribute values. XML has no way to write most control characters, or half a surrogate pair. */
export const escaped = (text: string): string =>
  text
    .replace(/(?![\n\t])[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, '\uFFFD')
    .replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** Of a draft's photo, which holds only the facts that go out. */
export const factsOf = (photo: Photo): string[] =>
  [
    photo.title,
    photo.caption,
    photo.locations.length > 0 && nameOf(photo),
    photo.taken?.replace('T', ' '),
    photo.town && townNameOf(photo.town),
  ].filter((fact): fact is string => Boolean(fact));

/** "July 2024", "June – August 2024", "1993 – 2024"; empty where no date goes out. */
export function periodOf(photos: Photo[]): string {
  const dates = photos.flatMap(({ taken }) => taken?.slice(0, 'YYYY-MM'.length) ?? []).sort();
  const [first, last] = [dates[0], dates.at(-1)];
  if (!first || !last) return '';
  if ([first, last].some(isDecade))
    return [...new Set([first, last].map((date) => date.replace(/-.*/, '')))].join(' – ');
  const month = first.includes('-') && last.includes('-') ? 'long' : undefined;
  const format = new Intl.DateTimeFormat('en', { year: 'numeric', month, timeZone: 'UTC' });
  // The kind of space round the dash differs between browsers.
  return format.formatRange(new Date(first), new Date(last)).replace(/\s/g, ' ');
}

/** For `--aspect` in album.css. Only extreme strips are cropped. */
export const albumAspect = (aspect: number): string => Math.min(4, Math.max(1 / 2, aspect)).toFixed(3);
