import type { Location } from '../../catalogue/photo.ts';
import { pathsOf } from '../photo-index.ts';
import type { View } from '../view.ts';
import { othersOf, rootsOf } from './tables.ts';

/** What the library knows to lie in its folders, for finding the files that go with a photo's. */
export interface FolderContents {
  /** The files that are no photos. */
  others: Location[];
  /** The paths of every photo's files, those of removed photos too. */
  photos: string[];
}

export function folderContents(view: View): FolderContents {
  const contents: FolderContents = {
    others: [],
    photos: [...view.all(), ...view.removedPhotos()].flatMap(pathsOf),
  };
  for (const { id: root, name } of rootsOf(view).filter(({ name }) => name !== '')) {
    for (const [path, { kind, size, modified }] of othersOf(view, name)) {
      if (kind === 'removed') contents.photos.push(path);
      else contents.others.push({ root, path, size, modified });
    }
  }
  return contents;
}
