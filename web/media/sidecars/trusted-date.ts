// The order of trust among the dates of a photo's sidecars, its file and its name.
import type { Photo } from '../../catalogue/photo.ts';
import { mostTrusted } from '../facts/dates.ts';
import { dateInName } from '../facts/file-name.ts';
import {
  type Dated,
  hasTime,
  instantOf,
  isMereInstant,
  MINUTE_MS,
  onThisDevice,
  timeAt,
  WIDEST_OFFSET,
} from '../facts/zones.ts';
import type { SidecarFacts } from './sidecar-facts.ts';

/** Every zone's offset is a multiple of this, in minutes. */
const OFFSET_STEP = 15;

/** An instant stands in UTC until `settled` or the photo's zone makes it a local time. */
const ofInstant = (instant: number, takenFrom: Dated['takenFrom'], offsetFrom: 'device' | 'utc'): Dated => ({
  ...timeAt(instant, 0),
  takenFrom,
  offsetFrom,
});

/** What the file or its name says, without what was made of that since. */
export function ownDate(dated: Dated, { locations }: Photo): Dated {
  const { taken, takenFrom, offset, offsetFrom } = dated;
  const named =
    !taken || takenFrom === 'name' ? locations.map(({ path }) => dateInName(path)).find(Boolean) : undefined;
  if (named && (!taken || named.offsetFrom)) return named;
  if (isMereInstant(dated))
    return ofInstant(instantOf(dated), takenFrom, takenFrom === 'name' ? 'device' : 'utc');
  return taken ? { taken, takenFrom, ...(!offsetFrom && offset !== undefined && { offset }) } : {};
}

/** Whether the local time, which may be a whole month, could be this instant somewhere on earth. */
function couldBe(taken: string, instant: number): boolean {
  const at = (offset: number) => timeAt(instant, offset).taken.slice(0, taken.length);
  return at(-WIDEST_OFFSET - 1) <= taken && taken <= at(WIDEST_OFFSET + 1);
}

/** The file's date, if it is this instant in some zone, which then gives it its offset. */
function agreeing(own: Dated, instant: number): Dated | undefined {
  if (!hasTime(own.taken) || isMereInstant(own)) return undefined;
  const minutes = (instantOf({ taken: own.taken }) - instant) / MINUTE_MS;
  const offset = Math.round(minutes / OFFSET_STEP) * OFFSET_STEP;
  if (Math.abs(minutes - offset) > 1 || Math.abs(offset) > WIDEST_OFFSET) return undefined;
  // Programs that know no zone write the local time as if it were UTC.
  if (offset === 0 || offset === own.offset) return own;
  return own.offset === undefined ? { ...own, offset } : undefined;
}

function withXmpDate(own: Dated, { taken, offset }: SidecarFacts): Dated {
  if (offset !== 0) {
    const theirs: Dated = { taken, takenFrom: 'sidecar', offset };
    // Most sidecars only repeat the file's date, some of them less exactly.
    if (own.taken === taken && !isMereInstant(own)) return { ...own, offset: offset ?? own.offset };
    if (isMereInstant(own)) return theirs;
    // A clock that was some hours wrong was still in its zone.
    const isNear = hasTime(taken) && hasTime(own.taken) && couldBe(`${taken}`, instantOf(own));
    return mostTrusted([{ ...theirs, offset: offset ?? (isNear ? own.offset : undefined) }, own]) ?? own;
  }
  const instant = instantOf({ taken });
  const hasOffset = own.offset !== undefined && !isMereInstant(own);
  return (
    agreeing(own, instant) ??
    (hasOffset
      ? { ...timeAt(instant, own.offset ?? 0), takenFrom: 'sidecar' }
      : ofInstant(instant, 'sidecar', 'utc'))
  );
}

export function trustedDate(own: Dated, sidecars: SidecarFacts[]): Dated {
  const xmp = sidecars.find((sidecar) => sidecar.taken);
  if (xmp) return withXmpDate(own, xmp);
  const { instant, kind } = sidecars.find((sidecar) => sidecar.instant !== undefined) ?? {};
  // Apple's list knows no more than the file does, where that has a date.
  if (instant === undefined || (kind === 'apple' && own.taken && own.takenFrom !== 'name')) return own;
  const isMereDay = own.takenFrom === 'name' && !hasTime(own.taken);
  const isKept = own.taken && !isMereDay && !isMereInstant(own) && couldBe(own.taken, instant);
  if (isKept) return agreeing(own, instant) ?? own;
  const takenFrom = kind === 'apple' ? 'sidecar' : 'takeout';
  const hasOffset = own.offset !== undefined && !isMereInstant(own);
  return hasOffset
    ? { ...timeAt(instant, own.offset ?? 0), takenFrom }
    : ofInstant(instant, takenFrom, 'device');
}

/** The date to store. What the photo's zone made of it before still holds, if it is in the same place. */
export function settled(date: Dated, before: Dated, isInSamePlace: boolean): Dated {
  const { taken, offset, offsetFrom } = before;
  const isSame = isMereInstant(date)
    ? isMereInstant(before) &&
      instantOf(before) === instantOf(date) &&
      (offsetFrom === 'position' || offset !== 0)
    : offsetFrom === 'presumed' && date.offset === undefined && date.taken === taken;
  if (isSame && isInSamePlace) return { ...date, taken, offset, offsetFrom };
  return date.offsetFrom === 'device' ? { ...date, ...onThisDevice(instantOf(date)) } : date;
}
