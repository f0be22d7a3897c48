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
import { join, posix } from 'node:path';
import { checksumOf, linesOf, RECORD, recordOf } from '../site/record.ts';
import type { SiteFile } from '../site/site.ts';
import { onDisk } from './names.ts';
import { inTurn } from './turn.ts';

const RECORD_LINE = /^([\da-f]{8}) ((?:[\w-]+\/)*\.?[\w-][\w.-]*)\r?$/gm;
const PHOTO_LINE = /(?<=^photo )[\da-f]{8}/gm;
/** The site works with the user's own version of these. */
const YIELDING = ['README.txt', '.nojekyll'];

export interface Changes {
  written: number;
  removed: number;
  /** Files that the site no longer needs, and that stay because someone else has changed them. */
  changedByOthers: string[];
}

/** Where a site goes. */
export interface Destination {
  /** The ids that the photos of the site that is there have in it. */
  readonly photos: string[];
  /** Puts these files in place of those that earlier runs wrote. */
  replaceWith(files: AsyncIterable<SiteFile>, photos: string[]): Promise<Changes>;
}

const foldersAbove = (path: string): string[] =>
  path.includes('/') ? [...foldersAbove(posix.dirname(path)), posix.dirname(path)] : [];

export function refuseToReplace(path: string): never {
  throw new Error(
    `The site needs ${path}, and what is there was not written by this command, or has been changed since. Move it away, or choose another name. Nothing was changed.`,
  );
}

/** The record is read only once it is this run's turn, since another run would change it. */
export function withSiteFolder<Result>(
  path: string,
  work: (site: Destination) => Promise<Result>,
): Promise<Result> {
  if (existsSync(onDisk(path)) && !lstatSync(onDisk(path)).isDirectory())
    throw new Error(`${path} is not a folder.`);
  return inTurn(path, '', (scratch) => work(new SiteFolder(path, scratch)));
}

class SiteFolder implements Destination {
  /** After a run that was cut short, a path may have two checksums. */
  readonly #recorded = new Map<string, string[]>();
  readonly photos: string[];

  /** Files wait in `scratch` until all are made, so that a failure leaves the site as it was. */
  constructor(
    private readonly path: string,
    private readonly scratch: string,
  ) {
    const record = this.#at(RECORD);
    if (lstatSync(record, { throwIfNoEntry: false })?.isFile() === false) this.#refuse(RECORD);
    const text = existsSync(record) ? readFileSync(record, 'utf8') : '';
    for (const [, sum = '', file = ''] of text.matchAll(RECORD_LINE))
      this.#recorded.set(file, [...(this.#recorded.get(file) ?? []), sum]);
    this.photos = text.match(PHOTO_LINE) ?? [];
    if (!this.#isOurs('index.html', this.#checksumOn('index.html'))) this.#refuse('index.html');
  }

  async replaceWith(files: AsyncIterable<SiteFile>, photos: string[]): Promise<Changes> {
    const waiting = (name: number | string) => onDisk(join(this.scratch, String(name)));
    const site = new Map<string, string>();
    const fresh = new Map<string, string>();
    for await (const { path, content } of files) {
      const [sum, there] = [checksumOf(content), this.#checksumOn(path)];
      if (this.#isOurs(path, there)) site.set(path, sum);
      else if (sum === there || YIELDING.includes(path)) continue;
      else this.#refuse(path);
      if (sum === there) continue;
      writeFileSync(waiting(fresh.size), content);
      fresh.set(path, sum);
    }
    // Noted before they are in place, so that even a killed run leaves no photo that the next can't remove.
    if (fresh.size > 0) appendFileSync(this.#at(RECORD), `\n${linesOf(fresh)}`);
    for (const [number, path] of [...fresh.keys()].entries()) {
      mkdirSync(this.#at(posix.dirname(path)), { recursive: true });
      renameSync(waiting(number), this.#at(path));
    }
    const stale = [...this.#recorded.keys()].filter((path) => !site.has(path));
    const changes = { written: fresh.size, ...this.#remove(stale) };
    writeFileSync(waiting(RECORD), recordOf(site, photos));
    renameSync(waiting(RECORD), this.#at(RECORD));
    return changes;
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
    refuseToReplace(join(this.path, path));
  }

  #at(path: string): Buffer {
    return onDisk(join(this.path, path));
  }
}
