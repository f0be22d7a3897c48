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
  /** The videos that only seemed to be copies. */
  differing: PlannedFile[];
}

/** The file whose every byte a video must have, since its hash rests on samples. Of a removed one, the one that was shown. */
export function modelOf({ photo, location, insteadOf }: PlannedFile): Location | undefined {
  const model = photo.video && (insteadOf?.location ?? photo.locations[0]);
  return model === location ? undefined : model;
}

export function checkedList(
  files: PlannedFile[],
  isThere: (location: Location) => boolean,
  differs: (file: PlannedFile) => boolean = () => false,
): CheckedList {
  const list: CheckedList = { files: [], unchecked: [], differing: [] };
  for (const file of files.filter(isListed)) {
    if (file.insteadOf && !isThere(file.insteadOf.location)) list.unchecked.push(file.insteadOf);
    else if (!isThere(file.location)) list.unchecked.push(file);
    else list[differs(file) ? 'differing' : 'files'].push(file);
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
