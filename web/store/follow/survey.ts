// What one import has found, beside what the library had in the same folders before any file was read.
import { folderOf, type Location, type PhotoId } from '../../catalogue/photo.ts';
import { DOUBTFUL_ROOT, isAmong, isLoose, sameStamp, upFrom } from '../locations.ts';
import type { View } from '../view.ts';
import type { StoredFile } from './holdings.ts';
import type { Mount } from './roots.ts';

const keyOf = (id: PhotoId, { path, size, modified }: Location): string =>
  `${id} ${size} ${modified} ${path}`;

function filesUnder(view: View, mounts: Mount[]): StoredFile[][] {
  const byPath = new Map(mounts.map(({ root, path }) => [path, { root, files: [] as StoredFile[] }]));
  for (const { id, locations } of view.inFolders([...byPath.keys()])) {
    for (const location of locations) {
      for (const folder of isLoose(location) ? [] : upFrom(folderOf(location.path))) {
        const mount = byPath.get(folder);
        if (mount && (location.root === mount.root || location.root === DOUBTFUL_ROOT))
          mount.files.push({ id, location });
      }
    }
  }
  return mounts.map(({ path }) => byPath.get(path)?.files ?? []);
}

export class Survey {
  /** In the order in which they were told, so that an index names a file on both sides. */
  readonly files: Location[];
  readonly mounts: Mount[];
  /** The index of each file. Of loose files that share a name, the last. */
  readonly at: Map<string, number>;
  /** By mount. */
  readonly before: StoredFile[][];
  readonly #mountPaths: Set<string>;
  readonly #gone: Set<string>;
  readonly #vacated = new Set<string>();
  readonly #vacatedByPicture = new Map<string, PhotoId[]>();

  constructor(view: View, mounts: Mount[], files: Location[], gone: string[]) {
    this.files = files;
    this.mounts = mounts;
    this.at = new Map(files.map(({ path }, index) => [path, index]));
    this.#mountPaths = new Set(mounts.map(({ path }) => path));
    this.#gone = new Set(gone);
    this.before = filesUnder(view, mounts);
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

  /** Whether a known file is proven gone. One that another tab added after the listing is not. */
  isGone(path: string): boolean {
    return this.#gone.has(path) && !this.at.has(path);
  }

  readonly isVacated = (id: PhotoId, location: Location): boolean => this.#vacated.has(keyOf(id, location));

  readonly vacatedWith = (pictureHash: string): PhotoId[] => this.#vacatedByPicture.get(pictureHash) ?? [];
}
