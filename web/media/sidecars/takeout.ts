// The JSON file that Google Takeout writes for each photo.
import * as v from 'valibot';
import { fileNameOf } from '../../catalogue/photo.ts';
import { positionOf } from '../facts/position.ts';
import { liesInTakeout, namedAsPicture } from '../names.ts';
import { type SidecarFacts, unreadable } from './sidecar-facts.ts';

/** Seconds either side of 1970 that reach from before photography to the year 2242. */
const MAX_SECONDS = 2 ** 33;
/** A sidecar has dozens. Parsing millions would take seconds, and fifty times the file's size in memory. */
const MAX_VALUES = 100_000;
const SAYS_HIDDEN = /"(trashed|inLockedFolder)"\s*:\s*"?true/;
const HAS_ITS_FIELDS = /^\s*\{\s*"title"|"(photoTakenTime|creationTime|geoData)"/;

const number = v.pipe(
  v.nullish(v.union([v.string(), v.number()]), ''),
  v.transform((value) => Number.parseFloat(`${value}`)),
);
const geo = v.nullish(v.object({ latitude: number, longitude: number }), {});
const takeoutSchema = v.pipe(
  v.string(),
  v.regex(/^\s*\{/),
  v.check((text) => text.split(/[[{,]/, MAX_VALUES).length < MAX_VALUES),
  v.parseJson(),
  v.object({
    photoTakenTime: v.nullish(v.object({ timestamp: number }), {}),
    geoData: geo,
    geoDataExif: geo,
  }),
);

/** For a file whose content is not to be had. Other programs name theirs "IMG_1.json". */
export const namedAsTakeout = (path: string): boolean =>
  liesInTakeout(path) || namedAsPicture(path.replace(/(\.s[a-z-]*|\.)?(\(\d+\))?\.json$/i, ''));

/** Nothing for some other program's file. */
export function takeoutFacts(path: string, text: string): SidecarFacts | undefined {
  // Found in the text, so that it counts in a damaged file too. Nothing else of such a sidecar is kept.
  const flag = SAYS_HIDDEN.exec(text)?.[1];
  if (flag) return { kind: 'takeout', hidden: true, keptOut: flag === 'trashed' ? 'bin' : 'locked' };
  const { success, output } = v.safeParse(takeoutSchema, text);
  if (!success)
    return namedAsTakeout(path) || HAS_ITS_FIELDS.test(text)
      ? unreadable('takeout', fileNameOf(path))
      : undefined;
  const seconds = output.photoTakenTime.timestamp;
  // `geoData` holds what the user set in Google Photos.
  const position = [output.geoData, output.geoDataExif]
    .map(({ latitude, longitude }) => positionOf(latitude, longitude))
    .find(Boolean);
  const facts = {
    ...(seconds !== 0 && Math.abs(seconds) < MAX_SECONDS && { instant: seconds * 1000 }),
    ...(position && { position }),
  };
  return Object.keys(facts).length > 0 ? { kind: 'takeout', ...facts } : undefined;
}
