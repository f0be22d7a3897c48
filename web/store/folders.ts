import { folderOf, type Photo } from '../catalogue/photo.ts';
import { hasOwnRoot } from './locations.ts';

export interface Folder {
  /** Empty for the loose files. */
  path: string;
  /** Of the photos in it and below it. */
  count: number;
  /** The roots with a handle that these photos came from. Folders of one name show as one. */
  roots: string[];
  children: Folder[];
}

/** The dropped folders, each with its tree. */
export function foldersOf(photos: Photo[]): Folder[] {
  const top: Folder[] = [];
  const byPath = new Map<string, Folder>();
  const lastCounted = new Map<Folder, Photo>();
  const folderAt = (path: string): Folder => {
    const known = byPath.get(path);
    if (known) return known;
    const folder = { path, count: 0, roots: [], children: [] };
    byPath.set(path, folder);
    (folderOf(path) ? folderAt(folderOf(path)).children : top).push(folder);
    return folder;
  };
  for (const photo of photos) {
    for (const location of photo.locations) {
      let path = folderOf(location.path);
      do {
        const folder = folderAt(path);
        if (lastCounted.get(folder) !== photo) folder.count += 1;
        lastCounted.set(folder, photo);
        if (hasOwnRoot(location) && !folder.roots.includes(location.root)) folder.roots.push(location.root);
        path = folderOf(path);
      } while (path);
    }
  }
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  for (const { children } of [{ children: top }, ...byPath.values()])
    children.sort((a, b) => compare(a.path, b.path));
  return top;
}
