// Which files of a group can go. Every rule that keeps a file off the list is here.
import { contentOf, type DuplicateGroup } from '../../catalogue/duplicates.ts';
import type { StackChoices } from '../../catalogue/likeness.ts';
import { fileNameOf, folderOf, type Location, type Photo } from '../../catalogue/photo.ts';
import { isInArchive, isLoose, isRaw, isRawPartner, mayBeOneFile } from '../../store/locations.ts';

export interface PhotoFile {
  photo: Photo;
  location: Location;
}

/** Why a file stays whatever the user confirms. */
export type Bar = 'archive' | 'pair' | 'raw' | 'twoPaths' | 'variant';

export interface PlannedFile extends PhotoFile {
  /** `exact` and `confirmed` files go on the list. */
  fate: 'keeper' | 'exact' | 'confirmed' | 'unconfirmed' | Bar;
  /** Of a file on the list: the one that makes it needless, which is never on the list itself. */
  insteadOf?: PhotoFile;
}

export interface Plan {
  kind: DuplicateGroup['kind'];
  /** The keeper first. A RAW file goes with its JPEG, and is not among them. */
  files: [PlannedFile, ...PlannedFile[]];
  /** The bytes freed if every photo were confirmed. */
  saving: number;
}

export const isListed = ({ insteadOf }: PlannedFile): boolean => insteadOf !== undefined;

export const bytesOf = (files: PhotoFile[]): number =>
  files.reduce((sum, { location }) => sum + location.size, 0);

const liesBesideRaw = ({ photo, location }: PhotoFile): boolean =>
  photo.locations.some(
    (other) => isRawPartner(photo, other) && folderOf(other.path) === folderOf(location.path),
  );

const nameKey = ({ path }: Location): string => fileNameOf(path).normalize().toLowerCase();

const contentKey = ({ photo, location }: PhotoFile): string => `${photo.id} ${contentOf(photo, location)}`;

/** A loose file is listed by its name alone, which could be taken for its namesake's. */
const canBeConfused = (a: Location, b: Location): boolean =>
  mayBeOneFile(a, b) || (isLoose(a) && nameKey(a) === nameKey(b));

/** A photo's files, the one most worth keeping first. */
function filesOf(photo: Photo, chosen: Map<string, number>): PhotoFile[] {
  const demerits = ({ location }: PhotoFile): number[] => [
    Number(isInArchive(location)),
    -(chosen.get(location.path) ?? -1),
    Number(!liesBesideRaw({ photo, location })),
    Number(!location.sidecars),
    Number(isLoose(location)),
    // "IMG_1 copy.jpg" and "IMG_1 (2).jpg" are longer than their original.
    fileNameOf(location.path).length,
    location.modified,
    location.path.length,
  ];
  return photo.locations
    .filter((location) => !isRawPartner(photo, location))
    .map((location) => ({ photo, location }))
    .sort((a, b) => {
      const theirs = demerits(b);
      return (
        demerits(a)
          .map((own, at) => own - (theirs[at] as number))
          .find(Boolean) ?? 0
      );
    });
}

/** Gives a function from a group to its plan. */
export function planner({ confirmed, keptFiles = [] }: StackChoices): (group: DuplicateGroup) => Plan {
  const comparedWith = new Map(confirmed);
  const chosen = new Map(keptFiles.map((path, at) => [path, at]));
  return ({ kind, photos }) => {
    const files = photos.flatMap((photo) => filesOf(photo, chosen));
    const keeper = files[0] as PhotoFile;
    const namesakes = new Map(files.map(({ location }) => [nameKey(location), [] as PhotoFile[]]));
    for (const file of files) namesakes.get(nameKey(file.location))?.push(file);
    const firstWith = new Map(files.toReversed().map((file) => [contentKey(file), file]));

    const barOf = (file: PhotoFile): Bar | undefined => {
      const { location } = file;
      if (isInArchive(location)) return 'archive';
      if (liesBesideRaw(file)) return 'pair';
      const rivals = namesakes.get(nameKey(location)) as PhotoFile[];
      return rivals.some((other) => other !== file && canBeConfused(location, other.location))
        ? 'twoPaths'
        : undefined;
    };
    const fateOf = (file: PhotoFile): Pick<PlannedFile, 'fate' | 'insteadOf'> => {
      if (file === keeper) return { fate: 'keeper' };
      const bar = barOf(file);
      if (bar) return { fate: bar };
      const { photo, location } = file;
      const isSpare = photo !== keeper.photo && !isRaw(location);
      if (isSpare && comparedWith.get(photo.id) === keeper.photo.id)
        return { fate: 'confirmed', insteadOf: keeper };
      const first = firstWith.get(contentKey(file));
      if (first !== file) return { fate: 'exact', insteadOf: first };
      if (isSpare) return { fate: 'unconfirmed' };
      return { fate: photo === keeper.photo ? 'variant' : 'raw' };
    };

    const planned = files.map((file) => ({ ...file, ...fateOf(file) })) as Plan['files'];
    const saving = bytesOf(planned.filter((file) => isListed(file) || file.fate === 'unconfirmed'));
    return { kind, files: planned, saving };
  };
}

export interface CheckedList {
  /** Each was found unchanged, and so was the file that is kept instead. */
  files: PhotoFile[];
  /** Those for which one of the two was not found. */
  unchecked: PhotoFile[];
}

/** `isThere` is asked once for each file that matters, in turn. */
export async function checkedList(
  plans: Plan[],
  isThere: (location: Location) => Promise<boolean>,
): Promise<CheckedList> {
  const answers = new Map<Location, boolean>();
  const isFound = async ({ location }: PhotoFile): Promise<boolean> => {
    if (!answers.has(location)) answers.set(location, await isThere(location));
    return answers.get(location) as boolean;
  };
  const list: CheckedList = { files: [], unchecked: [] };
  for (const file of plans.flatMap(({ files }) => files)) {
    if (!file.insteadOf) continue;
    if (!(await isFound(file.insteadOf))) list.unchecked.push(file.insteadOf);
    else list[(await isFound(file)) ? 'files' : 'unchecked'].push(file);
  }
  return list;
}
