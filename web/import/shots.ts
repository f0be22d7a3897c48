import { folderOf, type PhotoId } from '../catalogue/photo.ts';
import { namedAsRaw, stemOf } from './names.ts';
import type { FoundFile, ImportedPhoto } from './target.ts';

type Shot = Pick<ImportedPhoto, 'id' | 'taken' | 'locations'>;

function isSameShot(raw: Shot, developed: Shot): boolean {
  if (raw.taken && developed.taken) return raw.taken === developed.taken;
  const [a, b] = [raw, developed].map(({ locations }) => folderOf(locations[0]?.path ?? ''));
  return a === b;
}

/** Makes one photo of a RAW file and the JPEG or HEIC that the camera saved beside it. */
export class Shots {
  /** By each stem that both kinds of file have: the developed photos read so far. */
  readonly #developed = new Map<string, Shot[]>();

  constructor(private readonly files: FoundFile[]) {
    const paths = files.map(({ location }) => location.path);
    const rawStems = new Set(paths.filter(namedAsRaw).map(stemOf));
    if (rawStems.size === 0) return;
    for (const path of paths)
      if (!namedAsRaw(path) && rawStems.has(stemOf(path))) this.#developed.set(stemOf(path), []);
  }

  /** These files and their namesakes, with each RAW file after the photo that it may belong to. */
  arrange(fresh: FoundFile[]): FoundFile[] {
    if (this.#developed.size === 0) return fresh;
    const stem = ({ location }: FoundFile) => stemOf(location.path);
    const isSecond = (file: FoundFile) => namedAsRaw(file.location.path) && this.#developed.has(stem(file));
    const seconds = fresh.filter(isSecond);
    const stems = new Set(seconds.map(stem));
    const namesakes = this.files.filter((file) => !isSecond(file) && stems.has(stem(file)));
    return [...new Set([...fresh.filter((file) => !isSecond(file)), ...namesakes]), ...seconds];
  }

  /** The id to file the photo under. Must see the photos in the order of `arrange`. */
  idOf({ id, taken, locations }: ImportedPhoto): PhotoId {
    const path = locations[0]?.path ?? '';
    const developed = this.#developed.get(stemOf(path));
    const shot = { id, taken, locations };
    if (namedAsRaw(path)) return developed?.find((other) => isSameShot(shot, other))?.id ?? id;
    developed?.push(shot);
    return id;
  }
}
