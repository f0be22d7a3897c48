// The files that belong to a picture without being one, told by their names.
import { fileNameOf } from '../catalogue/photo.ts';
import { namedAsPicture, namedAsRaw, stemOf } from './names.ts';

/** After the picture's whole name: darktable and digiKam, RawTherapee, ART and DxO. */
const AFTER_NAME = ['.xmp', '.pp3', '.arp', '.dop'];
/** In place of its extension: Adobe, ON1, Apple's edits, and the clips of Live Photos and motion photos. */
const AFTER_STEM = ['.xmp', '.acr', '.on1', '.aae', '.mov', '_hevc.mov', '.mp4', '.mp'];
/** darktable names the sidecar of a further version of "a.cr2" "a_01.cr2.xmp". */
const VERSION = /^(.+)_\d{2,}(\.[^.]+)\.xmp$/;
/** Apple's "IMG_E0001.JPG" is "IMG_0001" as edited, and "IMG_O0001.AAE" holds its first edits. */
const APPLE = /^img_e?(\d+)$/;

const folded = (path: string): string => fileNameOf(path).normalize().toLowerCase();
const withoutExtension = (name: string): string => name.replace(/\.[^.]*$/, '');

export interface XmpPlace {
  /** The paths of the picture's own sidecars. */
  own: string[];
  /** Where there is none: the name for a new one, and the sidecar that it has shared with other pictures. */
  fresh: string;
  shared?: string;
}

/** The paths of one folder's files. Case and the composition of accents do not matter. */
export class Companions {
  readonly #byName = new Map<string, string[]>();
  readonly #versions = new Map<string, string[]>();
  readonly #picturesByShot = new Map<string, string[]>();

  constructor(paths: Iterable<string>) {
    const add = (map: Map<string, string[]>, key: string, path: string) =>
      map.set(key, [...(map.get(key) ?? []), path]);
    for (const path of new Set(paths)) {
      add(this.#byName, folded(path), path);
      if (namedAsPicture(path)) add(this.#picturesByShot, stemOf(folded(path)), path);
    }
    for (const [name, [path = '']] of this.#byName) {
      const [, stem, extension] = VERSION.exec(name) ?? [];
      if (stem && !this.#byName.has(withoutExtension(name))) add(this.#versions, stem + extension, path);
    }
  }

  #named(names: string[]): string[] {
    return names.flatMap((name) => this.#byName.get(name) ?? []);
  }

  #shotOf(path: string): string[] {
    return (this.#picturesByShot.get(stemOf(folded(path))) ?? []).filter((other) => other !== path);
  }

  /** Its sidecars, but for Takeout's, and its clip. */
  of(path: string): string[] {
    const name = folded(path);
    const stem = withoutExtension(name);
    const number = APPLE.exec(stem)?.[1];
    return [
      ...this.#named([
        ...AFTER_NAME.map((ending) => name + ending),
        ...AFTER_STEM.map((ending) => stem + ending),
        ...(number ? [`img_${number}.aae`, `img_o${number}.aae`] : []),
        // A Pixel's "PXL_1.MP.jpg" has the clip "PXL_1.MP".
        ...(stem.endsWith('.mp') ? [stem] : []),
      ]),
      ...(this.#versions.get(name) ?? []),
    ];
  }

  /** The RAW files that are named as of the same shot. */
  rawsOf(path: string): string[] {
    return this.#shotOf(path).filter(namedAsRaw);
  }

  /**
   * Lightroom reads only "a.xmp", and only beside a RAW file. digiKam reads "a.cr2.xmp", and darktable both.
   * `sameFiles` are the paths of all this picture's files.
   */
  xmpOf(path: string, sameFiles: string[]): XmpPlace {
    const stem = withoutExtension(folded(path));
    const namesakes = this.#shotOf(path).filter((other) => withoutExtension(folded(other)) === stem);
    const isRaw = namedAsRaw(path);
    const isOfOther = !isRaw && namesakes.some(namedAsRaw);
    const isShared = namesakes.some((other) => namedAsRaw(other) === isRaw && !sameFiles.includes(other));
    const byStem = isOfOther ? [] : this.#named([`${stem}.xmp`]);
    return {
      own: [...new Set([...this.#named([`${folded(path)}.xmp`]), ...(isShared ? [] : byStem)])],
      fresh: `${isRaw && !isShared ? withoutExtension(path) : path}.xmp`,
      shared: isShared ? byStem[0] : undefined,
    };
  }
}
