// Which files of a group can go. Every rule that keeps a file off the list is here.

import { contentOf, type DuplicateGroup } from '../../catalogue/duplicates.ts';
import type { StackChoices } from '../../catalogue/likeness.ts';
import { fileNameOf, folderOf, type Location, mediumOf, type Photo } from '../../catalogue/photo.ts';
import { isPartner, isRaw, isRawPartner } from '../../media/names.ts';
import { sidecarsAt } from '../../media/sidecars/sidecar-facts.ts';
import { isAmong, isInArchive, isLoose, mayBeOneFile } from '../../store/locations.ts';
import { clipFinder, custodyOf } from '../../store/spares.ts';
import { mayBeOfBracket } from '../../store/upgrades/earlier-facts.ts';

export interface PhotoFile {
  photo: Photo;
  location: Location;
}

/** Why a file stays whatever the user confirms. */
export type Bar =
  'archive' | 'bin' | 'package' | 'clip' | 'motion' | 'pair' | 'raw' | 'twoPaths' | 'unread' | 'variant';

export interface PlannedFile extends PhotoFile {
  /** `exact`, `confirmed` and `junk` files go on the list. */
  fate: 'keeper' | 'exact' | 'confirmed' | 'junk' | 'unconfirmed' | Bar;
  /** Of a copy on the list: the one that makes it needless, which is never on the list itself. */
  insteadOf?: PhotoFile;
}

export interface Plan {
  kind: DuplicateGroup['kind'];
  /** The keeper first. A RAW file or a clip goes with its photo, and is not among them. */
  files: [PlannedFile, ...PlannedFile[]];
  /** The bytes freed if every photo were confirmed. */
  saving: number;
}

export const isListed = ({ insteadOf, fate }: PlannedFile): boolean =>
  insteadOf !== undefined || fate === 'junk';

export const bytesOf = (files: PhotoFile[]): number =>
  files.reduce((sum, { location }) => sum + location.size, 0);

const liesBesideRaw = ({ photo, location }: PhotoFile): boolean =>
  photo.locations.some(
    (other) => isRawPartner(photo, other) && folderOf(other.path) === folderOf(location.path),
  );

const clipsOf = ({ locations }: Photo): Location[] => locations.filter(({ isClip }) => isClip);

/** `hasClip` knows by their names the files that the library has not paired. */
const liesBesideClip = ({ photo, location }: PhotoFile, hasClip: (path: string) => boolean): boolean =>
  hasClip(location.path) || clipsOf(photo).some(({ path }) => folderOf(path) === folderOf(location.path));

const nameKey = ({ path }: Location): string => fileNameOf(path).normalize().toLowerCase();

const contentKey = ({ photo, location }: PhotoFile): string => `${photo.id} ${contentOf(photo, location)}`;

/** A loose file is listed by its name alone, which could be taken for its namesake's. */
const canBeConfused = (a: Location, b: Location): boolean =>
  mayBeOneFile(a, b) || (isLoose(a) && nameKey(a) === nameKey(b));

/** Whether the photo would lose something that only this exact copy's sidecars say. */
function saysMore({ photo, location }: PhotoFile, kept: PhotoFile): boolean {
  const theirs = sidecarsAt(kept.location);
  const { taken, position } = photo.own ?? photo;
  return sidecarsAt(location).some((sidecar) => {
    if (sidecar.kind === 'xmp') return !theirs.some((it) => JSON.stringify(it) === JSON.stringify(sidecar));
    return !theirs.some(({ kind }) => kind === sidecar.kind) && (!taken || (sidecar.position && !position));
  });
}

export const canBeKeeper = ({ location }: PhotoFile): boolean => !custodyOf(location.path);

/** A photo's files, the one most worth keeping first. */
function filesOf(
  photo: Photo,
  chosen: Map<string, number>,
  hasClip: (path: string) => boolean,
  spare: Set<string>,
): PhotoFile[] {
  const demerits = ({ location }: PhotoFile): number[] => [
    Number(!canBeKeeper({ photo, location })),
    Number(isInArchive(location)),
    Number(isAmong(location.path, spare)),
    -(chosen.get(location.path) ?? -1),
    Number(!liesBesideClip({ photo, location }, hasClip)),
    Number(!liesBesideRaw({ photo, location })),
    Number(!location.sidecars),
    Number(isLoose(location)),
    // "IMG_1 copy.jpg" and "IMG_1 (2).jpg" are longer than their original.
    fileNameOf(location.path).length,
    location.modified,
    location.path.length,
  ];
  return photo.locations
    .filter((location) => !isPartner(photo, location))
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

/** What keeps a file in its place even if nobody wants it. */
function hold(file: PhotoFile, hasClip: (path: string) => boolean): Bar | undefined {
  if (isInArchive(file.location)) return 'archive';
  return custodyOf(file.location.path) ?? (liesBesideClip(file, hasClip) ? 'clip' : undefined);
}

/** The files of photos that the user removed. A RAW file goes with its JPEG here, and a Live Photo stays. */
export function junkFiles(removed: Photo[], videos: string[]): PlannedFile[] {
  const hasClip = clipFinder(videos);
  return removed
    .filter((photo) => clipsOf(photo).length === 0)
    .flatMap((photo) =>
      photo.locations
        .map((location): PlannedFile => ({ photo, location, fate: 'junk' }))
        .filter((file) => !hold(file, hasClip)),
    );
}

/**
 * Gives a function from a group to its plan. `videos` are the paths of those in the library's folders, and
 * `spareFolders` those that the user wants gone as a whole.
 */
export function planner(
  { confirmed, keptFiles = [] }: StackChoices,
  videos: string[] = [],
  spareFolders: string[] = [],
): (group: DuplicateGroup) => Plan {
  const hasClip = clipFinder(videos);
  const spare = new Set(spareFolders);
  const comparedWith = new Map(confirmed);
  const chosen = new Map(keptFiles.map((path, at) => [path, at]));
  return ({ kind, photos }) => {
    const ranked = photos.flatMap((photo) => filesOf(photo, chosen, hasClip, spare));
    const keeper = ranked.find(canBeKeeper) ?? (ranked[0] as PhotoFile);
    const files = [keeper, ...ranked.filter((file) => file !== keeper)];
    const namesakes = new Map(files.map(({ location }) => [nameKey(location), [] as PhotoFile[]]));
    for (const file of files) namesakes.get(nameKey(file.location))?.push(file);
    const firstWith = new Map(files.toReversed().map((file) => [contentKey(file), file]));

    const barOf = (file: PhotoFile): Bar | undefined => {
      const { location } = file;
      const held = hold(file, hasClip);
      if (held) return held;
      if (liesBesideRaw(file)) return 'pair';
      // A mirror looks just like a second way to one folder. The check after each move tells them apart.
      if (isAmong(location.path, spare)) return undefined;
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
      // A like picture does not stand in for what moves.
      const moves = photo !== keeper.photo && Boolean(mediumOf(photo) ?? keeper.photo.video);
      const isSpare = photo !== keeper.photo && !isRaw(location) && !moves;
      const isUnread = kind === 'burst' && mayBeOfBracket(photo);
      if (isSpare && !isUnread && comparedWith.get(photo.id) === keeper.photo.id)
        return { fate: 'confirmed', insteadOf: keeper };
      const first = firstWith.get(contentKey(file)) as PhotoFile;
      if (first !== file && !saysMore(file, first)) return { fate: 'exact', insteadOf: first };
      if (isSpare) return { fate: isUnread ? 'unread' : 'unconfirmed' };
      return { fate: photo === keeper.photo ? 'variant' : moves ? 'motion' : 'raw' };
    };

    const planned = files.map((file) => ({ ...file, ...fateOf(file) })) as Plan['files'];
    const saving = bytesOf(planned.filter((file) => isListed(file) || file.fate === 'unconfirmed'));
    return { kind, files: planned, saving };
  };
}
