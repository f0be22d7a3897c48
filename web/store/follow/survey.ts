// What one import has found, beside what the library had in the same folders before any file was read.
import type { Location, PhotoId } from '../../catalogue/photo.ts';
import { isAmong, isLoose, NAMED_ROOT, sameStamp } from '../locations.ts';
import type { View } from '../view.ts';
import type { Mount } from './roots.ts';

export interface StoredFile {
  id: PhotoId;
  location: Location;
}

const keyOf = (id: PhotoId, { path, size, modified }: Location): string =>
  `${id} ${size} ${modified} ${path}`;

export const isUnder = (path: string, { path: folder }: Mount): boolean =>
  path.startsWith(folder) && path[folder.length] === '/';

export function filesUnder(view: View, mount: Mount): StoredFile[] {
  const belongs = ({ root, path }: Location) =>
    (root === mount.root || root === NAMED_ROOT) && isUnder(path, mount);
  return view
    .all()
    .flatMap(({ id, locations }) => locations.filter(belongs).map((location) => ({ id, location })));
}

export class Survey {
  /** In the order in which they were told, so that an index names a file on both sides. */
  readonly files: Location[];
  readonly mounts: Mount[];
  /** The index of each file. Of loose files that share a name, the last. */
  readonly at: Map<string, number>;
  /** By mount. What another tab adds later is not among these, and so never counts as gone. */
  readonly before: StoredFile[][];
  readonly #mountPaths: Set<string>;
  readonly #unseen: Set<string>;
  readonly #vacated = new Set<string>();
  readonly #vacatedByPicture = new Map<string, PhotoId[]>();

  /** `unseen` are the files and folders that may be there although they were not listed. */
  constructor(view: View, mounts: Mount[], files: Location[], unseen: string[]) {
    this.files = files;
    this.mounts = mounts;
    this.at = new Map(files.map(({ path }, index) => [path, index]));
    this.#mountPaths = new Set(mounts.map(({ path }) => path));
    this.#unseen = new Set(unseen);
    this.before = mounts.map((mount) => filesUnder(view, mount));
    for (const { id, location } of this.before.flat()) {
      const found = this.found(location.path);
      if (found ? sameStamp(found, location) : !this.isGone(location.path)) continue;
      this.#vacated.add(keyOf(id, location));
      const picture = view.photo(id)?.pictureHash;
      if (picture) this.#vacatedByPicture.set(picture, [...this.vacatedWith(picture), id]);
    }
  }

  found(path: string): Location | undefined {
    return this.files[this.at.get(path) ?? -1];
  }

  /** Whether it lies in one of the folders that were listed. */
  covers(location: Location): boolean {
    return !isLoose(location) && isAmong(location.path, this.#mountPaths);
  }

  /** Proven absent: its folder was listed in full, and it was not there. */
  isGone(path: string): boolean {
    return !this.at.has(path) && isAmong(path, this.#mountPaths) && !isAmong(path, this.#unseen);
  }

  readonly isVacated = (id: PhotoId, location: Location): boolean => this.#vacated.has(keyOf(id, location));

  readonly vacatedWith = (pictureHash: string): PhotoId[] => this.#vacatedByPicture.get(pictureHash) ?? [];
}
