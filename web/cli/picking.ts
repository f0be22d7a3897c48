// The photos that the options of `publish` name by path.
import { isAbsolute, relative, sep } from 'node:path';
import { counted } from '../base/wording.ts';
import type { Location, Photo } from '../catalogue/photo.ts';
import { byPath } from '../site/site.ts';
import { type Hold, holdsIn, leftOutIn } from '../store/holds.ts';
import { firstPathOf, type ImportedFolder, pathIn } from './import-folder.ts';
import { printable, say } from './progress.ts';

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

function inWords(hold: Hold): string {
  const path = leftOutIn(hold);
  return path
    ? `--leave-out ${path} names a copy of it`
    : "it is cropped in a way that Huetrail can't repeat";
}

/**
 * In the order of their paths. As in the app, a photo stays out with all its copies, and so does one whose crop
 * can't be applied. `included` overrules that for the files that it names, as a tick does. Videos go only `withVideos`.
 */
export function photosWithout(
  leftOut: string[],
  imported: ImportedFolder,
  included: string[] = [],
  withVideos = false,
): Photo[] {
  const { catalogue } = imported;
  const finder = (option: string, given: string[]) => {
    const paths = given.map((each) => pathNamed(option, each, imported));
    return (location: Location) => paths.find((path) => catalogue.isInFolder(spelt(location), path));
  };
  const [leftOutAt, includedAt] = [finder('leave-out', leftOut), finder('include', included)];
  const holds = holdsIn(imported.store.view, imported.store.view.each(), leftOutAt);
  let videos = 0;
  const photos = catalogue.all().flatMap((whole) => {
    const shown = whole.locations.filter((location) => !leftOutAt(location));
    if (shown.every(({ isClip }) => isClip)) return [];
    if (whole.video && !withVideos) {
      videos++;
      return [];
    }
    // The first names it. The sidecar of any may crop it.
    const photo = { ...whole, locations: [...new Set([...shown, ...whole.locations])] };
    const hold = holds.get(photo.id)?.find((it) => it !== 'video');
    if (!hold || shown.some(includedAt)) return photo;
    say(
      printable(
        `Left out ${firstPathOf(photo)}: ${inWords(hold)}. To publish it all the same, name it with --include.`,
      ),
    );
    return [];
  });
  if (videos > 0)
    say(`Left out ${counted(videos, 'video')}. To publish videos, with their sound, add --videos.`);
  if (photos.length === 0) throw new Error('Every photo is left out. Nothing was changed.');
  return photos.sort(byPath);
}

export function coverAmong(photos: Photo[], given: string, imported: ImportedFolder): Photo {
  const path = pathNamed('cover', given, imported);
  const cover = photos.find((photo) => isAt(photo, path));
  if (!cover) throw new Error(`--cover must name a photo that goes out, and ${given} is none.`);
  return cover;
}
