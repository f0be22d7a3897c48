// The JSON file that Google Takeout writes for each photo.
import * as v from 'valibot';
import { fileNameOf, folderOf } from '../../catalogue/photo.ts';
import { positionOf } from '../facts/position.ts';
import { distinctPeople, oneLine, writtenText } from '../facts/texts.ts';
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
const words = v.fallback(v.string(), '');
const jsonObject = v.pipe(
  v.string(),
  v.regex(/^\s*\{/),
  v.check((text) => text.split(/[[{,]/, MAX_VALUES).length < MAX_VALUES),
  v.parseJson(),
);
const takeoutSchema = v.pipe(
  jsonObject,
  v.object({
    photoTakenTime: v.nullish(v.object({ timestamp: number }), {}),
    geoData: geo,
    geoDataExif: geo,
    description: words,
    people: v.fallback(v.array(v.fallback(v.object({ name: words }), { name: '' })), []),
    favorited: v.optional(v.unknown()),
  }),
);
const album = v.object({ title: v.string(), access: v.optional(v.unknown()), date: v.optional(v.unknown()) });
/** Exports up to 2020 nest it. */
const albumSchema = v.pipe(
  jsonObject,
  v.union([
    album,
    v.pipe(
      v.object({ albumData: album }),
      v.transform((it) => it.albumData),
    ),
  ]),
);
/** The folders that hold every photo of a year, in the most used languages. */
const YEAR_FOLDER =
  /^((ph|f)oto\S*|zdjęcia|bilder|billeder|kuvat|фото\S*) (from|von|aus|de|del|dal|da|uit|van|z|z roku|från|fra|vuodelta|за) \d{4}$|^\d{4} ?(年の写真|年的照片|年的相片|년의 사진)$/iu;

/** The title is only here, since a folder's name can't hold every character. */
export function takeoutAlbum(path: string, text: string): SidecarFacts | undefined {
  const { success, output } = v.safeParse(albumSchema, text);
  const title = success && (output.access ?? output.date ?? liesInTakeout(path)) && oneLine(output.title);
  const isOfYear = title && YEAR_FOLDER.test(title) && title === fileNameOf(folderOf(path)).normalize();
  return title && !isOfYear ? { kind: 'album', title } : undefined;
}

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
  const caption = writtenText(output.description);
  const people = distinctPeople(output.people.map(({ name }) => name));
  const facts = {
    ...(seconds !== 0 && Math.abs(seconds) < MAX_SECONDS && { instant: seconds * 1000 }),
    ...(position && { position }),
    ...(caption && { caption }),
    ...(people && { people }),
    ...((output.favorited === true || output.favorited === 'true') && { isFavourite: true as const }),
  };
  return Object.keys(facts).length > 0 ? { kind: 'takeout', ...facts } : undefined;
}
