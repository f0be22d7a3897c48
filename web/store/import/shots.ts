import { folderOf, type Location, type Photo, type PhotoId } from '../../catalogue/photo.ts';
import { namedAsRaw, stemOf } from '../../media/names.ts';
import type { FoundFile, ImportedPhoto } from './target.ts';

/** Some phones date the two files of a shot a moment apart. */
const SAME_MOMENT_MS = 2000;
/** The mean difference between the bytes of two descriptions of one picture stays under this. */
const SAME_LOOK = 3;

interface Shot {
  id: PhotoId;
  path: string;
  size: number;
  taken?: string;
  description?: Uint8Array;
}

function looksAlike(a: Uint8Array, b: Uint8Array): boolean {
  // Signed and unsigned bytes alike are close when their difference wraps round to a small number.
  const differences = Int8Array.from(a, (byte, at) => byte - (b[at] as number));
  return differences.reduce((sum, difference) => sum + Math.abs(difference), 0) < SAME_LOOK * a.length;
}

function isSameShot(a: Shot, b: Shot): boolean {
  if (namedAsRaw(a.path) === namedAsRaw(b.path)) return false;
  if (a.taken && b.taken)
    return Math.abs(Date.parse(`${a.taken}Z`) - Date.parse(`${b.taken}Z`)) <= SAME_MOMENT_MS;
  if (!a.description || !b.description) return false;
  return folderOf(a.path) === folderOf(b.path) && looksAlike(a.description, b.description);
}

/** Makes one photo of a RAW file and the JPEG or HEIC that the camera saved with it. */
export class Shots {
  /** The shots so far, by each stem that both kinds of file have. */
  readonly #shots = new Map<string, Shot[]>();
  /** The files in the order to read them in: a RAW file after the photo that it may belong to. */
  readonly files: FoundFile[];

  /** `filed` are the library's photos that share a stem with one of the files. */
  constructor(files: FoundFile[], filed: Photo[]) {
    const known = filed.flatMap(({ id, taken, locations }) =>
      locations.map(({ path, size }) => ({ id, taken, path, size })),
    );
    const paths = [...known, ...files.map(({ location }) => location)].map(({ path }) => path);
    const rawStems = new Set(paths.filter(namedAsRaw).map(stemOf));
    for (const path of rawStems.size > 0 ? paths : [])
      if (!namedAsRaw(path) && rawStems.has(stemOf(path))) this.#shots.set(stemOf(path), []);
    for (const shot of known) this.#shots.get(stemOf(shot.path))?.push(shot);
    const waits = ({ location: { path } }: FoundFile) => namedAsRaw(path) && this.#shots.has(stemOf(path));
    this.files = [...files.filter((file) => !waits(file)), ...files.filter(waits)];
  }

  /** The id to file the photo under. Must see the photos in the order of `files`. */
  idOf({ id, taken, description, locations }: ImportedPhoto): PhotoId {
    const { path, size } = locations[0] as Location;
    const shot = { id, taken, description, path, size };
    const namesakes = this.#shots.get(stemOf(path));
    const twin = namesakes?.find((other) => isSameShot(shot, other));
    // A second JPEG of the shot, such as an edited one, is a photo of its own. A copy of the first is not.
    const isRival = (other: Shot) => other.id === twin?.id && !namedAsRaw(other.path) && other.size !== size;
    if (twin && (namedAsRaw(path) || !namesakes?.some(isRival))) shot.id = twin.id;
    namesakes?.push(shot);
    return shot.id;
  }
}
