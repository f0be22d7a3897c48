// The known folders that a listing may be of, compared by names, sizes and times alone.
import { fileNameOf, folderOf, type PhotoId } from '../../catalogue/photo.ts';
import { liesInTakeout, namedAsPicture } from '../../media/names.ts';
import { foldersAbove, type Stamp, sameStamp, topOf, upFrom } from '../locations.ts';
import type { View } from '../view.ts';
import { type Holdings, stampOf } from './holdings.ts';
import type { Claim, ListedFile } from './listing.ts';
import { othersOf, type Root } from './tables.ts';

/** The parts of an export share photos, at other paths, and are no versions of one another. */
export const isPartOfExport = ({ found }: Pairing): boolean => liesInTakeout(fileNameOf(found));

/** Why two folders may be one, from the strongest reason. */
export const REASONS = ['handle', 'choice', 'name', 'vanishing'] as const;

/** A known folder and a listed one that may be the same. */
export interface Pairing {
  root: Root;
  stored: string;
  found: string;
  by: (typeof REASONS)[number];
}

export interface Comparison extends Pairing {
  /** The stored files by their paths below the folder: its photos, or else its videos and sidecars. */
  files: Map<string, Stamp & { id?: PhotoId; hash?: string }>;
  /** How many listed files are named as pictures, and how many stand at a stored file's path. */
  pictures: number;
  placed: number;
  /** Indices in the listing: with a stored file's size and time, with only its path, and with neither. */
  unchanged: number[];
  changed: number[];
  unknown: number[];
}

function pairings({ name, relations, wanted }: Claim, holdings: Holdings, found: ListedFile[]): Pairing[] {
  const foundFolders = [...foldersAbove(found.map(({ path }) => path))].filter((it) => it.includes('/'));
  const foundNames = new Set(foundFolders.map(fileNameOf));
  let sharing: Set<string> | undefined;
  return holdings.roots.flatMap((root): Pairing[] => {
    const relation = relations.get(root.name);
    const pair = (by: Pairing['by'], stored = root.name, found = name) => ({ root, by, stored, found });
    if (relation?.kind === 'within') return [pair('handle', root.name + relation.path)];
    if (relation?.kind === 'holds') return [pair('handle', root.name, name + relation.path)];
    const isWanted = root.name === wanted;
    if (relation?.kind === 'apart' && !isWanted) return [];
    const byName = isWanted ? 'choice' : 'name';
    const atTop = (): Pairing[] => {
      if (isWanted || root.nameOnDisk === name) return [pair(byName)];
      if (relation?.kind !== 'vanished') return [];
      sharing ??= holdings.rootsSharing(found);
      return sharing.has(root.name) ? [pair('vanishing')] : [];
    };
    const inRoot = holdings.foldersNamed(name).filter((it) => topOf(it) === root.name);
    const inListing = foundNames.has(root.nameOnDisk)
      ? foundFolders.filter((it) => fileNameOf(it) === root.nameOnDisk)
      : [];
    return [
      ...atTop(),
      ...inRoot.map((it) => pair(byName, it)),
      ...inListing.map((it) => pair(byName, root.name, it)),
    ];
  });
}

/** For each of the folders, the indices of the files in or below it. */
function under(files: ListedFile[], folders: string[]): Map<string, number[]> {
  const lists = new Map(folders.map((folder): [string, number[]] => [folder, []]));
  const byFolder = new Map<string, number[][]>();
  for (const [at, { path }] of files.entries()) {
    const folder = folderOf(path);
    const own = byFolder.get(folder) ?? [...upFrom(folder)].map((it) => lists.get(it)).filter((it) => !!it);
    byFolder.set(folder, own);
    for (const list of own) list.push(at);
  }
  return lists;
}

export function compareFolders(
  view: View,
  holdings: Holdings,
  claim: Claim,
  found: ListedFile[],
): Comparison[] {
  const pairs = pairings(claim, holdings, found);
  const foundUnder = under(
    found,
    pairs.map((pair) => pair.found),
  );
  return pairs.map((pair) => {
    const { root, stored, by } = pair;
    const photos = holdings.filesIn(stored);
    const files: Comparison['files'] = new Map();
    for (const {
      id,
      location: { path, size, modified, hash = id },
    } of photos)
      files.set(path.slice(stored.length), { id, hash, size, modified });
    if (photos.length === 0 && stored === root.name)
      for (const [path, { size, modified }] of othersOf(view, root.name))
        files.set(path.slice(stored.length), { size, modified });
    const mayHaveMoved = !isPartOfExport(pair);
    let stamps: Set<string> | undefined;
    const hasMoved = (file: ListedFile) => {
      stamps ??= new Set(mayHaveMoved ? photos.map(({ location }) => stampOf(location)) : []);
      return stamps.has(stampOf(file));
    };

    const comparison: Comparison = {
      ...pair,
      files,
      pictures: 0,
      placed: 0,
      unchanged: [],
      changed: [],
      unknown: [],
    };
    for (const at of foundUnder.get(pair.found) ?? []) {
      const file = found[at] as ListedFile;
      const twin = files.get(file.path.slice(pair.found.length));
      const isPicture = namedAsPicture(file.path);
      if (isPicture) comparison.pictures++;
      if (twin) comparison.placed++;
      if ((twin && sameStamp(twin, file)) || hasMoved(file)) comparison.unchanged.push(at);
      else if (photos.length === 0) continue;
      else if (twin) comparison.changed.push(at);
      else if (isPicture && (by === 'handle' || by === 'choice' || mayHaveMoved)) comparison.unknown.push(at);
    }
    return comparison;
  });
}
