// The library's files by folder, gathered once for all the folders of a drop.
import { fileNameOf, type Location, type PhotoId } from '../../catalogue/photo.ts';
import { foldersAbove, isLoose, type Stamp, topOf } from '../locations.ts';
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
  #rootsByStamp: Map<string, string[]> | undefined;

  constructor(view: View) {
    this.#view = view;
    const active = new Set(activeRoots(view));
    this.roots = [...active].filter(({ name }) => name !== '');
    this.dormant = new Set(rootsOf(view).flatMap((root) => (active.has(root) ? [] : keyOf(root))));
    const paths: string[] = [];
    for (const { id, locations } of view.all()) {
      for (const location of locations) {
        if (isLoose(location)) continue;
        append(this.#byRoot, topOf(location.path), { id, location });
        paths.push(location.path);
      }
    }
    this.folders = foldersAbove(paths);
    for (const folder of this.folders)
      if (folder.includes('/')) append(this.#foldersByName, fileNameOf(folder), folder);
  }

  /** In or below the folder. */
  filesIn(folder: string): StoredFile[] {
    const files = this.#byRoot.get(topOf(folder)) ?? [];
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
    if (!this.#rootsByStamp) {
      const index = new Map<string, string[]>();
      for (const [name, stored] of this.#byRoot)
        for (const stamp of new Set(stored.map(({ location }) => stampOf(location))))
          append(index, stamp, name);
      this.#rootsByStamp = index;
    }
    return new Set(files.flatMap((file) => this.#rootsByStamp?.get(stampOf(file)) ?? []));
  }
}
