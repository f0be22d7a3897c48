// Dates as files write them, made into the form of `Facts.taken`.
import { hasTime, offsetIn } from './zones.ts';

/** Older than photography, so a clock that was never set. */
const LEAST_YEAR = 1801;
const MOST_YEAR = 2199;
/** What a clock shows that counts from the epoch of Unix or of QuickTime, and was never set. */
const UNSET = ['1970-01-01T00:00:00', '1904-01-01T00:00:00'];

/** EXIF has blanks or zeros for what is unknown; XMP leaves it off. Either may be written in the other's way. */
const SEPARATED =
  /^(\d{4})(?:[-:/.]([\d ]{1,2})(?:[-:/.]([\d ]\d|\d| {2})(?:(?:T|[\s:_]+)(\d\d?)[:.]([\d ]\d)(?:[:.]([\d ]\d))?(?:\s*([AP])M)?)?)?)?(?!\d)/i;
/** IPTC's "20210605", and "143000" after it. */
const PACKED = /^(\d{4})(\d\d)(\d\d)(?:[T\s]?(\d\d):?(\d\d):?(\d\d)?)?/;

/** As far as the fields make sense: a 31st of June is some day in June. */
export function dateOfFields(fields: (string | undefined)[]): string | undefined {
  const [year = 0, month = 0, day = 0, hour = Number.NaN, minute = 0, second = 0] = fields.map((field) =>
    field === undefined ? undefined : Number(field),
  );
  if (!(year >= LEAST_YEAR && year <= MOST_YEAR)) return undefined;
  if (!(month >= 1 && month <= 12)) return String(year);
  const iso = (...rest: number[]) => new Date(Date.UTC(year, month - 1, ...rest)).toISOString();
  if (Number(iso(day).slice(5, 7)) !== month) return iso(1).slice(0, 7);
  if (!(hour <= 24 && minute < 60 && second <= 60)) return iso(day).slice(0, 10);
  // Some phones count the first hour of a day as its 24th.
  const time = iso(day, hour % 24, minute, Math.min(second, 59)).slice(0, 19);
  return UNSET.includes(time) ? undefined : time;
}

/** The hour of a 24-hour clock, given "A" or "P" if it is that of a 12-hour one. */
export const hourOf = (hour?: string, half?: string): string | undefined =>
  half ? String((Number(hour) % 12) + (/p/i.test(half) ? 12 : 0)) : hour;

/** The local time that the text gives. A zone after it is left off, not applied. */
export function parseDate(text = ''): string | undefined {
  const [, ...fields] = PACKED.exec(text.trim()) ?? SEPARATED.exec(text.trim()) ?? [];
  const [year, month, day, hour, minute, second, half] = fields;
  return dateOfFields([year, month, day, hourOf(hour, half), minute, second]);
}

/** With the offset that follows its time, if one does. "Z" gives 0. */
export function parseZoned(text = ''): { taken?: string; offset?: number } {
  const taken = parseDate(text);
  const zone = /[T\s]\d[\d:.]*\s*(Z|[-+][\d:]+)$/i.exec(text.trim())?.[1];
  const offset = zone && hasTime(taken) ? offsetIn(zone.replace(/z/i, '+00')) : undefined;
  return { taken, ...(offset !== undefined && { offset }) };
}

/** The first of the dates. If that is a mere day, a later one may give its time, but not a made-up midnight. */
export function mostTrusted<Dated extends { taken?: string }>(dates: Dated[]): Dated | undefined {
  const first = dates.find(({ taken }) => taken);
  const givesTime = ({ taken = '' }: Dated) =>
    taken.startsWith(`${first?.taken}T`) && !taken.endsWith('T00:00:00');
  return dates.find(givesTime) ?? first;
}
