// DIR, which may also hold the user's own files. A file is ours only while it is just as we wrote it.
import {
  appendFileSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { crc32 } from 'node:zlib';
import type { SiteFile } from '../site/site.ts';

/** Lists the site's own files and photos. It tells nothing of the originals. */
export const RECORD = '.huetrail-site';
/** Files wait here until all are made, so that a failure leaves the site as it was. */
export const WAITING = '.huetrail-unfinished';
const RECORD_HEAD = '# The files that "huetrail publish" wrote, and so may replace or remove.\n';
const RECORD_LINE = /^([\da-f]{8}) ((?:[\w-]+\/)*\.?[\w-][\w.-]*)\r?$/gm;
const PHOTO_LINE = /(?<=^photo )[\da-f]{8}/gm;
/** The site works with the user's own version of these. */
const YIELDING = ['README.txt', '.nojekyll'];

interface Changes {
  written: number;
  removed: number;
  /** Files that the site no longer needs, and that stay because someone else has changed them. */
  changedByOthers: string[];
}

const checksumOf = (content: SiteFile['content']): string => crc32(content).toString(16).padStart(8, '0');
const linesOf = (sums: Map<string, string>): string =>
  Array.from(sums, ([path, sum]) => `${sum} ${path}\n`).join('');

const foldersAbove = (path: string): string[] =>
  path.includes('/') ? [...foldersAbove(posix.dirname(path)), posix.dirname(path)] : [];

function isRunning(processId: number): boolean {
  try {
    return processId > 0 && processId !== process.pid && process.kill(processId, 0);
  } catch {
    return false;
  }
}

export class SiteFolder {
  /** After a run that was cut short, a path may have two checksums. */
  readonly #recorded = new Map<string, string[]>();
  /** The ids that the site's photos have there. */
  readonly photos: string[];

  constructor(readonly path: string) {
    if (existsSync(path) && !lstatSync(path).isDirectory()) throw new Error(`${path} is not a folder.`);
    const record = this.#at(RECORD);
    if (lstatSync(record, { throwIfNoEntry: false })?.isFile() === false) this.#refuse(RECORD);
    const text = existsSync(record) ? readFileSync(record, 'utf8') : '';
    for (const [, sum = '', file = ''] of text.matchAll(RECORD_LINE))
      this.#recorded.set(file, [...(this.#recorded.get(file) ?? []), sum]);
    this.photos = text.match(PHOTO_LINE) ?? [];
    if (!this.#isOurs('index.html', this.#checksumOn('index.html'))) this.#refuse('index.html');
  }

  /** Makes the folder hold these files in place of those that earlier runs wrote. */
  async replaceWith(files: AsyncIterable<SiteFile>, photos: string[]): Promise<Changes> {
    const waiting = this.#takeTurn();
    try {
      const site = new Map<string, string>();
      const fresh = new Map<string, string>();
      for await (const { path, content } of files) {
        const [sum, there] = [checksumOf(content), this.#checksumOn(path)];
        if (this.#isOurs(path, there)) site.set(path, sum);
        else if (sum === there || YIELDING.includes(path)) continue;
        else this.#refuse(path);
        if (sum === there) continue;
        writeFileSync(join(waiting, String(fresh.size)), content);
        fresh.set(path, sum);
      }
      // Noted before they are in place, so that even a killed run leaves no photo that the next can't remove.
      if (fresh.size > 0) appendFileSync(this.#at(RECORD), `\n${linesOf(fresh)}`);
      for (const [number, path] of [...fresh.keys()].entries()) {
        mkdirSync(dirname(this.#at(path)), { recursive: true });
        renameSync(join(waiting, String(number)), this.#at(path));
      }
      const stale = [...this.#recorded.keys()].filter((path) => !site.has(path));
      const changes = { written: fresh.size, ...this.#remove(stale) };
      const photoLines = photos.map((id) => `photo ${id}\n`).join('');
      writeFileSync(join(waiting, RECORD), RECORD_HEAD + linesOf(site) + photoLines);
      renameSync(join(waiting, RECORD), this.#at(RECORD));
      return changes;
    } finally {
      rmSync(waiting, { recursive: true, force: true });
    }
  }

  #takeTurn(): string {
    const waiting = this.#at(WAITING);
    const owner = join(waiting, 'process');
    if (existsSync(owner) && isRunning(Number(readFileSync(owner, 'utf8'))))
      throw new Error(`Another run is writing to ${this.path}. If none is, delete ${waiting}.`);
    rmSync(waiting, { recursive: true, force: true });
    mkdirSync(waiting, { recursive: true });
    writeFileSync(owner, String(process.pid));
    return waiting;
  }

  #remove(paths: string[]): Omit<Changes, 'written'> {
    const changes = { removed: 0, changedByOthers: [] as string[] };
    for (const path of paths) {
      const there = this.#checksumOn(path);
      if (!there) continue;
      if (!this.#isOurs(path, there)) {
        changes.changedByOthers.push(path);
        continue;
      }
      rmSync(this.#at(path));
      changes.removed++;
      try {
        for (const folder of foldersAbove(path).reverse()) rmdirSync(this.#at(folder));
      } catch {
        // It holds other files.
      }
    }
    return changes;
  }

  /** Undefined if nothing is there. A link is never followed: it may lead to the user's originals. */
  #checksumOn(path: string): string | undefined {
    for (const each of [...foldersAbove(path), path]) {
      const stats = lstatSync(this.#at(each), { throwIfNoEntry: false });
      if (!stats) return undefined;
      if (each === path ? !stats.isFile() : !stats.isDirectory()) return 'no plain file';
    }
    return checksumOf(readFileSync(this.#at(path)));
  }

  #isOurs(path: string, checksum: string | undefined): boolean {
    return checksum === undefined || (this.#recorded.get(path) ?? []).includes(checksum);
  }

  #refuse(path: string): never {
    throw new Error(
      `The site needs ${this.#at(path)}, and what is there was not written by this command, or has been changed since. Move it away, or choose another folder. Nothing was changed.`,
    );
  }

  #at(path: string): string {
    return join(this.path, path);
  }
}
