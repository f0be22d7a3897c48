import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import type { Facts } from '../../catalogue/photo.ts';
import { keywordFacts } from '../facts/keywords.ts';
import { positionOf } from '../facts/position.ts';
import { Refusal, refuseUnreadable } from '../refusal.ts';

/** Lightroom keeps brush masks in its sidecars, which then run to megabytes. */
export const MAX_SIDECAR_BYTES = 16 << 20;
/** Seconds either side of 1970 that reach from before photography to the year 2242. */
const MAX_SECONDS = 2 ** 33;

/** Small and plain, to be stored. A rating of 0 and an empty list of keywords take the file's own away. */
export interface SidecarFacts
  extends Pick<Facts, 'taken' | 'position' | 'rating' | 'keywords' | 'keywordPaths' | 'crop'> {
  kind: 'xmp' | 'takeout';
  /** Takeout gives no local time, only milliseconds since 1970. */
  instant?: number;
  orientation?: number;
  /** In the bin or the locked folder of Google Photos. */
  hidden?: true;
}

interface Geo {
  latitude?: unknown;
  longitude?: unknown;
}

interface TakeoutJson {
  photoTakenTime?: { timestamp?: unknown };
  geoData?: Geo;
  geoDataExif?: Geo;
  trashed?: unknown;
  inLockedFolder?: unknown;
}

const numberOf = (value: unknown): number => Number.parseFloat(String(value));

/** All that is kept of a binned or locked photo's sidecar. */
const HIDDEN: SidecarFacts = { kind: 'takeout', hidden: true };
const SAYS_HIDDEN = /"(trashed|inLockedFolder)"\s*:\s*true/;

function takeoutFacts(text: string): SidecarFacts | undefined {
  let json: TakeoutJson;
  try {
    json = JSON.parse(text) ?? {};
  } catch (cause) {
    if (SAYS_HIDDEN.test(text)) return HIDDEN;
    if (!text.includes('"photoTakenTime"')) return undefined;
    throw new Refusal('This Takeout sidecar is cut off or damaged, so its photo lacks what it says.', {
      cause,
    });
  }
  if (json.trashed === true || json.inLockedFolder === true) return HIDDEN;
  const seconds = numberOf(json.photoTakenTime?.timestamp);
  // `geoData` holds what the user set in Google Photos.
  const position = [json.geoData, json.geoDataExif]
    .map((geo) => positionOf(numberOf(geo?.latitude), numberOf(geo?.longitude)))
    .find(Boolean);
  const facts = {
    ...(seconds !== 0 && Math.abs(seconds) < MAX_SECONDS && { instant: seconds * 1000 }),
    ...(position && { position }),
  };
  return Object.keys(facts).length > 0 ? { kind: 'takeout', ...facts } : undefined;
}

async function xmpFacts(bytes: Uint8Array): Promise<SidecarFacts | undefined> {
  const { readXmp } = await import('../facts/xmp.ts');
  const { taken, digitised, position, rating, keywords, orientation, crop } = readXmp(bytes);
  const facts = {
    taken: taken ?? digitised,
    position,
    rating,
    orientation,
    crop,
    ...(keywords && keywordFacts(keywords)),
  };
  const known = Object.entries(facts).filter(([, value]) => value !== undefined);
  return known.length > 0 ? { kind: 'xmp', ...Object.fromEntries(known) } : undefined;
}

/** Nothing for some other program's file. Throws a `Refusal` for one that is unreadable, or Takeout's and broken. */
export async function readSidecar(path: string, file: Blob): Promise<SidecarFacts | undefined> {
  if (file.size > MAX_SIDECAR_BYTES) return undefined;
  const bytes = new Uint8Array(await file.arrayBuffer().catch(refuseUnreadable));
  return /\.json$/i.test(path) ? takeoutFacts(legacyHookDecode(bytes)) : xmpFacts(bytes);
}
