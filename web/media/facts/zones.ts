// Local times, instants and the offsets between them. The rules of each zone are those that `Intl` knows.
import type { Facts } from '../../catalogue/photo.ts';

export type Dated = Pick<Facts, 'taken' | 'takenFrom' | 'offset' | 'offsetFrom'>;

export const MINUTE_MS = 60_000;
/** In minutes, either way. */
export const WIDEST_OFFSET = 14 * 60;

export const hasTime = (taken = ''): boolean => taken.includes('T');

/** Whether only the instant was given, so that `taken` is Huetrail's own work. */
export const isMereInstant = ({ offsetFrom }: Dated): boolean =>
  offsetFrom !== undefined && offsetFrom !== 'presumed';

/** In milliseconds since 1970. A time without an offset counts as UTC. */
export const instantOf = ({ taken, offset = 0 }: Dated): number =>
  Date.parse(`${taken}Z`) - offset * MINUTE_MS;

export const timeAt = (instant: number, offset: number): { taken: string; offset: number } => ({
  taken: new Date(instant + offset * MINUTE_MS).toISOString().slice(0, 19),
  offset,
});

/** Of "+09:00" or "-0330" at the text's end. */
export function offsetIn(text = ''): number | undefined {
  const [, sign, hours, minutes = 0] = /([-+])(\d\d):?([0-5]\d)?$/.exec(text.trim()) ?? [];
  const size = Number(hours) * 60 + Number(minutes);
  return size <= WIDEST_OFFSET ? (sign === '-' ? -size : size) + 0 : undefined;
}

export function offsetText(offset: number): string {
  const parts = [Math.floor(Math.abs(offset) / 60), Math.abs(offset) % 60];
  return (offset < 0 ? '-' : '+') + parts.map((part) => String(part).padStart(2, '0')).join(':');
}

export const onThisDevice = (instant: number): Dated => ({
  ...timeAt(instant, 0 - Math.round(new Date(instant).getTimezoneOffset())),
  offsetFrom: 'device',
});

const formats = new Map<string, Intl.DateTimeFormat | undefined>();

/** Nothing for a zone that is newer than the browser. */
function formatOf(timeZone: string): Intl.DateTimeFormat | undefined {
  try {
    return new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' });
  } catch {
    return undefined;
  }
}

/** The date as it is in the zone where the photo was taken. Nothing if the files say better. */
export function inZone(dated: Dated & Pick<Facts, 'position'>, zone: string): Dated | undefined {
  const isPresumable = dated.position && (dated.offset === undefined || dated.offsetFrom === 'presumed');
  if (!hasTime(dated.taken) || !(isMereInstant(dated) || isPresumable)) return undefined;
  if (!formats.has(zone)) formats.set(zone, formatOf(zone));
  const format = formats.get(zone);
  if (!format || Number.isNaN(instantOf(dated))) return undefined;
  // "1/2/1900, GMT+00:09:21", or "GMT" alone.
  const offsetAt = (instant: number) =>
    offsetIn(/GMT(.{6})/.exec(format.format(instant))?.[1]?.replace('−', '-')) ?? 0;
  if (isMereInstant(dated))
    return { ...timeAt(instantOf(dated), offsetAt(instantOf(dated))), offsetFrom: 'position' };
  const { taken } = dated;
  return {
    offset: offsetAt(instantOf({ taken, offset: offsetAt(instantOf({ taken })) })),
    offsetFrom: 'presumed',
  };
}
