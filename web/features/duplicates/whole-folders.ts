// The folders whose photos all lie elsewhere too, as the same file or a better copy.
import { grouped } from '../../base/grouped.ts';
import { contentOf, type DuplicateGroup } from '../../catalogue/duplicates.ts';
import { folderOf, liesIn, mediumOf, type PhotoId } from '../../catalogue/photo.ts';
import { isAmong, isInArchive, upFrom } from '../../store/locations.ts';
import { canBeKeeper, type PhotoFile } from './plan.ts';

/** One photo that is elsewhere too is a duplicate like any other. */
const FEWEST_PHOTOS = 2;

export interface WholeFolder {
  folder: string;
  photos: number;
  /** The innermost folder that holds a copy of each; empty if they are in several added folders. */
  elsewhere: string;
  /** The groups that it has files in. */
  groups: DuplicateGroup[];
}

function commonFolder(folders: string[]): string {
  let [common = ''] = folders;
  for (const folder of folders) while (common && !liesIn(folder, common)) common = folderOf(common);
  return common;
}

/** For each file of a group, the folders that hold it or what could take its place. */
function standIns(
  { kind, photos }: DuplicateGroup,
  isSpare: (path: string) => boolean,
): Map<PhotoFile, string[][]> {
  const lasts = (file: PhotoFile) =>
    canBeKeeper(file) && !isInArchive(file.location) && !isSpare(file.location.path);
  const foldersOf = (files: PhotoFile[]) => [
    ...new Set(files.filter(lasts).map(({ location }) => folderOf(location.path))),
  ];
  const filesOf = photos.map((photo) => photo.locations.map((location) => ({ photo, location })));
  const best = kind === 'near' ? foldersOf(filesOf[0] ?? []) : [];
  const found = new Map<PhotoFile, string[][]>();
  for (const [rank, files] of filesOf.entries()) {
    for (const copies of grouped(files, (file) => contentOf(file.photo, file.location)).values()) {
      const folders = [foldersOf(copies), rank > 0 && !mediumOf(copies[0].photo) ? best : []];
      for (const file of copies) found.set(file, folders);
    }
  }
  return found;
}

/**
 * The outermost such folders. Copies in the `spare` folders don't count, since those are to go. `sizeOf` gives
 * how many photos lie in and under a folder.
 */
export async function wholeFolders(
  groups: DuplicateGroup[],
  spare: string[],
  sizeOf: (folder: string) => Promise<number>,
): Promise<WholeFolder[]> {
  const spareFolders = new Set(spare);
  const tallies = new Map<string, { ids: Set<PhotoId>; groups: Set<DuplicateGroup>; others: Set<string> }>();
  const needed = new Set<string>();
  for (const group of groups) {
    for (const [file, choices] of standIns(group, (path) => isAmong(path, spareFolders))) {
      const canGo = canBeKeeper(file) && !isInArchive(file.location);
      for (const folder of upFrom(folderOf(file.location.path))) {
        if (needed.has(folder)) continue;
        const isOutside = (other: string) => !liesIn(other, folder);
        const other = choices[0]?.find(isOutside) ?? choices[1]?.find(isOutside);
        if (other === undefined || !canGo) needed.add(folder);
        if (needed.has(folder)) continue;
        const tally = tallies.get(folder) ?? { ids: new Set(), groups: new Set(), others: new Set() };
        tallies.set(folder, tally);
        tally.ids.add(file.photo.id);
        tally.groups.add(group);
        tally.others.add(other as string);
      }
    }
  }
  const candidates = [...tallies].filter(
    ([folder, { ids }]) => !needed.has(folder) && ids.size >= FEWEST_PHOTOS,
  );
  const whole: typeof candidates = [];
  // From the top down, so that nothing is counted inside a folder that is whole.
  const levels = grouped(candidates, ([folder]) => folder.split('/').length);
  for (const [, level] of [...levels].sort(([a], [b]) => a - b)) {
    const outer = new Set(whole.map(([folder]) => folder));
    const open = level.filter(([folder]) => !isAmong(folder, outer));
    const sizes = await Promise.all(open.map(([folder]) => sizeOf(folder)));
    for (const [at, each] of open.entries()) if (each[1].ids.size === sizes[at]) whole.push(each);
  }
  return whole
    .map(([folder, { ids, groups, others }]) => ({
      folder,
      photos: ids.size,
      elsewhere: commonFolder([...others]),
      groups: [...groups],
    }))
    .sort((a, b) => b.photos - a.photos || (a.folder < b.folder ? -1 : 1));
}
