// The order of trust between a photo's sidecars, its file and its name.
import type { Facts, Photo } from '../../catalogue/photo.ts';
import { localTime, mostTrusted } from '../facts/dates.ts';
import { dateInName } from '../facts/file-name.ts';
import type { SidecarFacts } from './sidecar-facts.ts';

const OVERRIDDEN = ['taken', 'takenFrom', 'position', 'rating', 'keywords', 'keywordPaths'] as const;
type Overridden = Pick<Facts, (typeof OVERRIDDEN)[number]>;
type Dated = Pick<Facts, 'taken' | 'takenFrom'>;

/** The widest offset of a time zone, and a minute for a clock's rounding. */
const ZONE_MS = (14 * 60 + 1) * 60_000;

/** Without what is unknown, and in one order. */
const overridable = (facts: Overridden): Overridden =>
  Object.fromEntries(OVERRIDDEN.flatMap((name) => (facts[name] === undefined ? [] : [[name, facts[name]]])));

/** Whether the local time, which may be a whole month, could be this instant somewhere on earth. */
function couldBe(taken: string, instant: number): boolean {
  const at = (time: number) => new Date(time).toISOString().slice(0, taken.length);
  return at(instant - ZONE_MS) <= taken && taken <= at(instant + ZONE_MS);
}

function ownDate({ taken, takenFrom }: Dated, { locations }: Photo): Dated {
  if (taken) return { taken, takenFrom };
  const named = locations.map(({ path }) => dateInName(path)).find(Boolean);
  return named ? { taken: named, takenFrom: 'name' } : {};
}

function trustedDate(own: Dated, sidecars: SidecarFacts[]): Dated {
  const taken = sidecars.find((sidecar) => sidecar.taken)?.taken;
  // Most sidecars only repeat the file's date, some of them less exactly.
  if (taken)
    return own.taken === taken ? own : (mostTrusted<Dated>([{ taken, takenFrom: 'sidecar' }, own]) ?? own);
  const { instant, kind } = sidecars.find((sidecar) => sidecar.instant !== undefined) ?? {};
  // Apple's list knows no more than the file does, where that has a date.
  if (instant === undefined || (kind === 'apple' && own.taken && own.takenFrom !== 'name')) return own;
  const isMereDay = own.takenFrom === 'name' && !own.taken?.includes('T');
  return own.taken && !isMereDay && couldBe(own.taken, instant)
    ? own
    : { taken: localTime(instant), takenFrom: kind === 'apple' ? 'sidecar' : 'takeout' };
}

/**
 * The photo as its file and these sidecars describe it, whichever sidecars it had before.
 * Their orientation is not applied: where `orientationIn` differs from the photo's, read the file again.
 */
export function withSidecars<P extends Photo>(photo: P, sidecars: SidecarFacts[]): P {
  const before = photo.own ?? photo;
  const own = overridable({ ...before, ...ownDate(before, photo) });
  const ranked = sidecars.toSorted((a, b) => Number(b.kind === 'xmp') - Number(a.kind === 'xmp'));
  const { keywords, keywordPaths } = ranked.find((sidecar) => sidecar.keywords) ?? own;
  const facts = overridable({
    ...trustedDate(own, ranked),
    position: ranked.find((sidecar) => sidecar.position)?.position ?? own.position,
    rating: (ranked.find((sidecar) => sidecar.rating !== undefined) ?? own).rating || undefined,
    keywords: keywords?.length ? keywords : undefined,
    keywordPaths,
  });
  const rest = { ...photo };
  for (const name of [...OVERRIDDEN, 'own'] as const) delete rest[name];
  return { ...rest, ...facts, ...(JSON.stringify(facts) !== JSON.stringify(own) && { own }) };
}

/** The orientation to read a file with, given its own sidecars. */
export const orientationIn = (sidecars: SidecarFacts[]): number | undefined =>
  sidecars.find((sidecar) => sidecar.orientation)?.orientation;
