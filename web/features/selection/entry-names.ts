import { pathLines } from '../../base/path-list.ts';
import type { ZipEntry } from '../../base/zip.ts';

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
