// The library's files by folder, read once for all the folders of a drop.
import { fileNameOf, type Location, type Photo, type PhotoId } from '../../catalogue/photo.ts';
import { isLoose, type Stamp, topOf } from '../locations.ts';
import type { View } from '../view.ts';
import { activeRoots, keyOf } from './roots.ts';
import { type Root, rootsOf } from './tables.ts';

export interface StoredFile {
  id: PhotoId;
  location: Location;
}

export const stampOf = ({ size, modified }: Stamp): string => `${size} ${modified}`;

function append<Value>(lists: Map<string, Value[]>, key: string, value: Value): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}

function filesOf(photos: Iterable<Photo>, isWanted: (location: Location) => boolean): StoredFile[] {
  const files: StoredFile[] = [];
  for (const { id, locations } of photos)
    for (const location of locations)
      if (!isLoose(location) && isWanted(location)) files.push({ id, location });
  return files;
}

export class Holdings {
  /** The active ones, without the loose files. */
  readonly roots: Root[];
  /** The keys of the others, whose names are free. */
  readonly dormant: Set<string>;
  /** Every folder with a photo in or below it. */
  readonly folders: Set<string>;
  readonly #view: View;
  readonly #byRoot = new Map<string, StoredFile[]>();
  readonly #foldersByName = new Map<string, string[]>();

  constructor(view: View) {
    this.#view = view;
    const active = new Set(activeRoots(view));
    this.roots = [...active].filter(({ name }) => name !== '');
    this.dormant = new Set(rootsOf(view).flatMap((root) => (active.has(root) ? [] : keyOf(root))));
    this.folders = view.folders();
    for (const folder of this.folders)
      if (folder.includes('/')) append(this.#foldersByName, fileNameOf(folder), folder);
  }

  /** In or below the folder. */
  filesIn(folder: string): StoredFile[] {
    const top = topOf(folder);
    const files =
      this.#byRoot.get(top) ?? filesOf(this.#view.inFolders([top]), ({ path }) => topOf(path) === top);
    this.#byRoot.set(top, files);
    return folder.includes('/')
      ? files.filter(({ location }) => this.#view.isInFolder(location.path, folder))
      : files;
  }

  /** Those within roots. */
  foldersNamed(name: string): string[] {
    return this.#foldersByName.get(name) ?? [];
  }

  /** The names of the roots that have a file of one of these sizes and times. */
  rootsSharing(files: Stamp[]): Set<string> {
    const stamps = new Set(files.map(stampOf));
    const photos = this.#view.among((core) =>
      core.withFileSizes(Float64Array.from(files, ({ size }) => size)),
    );
    return new Set(
      filesOf(photos, (it) => stamps.has(stampOf(it))).map(({ location }) => topOf(location.path)),
    );
  }
}
