// Where the links to folders under FOLDER lead. Each real folder is read at one path, and its others are aliases.
import { readdir, realpath, stat } from 'node:fs/promises';
import { basename, join, relative, sep } from 'node:path';
import { type KeptOut, whyFolderIsKeptOut, whyMarkerKeepsOut } from '../media/kept-out.ts';
import { byText } from '../site/site.ts';
import { isAmong, upFrom } from '../store/locations.ts';
import { onDisk, textOf } from './names.ts';
import { liesIn } from './paths.ts';

interface Folder {
  /** From FOLDER, joined by slashes. */
  path: string;
  real: string;
  /** The real folders that hold the links on the way here. */
  via: string[];
}

export const below = (folder: string, name: string): string => (folder ? `${folder}/${name}` : name);
const slashed = (path: string): string => path.replaceAll(sep, '/');

/** The real path of what a link leads to. */
export const targetOf = async (link: string): Promise<string> =>
  textOf(await realpath(onDisk(link), 'buffer'));

export async function entriesOf(
  folder: string,
): Promise<{ name: string; isFile: boolean; isLink: boolean }[]> {
  const entries = await readdir(onDisk(folder), { encoding: 'buffer', withFileTypes: true });
  return entries.map((entry) => ({
    name: textOf(entry.name),
    isFile: entry.isFile(),
    isLink: entry.isSymbolicLink(),
  }));
}

export class Links {
  /** The path at which each real folder outside FOLDER is read. */
  readonly #readAt = new Map<string, string>();
  /** By their paths: the real folders that are read elsewhere, or not at all. */
  readonly #aliases = new Map<string, string>();
  /** The links to a folder that really holds them. */
  readonly #upwards = new Set<string>();
  readonly #followed = new Set<string>();

  /** `root` is FOLDER's real path. `isPassedOver` is asked of real folders. */
  constructor(
    private readonly root: string,
    private readonly isPassedOver: (real: string) => boolean,
  ) {}

  /** Real paths come first, then those through one link, and so on. Nothing depends on the order of a listing. */
  async find(signal?: AbortSignal): Promise<void> {
    for (
      let links = await this.#linksUnder({ path: '', real: this.root, via: [] }, signal);
      links.length > 0;
    ) {
      const further: Folder[][] = [];
      // A folder sorts before its subfolders, which so keep their places in it.
      for (const link of links.sort((a, b) => byText(a.real, b.real) || byText(a.path, b.path))) {
        const isCircle = link.via.some((folder) => liesIn(folder, link.real));
        if (isCircle || this.#pathOf(link.real) !== undefined) this.#aliases.set(link.path, link.real);
        else {
          this.#followed.add(link.path);
          further.push(await this.#linksUnder(link, signal));
        }
      }
      links = further.flat();
    }
  }

  /** Whether the folder at this path is read here. A link that has appeared since `find` is not followed. */
  isRead(path: string, isLink: boolean): boolean {
    return isLink ? this.#followed.has(path) : !this.#aliases.has(path);
  }

  /**
   * A bin is a bin by whatever link it is reached. What holds FOLDER itself does not count, and a link in plain
   * sight shows what is merely hidden, as git-annex's do.
   */
  whyKeptOut(real: string): KeptOut | undefined {
    const why = whyFolderIsKeptOut(`${basename(this.root)}/${slashed(relative(this.root, real))}`);
    return why === 'hidden' ? undefined : why;
  }

  /** The path at which a photo or a folder is read, for one that may lead through aliases. */
  resolve(path: string): string {
    return path.split('/').reduce((folder, name) => {
      const real = this.#aliasAt(below(folder, name));
      return (real && this.#pathOf(real)) ?? below(folder, name);
    }, '');
  }

  /** Where all is read that can be reached from this path, other than by a link back up. */
  reachedFrom(path: string): string[] {
    const above = [...upFrom(path)].slice(1).map((folder) => this.resolve(folder).normalize());
    const reached = new Set([this.resolve(path).normalize()]);
    for (let before = 0; before < reached.size; ) {
      before = reached.size;
      for (const [alias, real] of this.#aliases) {
        const target = this.#pathOf(real)?.normalize();
        if (!target || above.includes(target) || this.#upwards.has(alias)) continue;
        if (isAmong(alias.normalize(), reached)) reached.add(target);
      }
    }
    return [...reached];
  }

  /** A keyboard and a disk may spell "é" differently. */
  #aliasAt(path: string): string | undefined {
    return (
      this.#aliases.get(path) ?? [...this.#aliases].find(([it]) => it.normalize() === path.normalize())?.[1]
    );
  }

  #pathOf(real: string): string | undefined {
    return liesIn(real, this.root) ? slashed(relative(this.root, real)) : this.#readAt.get(real);
  }

  /** Takes this folder and the real ones under it, and gives the links to folders that they hold. */
  async #linksUnder({ path, real, via }: Folder, signal?: AbortSignal): Promise<Folder[]> {
    signal?.throwIfAborted();
    const isKeptOut = () => this.isPassedOver(real) || whyFolderIsKeptOut(`${basename(this.root)}/${path}`);
    if (path !== '' && isKeptOut()) return [];
    if (via.length > 0) this.#readAt.set(real, path);
    if (via.length > 0 && this.whyKeptOut(real)) return [];
    // The import says what can't be read.
    const entries = await entriesOf(real).catch(() => []);
    if (path !== '' && entries.some(({ name }) => whyMarkerKeepsOut(name))) return [];
    const links: Folder[][] = [];
    for (const entry of entries) {
      if (entry.isFile) continue;
      const child = { path: below(path, entry.name), real: join(real, entry.name), via };
      if (entry.isLink) {
        const target = await folderBehind(child.real);
        if (target && liesIn(real, target)) this.#upwards.add(child.path);
        if (target) links.push([{ ...child, real: target, via: [...via, real] }]);
      } else if (this.#readAt.has(child.real)) this.#aliases.set(child.path, child.real);
      else links.push(await this.#linksUnder(child, signal));
    }
    return links.flat();
  }
}

async function folderBehind(link: string): Promise<string | undefined> {
  const stats = await stat(onDisk(link)).catch(() => undefined);
  return stats?.isDirectory() ? targetOf(link) : undefined;
}
