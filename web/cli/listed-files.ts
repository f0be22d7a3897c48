// Finds on the disk the files that a list of spares names.
import type { BigIntStats } from 'node:fs';
import { lstat, readdir, realpath, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { namedAsArchive } from '../media/names.ts';
import { photoIdOf } from '../media/photo-id.ts';
import { CONTAINER_BYTES, containerOf } from '../media/video/container.ts';
import { openInArchive } from '../store/import/archive.ts';
import { belowTop, topOf } from '../store/locations.ts';
import type { NamedFile, Spare } from '../store/spares.ts';
import { DiskFile } from './disk-file.ts';
import { realPathOf } from './paths.ts';

/** FAT keeps times to two seconds. */
const SAME_TIME_MS = 2000;

export interface FoundFile {
  /** As the list leads to it. Of a member of a ZIP, the archive's. */
  path: string;
  real: string;
  /** Equal for all links to one file. */
  identity: string;
  isLink: boolean;
  isMember: boolean;
  hasListedTime: boolean;
  /** Only of a video, whose hash rests on samples. */
  video?: Blob;
}

const identityOf = ({ dev, ino }: BigIntStats): string => `${dev} ${ino}`;

/** Where on the disk a path of the list may lead. */
export type Places = (path: string) => string[];

/** A folder stands for the one of its name on the list. Any other may hold that one, or be it renamed. */
export function placesIn(folders: string[], list: Spare[]): Places {
  const nameOf = (path: string) => topOf(path).normalize();
  const listed = new Set(list.flatMap(({ path, keeper }) => [path, keeper?.path ?? path].map(nameOf)));
  const known = folders.map((folder) => ({
    folder,
    names: [folder, realPathOf(folder)].map((it) => nameOf(basename(it))).filter((name) => listed.has(name)),
  }));
  return (path) => {
    if (!path.includes('/')) return folders.map((folder) => join(folder, path));
    const named = known.filter(({ names }) => names.includes(nameOf(path)));
    if (named.length > 0) return named.map(({ folder }) => join(folder, belowTop(path)));
    return known.flatMap(({ folder, names }) => [
      join(folder, path),
      ...(names.length === 0 ? [join(folder, belowTop(path))] : []),
    ]);
  };
}

async function splitAtArchive(path: string): Promise<[file: string, member?: string]> {
  for (const { index } of path.matchAll(/[\\/]/g)) {
    const file = path.slice(0, index);
    if (namedAsArchive(file) && (await stat(file)).isFile())
      return [file, path.slice(index + 1).replaceAll('\\', '/')];
  }
  return [path];
}

async function fileAt(place: string, { size, modified, hash }: NamedFile): Promise<FoundFile | undefined> {
  const [path, member] = await splitAtArchive(place);
  const stats = await stat(path);
  if (!stats.isFile()) return undefined;
  const file = DiskFile.at(path, basename(path), stats);
  const content = member ? await openInArchive(file, member) : file;
  if (content?.size !== size || (await photoIdOf(content)) !== hash) return undefined;
  return {
    path,
    real: await realpath(path),
    identity: identityOf(await stat(path, { bigint: true })),
    isLink: (await lstat(path)).isSymbolicLink(),
    isMember: member !== undefined,
    hasListedTime: Math.abs(stats.mtimeMs - modified) <= SAME_TIME_MS,
    video: containerOf(new Uint8Array(await content.slice(0, CONTAINER_BYTES).arrayBuffer())) && content,
  };
}

/** The files with the listed path and content. There can be several where two folders have one name. */
export async function find(listed: NamedFile, places: Places): Promise<FoundFile[]> {
  const found = new Map<string, FoundFile>();
  for (const place of places(listed.path)) {
    const file = await fileAt(place, listed).catch(() => undefined);
    if (file && !found.has(file.real)) found.set(file.real, file);
  }
  const timely = [...found.values()].filter(({ hasListedTime }) => hasListedTime);
  return timely.length > 0 ? timely : [...found.values()];
}

/** Whether the path still leads to the file that was found. */
export const isStillThere = ({ path, identity }: FoundFile): Promise<boolean> =>
  stat(path, { bigint: true }).then(
    (stats) => identityOf(stats) === identity,
    () => false,
  );

/** The real paths of the files that symbolic links in these folders lead to. */
export async function linkTargetsIn(folders: string[], signal: AbortSignal): Promise<Set<string>> {
  const targets = new Set<string>();
  const due = new Set(folders.map(realPathOf));
  for (const folder of due) {
    signal.throwIfAborted();
    for (const entry of await readdir(folder, { withFileTypes: true }).catch(() => [])) {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) due.add(path);
      else if (entry.isSymbolicLink()) targets.add(await realpath(path).catch(() => path));
    }
  }
  return targets;
}
