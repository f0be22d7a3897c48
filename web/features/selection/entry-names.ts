import { pathLines } from '../../base/path-list.ts';
import type { ZipEntry } from '../../base/zip.ts';
import { fileNameOf } from '../../catalogue/photo.ts';

export const LEFT_OUT_FILE = 'Left out.txt';

/** What some system refuses in a name. */
const UNPORTABLE = /[\\:*?"<>|\p{Cc}]|[. ]$/gu;
/** What would lead out of the folder. A sidecar keeps all else, since it must land beside its photo. */
export const ESCAPING = /[\\\0]|(?<=^\.?)\.$/g;

const folded = (name: string): string => name.normalize().toLowerCase();

/** Gives paths that unpack inside the chosen folder without overwriting one another. */
export class EntryNames {
  readonly #taken = new Set<string>();
  readonly #nextCopy = new Map<string, number>();

  constructor(private readonly forbidden = UNPORTABLE) {}

  #safe(path: string): string {
    return path
      .split('/')
      .filter(Boolean)
      .map((name) => name.replace(this.forbidden, '_'))
      .join('/');
  }

  isTaken(path: string): boolean {
    return this.#taken.has(folded(this.#safe(path)));
  }

  take(path: string): string {
    const safe = this.#safe(path);
    let name = safe;
    while (this.#taken.has(folded(name))) {
      const copy = this.#nextCopy.get(folded(safe)) ?? 2;
      this.#nextCopy.set(folded(safe), copy + 1);
      name = safe.replace(/(\.[^./]*)?$/, ` (${copy})$1`);
    }
    this.#taken.add(folded(name));
    return name;
  }
}

/**
 * Names for files from many folders that are to lie in one. Programs pair "a.jpg", "a.cr2" and "a.jpg.xmp" by
 * their stem, so a stem belongs to one folder's files, and those of the next all get the same number.
 */
export class FlatNames {
  readonly #taken = new Set<string>();
  /** The last number that was tried for each stem. */
  readonly #tried = new Map<string, number>();
  /** What follows a stem, by folder and stem. */
  readonly #given = new Map<string, string>();

  /** Gives the names of a picture's files, and of those that go with them. */
  of(folder: number, picture: string): (path: string) => string {
    const stem = fileNameOf(picture).replace(/\.[^.]*$/, '');
    const key = folded(stem);
    let ending = this.#given.get(`${folder} ${key}`);
    while (ending === undefined) {
      const number = (this.#tried.get(key) ?? 0) + 1;
      this.#tried.set(key, number);
      const candidate = number === 1 ? '' : ` (${number})`;
      if (!this.#taken.has(key + candidate)) ending = candidate;
    }
    this.#taken.add(key + ending);
    this.#given.set(`${folder} ${key}`, ending);
    return (path) => {
      const name = fileNameOf(path);
      const isOfStem = folded(name.slice(0, stem.length)) === key;
      const end = isOfStem ? stem.length : name.search(/\.|$/);
      return name.slice(0, end) + ending + name.slice(end);
    };
  }
}

/** A file that an archive lacks. */
export interface Omission {
  path: string;
  reason: string;
}

/** The list of them, by reason, if there are any. */
export function omissionEntries(omissions: Omission[], names: EntryNames): ZipEntry[] {
  const pathsWith = (reason: string) =>
    omissions.filter((it) => it.reason === reason).map(({ path }) => path);
  const reasons = new Set(omissions.map(({ reason }) => reason));
  const sections = Array.from(reasons, (reason) => `${reason}\n\n${pathLines(pathsWith(reason))}`);
  return sections.length > 0 ? [{ path: names.take(LEFT_OUT_FILE), content: sections.join('\n') }] : [];
}
