// A photo's date is local time in no zone, and only as long as it is exact: "1993", "1993-08", "1993-08-14"
// or "1993-08-14T18:05:09", or a decade, "1990s". Reading it as UTC keeps the device's own zone out of it.

const LENGTHS = { year: 4, month: 7, day: 10, second: 19 };
const START = '0000-01-01T00:00:00';

export const isDecade = (taken: string): boolean => /^\d{3}0s$/.test(taken);

const instantOf = (taken: string): Date => new Date(`${taken}${START.slice(taken.length)}Z`);

const formats = new Map<string, Intl.DateTimeFormat>();

function formatFor(options: Intl.DateTimeFormatOptions): Intl.DateTimeFormat {
  const key = JSON.stringify(options);
  const format = formats.get(key) ?? new Intl.DateTimeFormat('en-GB', { ...options, timeZone: 'UTC' });
  formats.set(key, format);
  return format;
}

/** "August 1993", or "14 August 1993 at 18:05". */
export const formatDate = (taken: string): string =>
  isDecade(taken)
    ? taken
    : formatFor({
        year: 'numeric',
        ...(taken.length >= LENGTHS.month && { month: 'long' }),
        ...(taken.length >= LENGTHS.day && { day: 'numeric' }),
        ...(taken.length > LENGTHS.day && { hour: 'numeric', minute: '2-digit' }),
      }).format(instantOf(taken));

/** "Sun 14 July", or "14 – 20 July". */
export const formatDays = (earliest: string, latest: string): string =>
  formatFor({ day: 'numeric', month: 'long', ...(earliest === latest && { weekday: 'short' }) }).formatRange(
    instantOf(earliest),
    instantOf(latest),
  );

export const isDate = (taken: string): boolean =>
  isDecade(taken) ||
  (Object.values(LENGTHS).includes(taken.length) && Boolean(instantOf(taken).toJSON()?.startsWith(taken)));

export interface Shift {
  years: number;
  days: number;
  hours: number;
  minutes: number;
}

/** It stays as exact as it was, so hours move no date that lacks a time. Undefined past the years 0 to 9999. */
export function shiftedDate(taken: string, { years, days, hours, minutes }: Shift): string | undefined {
  if (isDecade(taken)) return taken;
  const date = instantOf(taken);
  const month = date.getUTCMonth();
  date.setUTCFullYear(date.getUTCFullYear() + years);
  // 29 February becomes the 28th.
  if (date.getUTCMonth() !== month) date.setUTCDate(0);
  const inMinutes = (days * 24 + hours) * 60 + minutes;
  const step =
    { [LENGTHS.second]: 1, [LENGTHS.day]: 24 * 60, [LENGTHS.month]: 30.44 * 24 * 60 }[taken.length] ??
    365.25 * 24 * 60;
  const steps = Math.trunc(inMinutes / step);
  if (taken.length >= LENGTHS.day) date.setUTCMinutes(date.getUTCMinutes() + steps * step);
  else date.setUTCMonth(month + steps * (taken.length === LENGTHS.year ? 12 : 1));
  const shifted = date.toJSON()?.slice(0, taken.length);
  return shifted && isDate(shifted) ? shifted : undefined;
}
