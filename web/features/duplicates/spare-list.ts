// From plans to the list that `huetrail set-aside` acts on.
import { contentOf } from '../../catalogue/duplicates.ts';
import type { Location } from '../../catalogue/photo.ts';
import { belowTop, isLoose, topOf } from '../../store/locations.ts';
import type { NamedFile, Spare } from '../../store/spares.ts';
import { isListed, type PhotoFile, type PlannedFile } from './plan.ts';

export interface CheckedList {
  /** Each was found unchanged, and so was the file that is kept instead. */
  files: PlannedFile[];
  /** For each of the others, the one of the two that was not found. */
  unchecked: PhotoFile[];
}

export function checkedList(files: PlannedFile[], isThere: (location: Location) => boolean): CheckedList {
  const list: CheckedList = { files: [], unchecked: [] };
  for (const file of files.filter(isListed)) {
    if (file.insteadOf && !isThere(file.insteadOf.location)) list.unchecked.push(file.insteadOf);
    else list[isThere(file.location) ? 'files' : 'unchecked'].push(file);
  }
  return list;
}

/** Those of the files that are listed. `namesOnDisk` goes by a folder's name in the library: "DCIM (2)". */
export function sparesOf(files: PlannedFile[], namesOnDisk: Map<string, string>): Spare[] {
  const named = ({ photo, location }: PhotoFile): NamedFile => {
    const { path, size, modified } = location;
    const top = isLoose(location) ? undefined : namesOnDisk.get(topOf(path));
    return { path: top ? top + belowTop(path) : path, size, modified, hash: contentOf(photo, location) };
  };
  return files
    .filter(isListed)
    .map((file) =>
      file.insteadOf ? { ...named(file), keeper: named(file.insteadOf) } : { ...named(file), isJunk: true },
    );
}
