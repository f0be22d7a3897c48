// The list of spare files, as the app writes it and `huetrail set-aside` reads it, and the rules both apply.
import * as v from 'valibot';
import { folderOf } from '../catalogue/photo.ts';
import { liesInBin } from '../media/kept-out.ts';
import { liveStemWithFolder, namedAsClip, namedAsPicture, namedAsVideo } from '../media/names.ts';

export const SPARE_LIST_NAME = 'files-to-delete.json';
export const SPARE_LIST_FORMAT = 'Huetrail spare files 1';

const isPlainName = (name: string): boolean => !['', '.', '..'].includes(name) && !name.includes('\0');

const fileSchema = v.object({
  /** From the added folder's name on disk on. A file that was added on its own has only its name. */
  path: v.pipe(
    v.string(),
    v.check((path) =>
      path
        .split('/')
        .slice(path.includes('/') ? 1 : 0)
        .every(isPlainName),
    ),
  ),
  size: v.number(),
  modified: v.number(),
  /** As `photoIdOf` gives it. */
  hash: v.string(),
});

export const spareListSchema = v.object({
  format: v.literal(SPARE_LIST_FORMAT),
  files: v.array(
    v.union([
      v.object({ ...fileSchema.entries, keeper: fileSchema }),
      // It says so, lest a line that has lost its keeper in an editor pass for junk.
      v.object({ ...fileSchema.entries, keeper: v.optional(v.never()), isJunk: v.literal(true) }),
    ]),
  ),
});

export type NamedFile = v.InferOutput<typeof fileSchema>;
export type Spare = v.InferOutput<typeof spareListSchema>['files'][number];

/** A file to a line, so that it can be read and shortened in an editor. */
export const spareListText = (files: Spare[]): string =>
  `{"format": "${SPARE_LIST_FORMAT}", "files": [\n${files.map((file) => JSON.stringify(file)).join(',\n')}\n]}\n`;

/** Why a listed file stays after all. These are the disk's own reasons, and nothing to put right. */
export const NEEDED = {
  oneFile: 'it and its keeper are one file, by a link',
  link: 'it is a link, which takes no room',
  linked: 'a link leads to it',
  keeps: 'it is the keeper of another file on the list',
  custody: 'it lies in a bin or in another app’s library',
  keeperInCustody: 'its keeper lies in a bin or in another app’s library',
  clip: 'it is one half of a Live Photo',
  differs: 'its bytes differ from its keeper’s',
};

/** The names to try in turn in the holding folder: "a.jpg", "a (2).jpg" and so on. */
export function* namesFor(name: string): Generator<string, never> {
  yield name;
  for (let number = 2; ; number++) yield name.replace(/(?<=.)(\.[^.]*)?$/s, ` (${number})$1`);
}

const PACKAGE_ENDINGS =
  '(migrated)?(photos?|ap)library|lrlibrary|lrdata|cocatalog|imovielibrary|fcpbundle|backupdb|' +
  'app|bundle|framework|pages|numbers|key|rtfd|scriv|textbundle';
/** A second folder of one name has a number after it. */
const PACKAGE = new RegExp(`(\\.(${PACKAGE_ENDINGS})|(^|/)(iPhoto|Photo Booth) Library)( \\(\\d+\\))?/`, 'i');

/** By folder. The patterns are slow, and a large library asks several times for each file. */
const custodies = new Map<string, 'bin' | 'package' | undefined>();

/**
 * Why a file is another program's to manage. It can't be moved without harm, and may go at any time, so it
 * is neither a spare nor the keeper of one.
 */
export function custodyOf(path: string): 'bin' | 'package' | undefined {
  const folder = folderOf(path);
  if (!custodies.has(folder))
    custodies.set(folder, liesInBin(path) ? 'bin' : PACKAGE.test(path) ? 'package' : undefined);
  return custodies.get(folder);
}

/** Tells either half of a Live Photo by its name, given the paths of the files around it. */
export function clipFinder(paths: string[]): (path: string) => boolean {
  const [clips, stills] = [namedAsClip, namedAsPicture].map(
    (isNamedSo) => new Set(paths.filter(isNamedSo).map(liveStemWithFolder)),
  );
  return (path) => {
    const others = namedAsClip(path) ? stills : namedAsVideo(path) ? undefined : clips;
    return others?.has(liveStemWithFolder(path)) ?? false;
  };
}
