// The photos that the options of `publish` name by path.
import { isAbsolute, relative, sep } from 'node:path';
import type { Location, Photo } from '../catalogue/photo.ts';
import { firstPathOf, type ImportedFolder, pathIn } from './import-folder.ts';

const byName = new Intl.Collator('en', { numeric: true }).compare;

/** A keyboard and a disk may spell "é" differently. */
const spelt = (location: Location): string => pathIn(location).normalize();

const isAt = ({ locations }: Photo, path: string): boolean => locations.some((each) => spelt(each) === path);

/** A path that names no photo is an error: with a slip of the pen, what should stay out would go out. */
function pathNamed(option: string, given: string, { folder, catalogue }: ImportedFolder): string {
  const known = catalogue.all().flatMap(({ locations }) => locations.map(spelt));
  const path = [...(isAbsolute(given) ? [] : [relative('.', given)]), relative(folder, given)]
    .map((each) => each.replaceAll(sep, '/').normalize())
    .find((each) => each !== '' && known.some((other) => catalogue.isInFolder(other, each)));
  if (!path) throw new Error(`--${option} ${given} names no photo in ${folder}.`);
  return path;
}

/**
 * In the order of their paths. As in the app, a left-out folder hides the copies that lie in it. A photo that
 * is named itself stays out with all its copies.
 */
export function photosWithout(leftOut: string[], imported: ImportedFolder): Photo[] {
  const { catalogue } = imported;
  const paths = leftOut.map((given) => pathNamed('leave-out', given, imported));
  const isShown = (location: Location) => !paths.some((path) => catalogue.isInFolder(spelt(location), path));
  const photos = catalogue
    .all()
    .filter((photo) => !paths.some((path) => isAt(photo, path)))
    .map((photo) => ({ ...photo, locations: photo.locations.filter(isShown) }))
    .filter(({ locations }) => locations.length > 0);
  if (photos.length === 0) throw new Error('Every photo is left out. Nothing was changed.');
  return photos.sort((a, b) => byName(firstPathOf(a), firstPathOf(b)));
}

export function coverAmong(photos: Photo[], given: string, imported: ImportedFolder): Photo {
  const path = pathNamed('cover', given, imported);
  const cover = photos.find((photo) => isAt(photo, path));
  if (!cover) throw new Error(`--cover must name a photo that goes out, and ${given} is none.`);
  return cover;
}
