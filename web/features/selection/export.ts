// The files that a set of photos can be saved as.
import { pathLines } from '../../base/path-list.ts';
import { counted } from '../../base/wording.ts';
import type { ZipEntry } from '../../base/zip.ts';
import { fileNameOf, type Photo, type PhotoId } from '../../catalogue/photo.ts';
import { namedAsRaw } from '../../media/names.ts';
import { xmpSidecar } from '../../media/xmp-export.ts';

export const LEFT_OUT_FILE = 'Left out.txt';

/** What some system refuses in a name. */
const UNPORTABLE = /[\\:*?"<>|\p{Cc}]|[. ]$/gu;
/** What would lead out of the folder. A sidecar keeps all else, since it must land beside its photo. */
const ESCAPING = /[\\\0]|(?<=^\.?)\.$/g;

const SIDECAR_ADVICE = `Each .xmp file belongs beside the photo whose name it bears.

Do not let one replace a sidecar that is there already: that may hold edits of which Huetrail knows nothing.
`;

/** A photo can have several files, such as a RAW beside its JPEG. This is the path of the one at hand. */
const locationOf = ({ locations }: Photo, file: Blob) =>
  locations.find(({ size }) => size === file.size) ?? locations[0];

export const originalName = (photo: Photo, file: Blob): string =>
  fileNameOf(locationOf(photo, file)?.path ?? 'photo');

export const pathList = (photos: Photo[]): string =>
  pathLines(photos.map(({ locations }) => locations[0]?.path ?? ''));

/** Gives paths that unpack inside the chosen folder without overwriting one another. */
export function entryNamer(forbidden = UNPORTABLE): (path: string) => string {
  const taken = new Set<string>();
  const nextCopy = new Map<string, number>();
  const folded = (name: string) => name.normalize().toLowerCase();
  return (path) => {
    const safe = path
      .split('/')
      .filter(Boolean)
      .map((name) => name.replace(forbidden, '_'))
      .join('/');
    let name = safe;
    while (taken.has(folded(name))) {
      const copy = nextCopy.get(folded(safe)) ?? 2;
      nextCopy.set(folded(safe), copy + 1);
      name = safe.replace(/(\.[^./]*)?$/, ` (${copy})$1`);
    }
    taken.add(folded(name));
    return name;
  };
}

/** The originals in their folders, read one at a time, and then a list of those that were not at hand. */
export async function* originalEntries(
  photos: Photo[],
  originalOf: (photo: Photo) => Promise<Blob | undefined>,
  onMissing: (photo: Photo) => void,
): AsyncGenerator<ZipEntry> {
  const entryName = entryNamer();
  const missing: Photo[] = [];
  for (const photo of photos) {
    const content = await originalOf(photo);
    const location = content && locationOf(photo, content);
    if (content && location) {
      yield { content, path: entryName(location.path), modified: new Date(location.modified) };
    } else {
      missing.push(photo);
      onMissing(photo);
    }
  }
  if (missing.length === 0) return;
  const content = `Not at hand, and so not in this archive: ${counted(missing.length)}.\n\n${pathList(missing)}`;
  yield { path: entryName(LEFT_OUT_FILE), content };
}

/** What the user has said of photos. */
export interface OwnWork {
  hearts: ReadonlySet<PhotoId>;
  /** The names of each photo's albums. */
  albums: ReadonlyMap<PhotoId, string[]>;
}

export const hasOwnWork = ({ id, takenFrom }: Photo, { hearts, albums }: OwnWork): boolean =>
  takenFrom === 'user' || hearts.has(id) || albums.has(id);

/** A sidecar for each file. Lightroom looks for "a.xmp" beside a RAW file, and digiKam for "a.jpg.xmp". */
export async function* sidecarEntries(
  photos: Photo[],
  { hearts, albums }: OwnWork,
): AsyncGenerator<ZipEntry> {
  const entryName = entryNamer(ESCAPING);
  yield { path: entryName('README.txt'), content: SIDECAR_ADVICE };
  for (const photo of photos) {
    const content = xmpSidecar({
      ...photo,
      isFavourite: hearts.has(photo.id),
      albums: albums.get(photo.id) ?? [],
    });
    const paths = photo.locations.map(
      ({ path }) => `${namedAsRaw(path) ? path.replace(/\.\w+$/, '') : path}.xmp`,
    );
    for (const path of new Set(paths)) yield { path: entryName(path), content, modified: new Date() };
  }
}
