// Which known folders a listing is of. A handle proves it once one file agrees. Otherwise it takes the same
// name and more than half of the contents. In doubt it is a new folder, which loses nothing.
import { fileNameOf, folderOf, type PhotoId } from '../../catalogue/photo.ts';
import { namedAsPicture, namedAsRaw } from '../../media/names.ts';
import { foldersAbove, isLoose, NAMED_ROOT, sameStamp, topOf, upFrom } from '../locations.ts';
import type { View } from '../view.ts';
import type { Claim, ListedFile, Summons, Witness } from './listing.ts';
import { othersOf, type Root } from './tables.ts';

/** Files that seem unchanged are hashed, and those that differ are read: at most so many of each. */
const WITNESSES = { unchanged: 3, changed: 8 };
/** Every card has a "100CANON". Only the likeliest of such namesakes are looked into. */
const MAX_RIVALS = 4;
/** The parts of an export share photos, at other paths, and are no versions of one another. */
const EXPORT_NAME = /^(takeout|google (ph|f)oto)/i;

/** A known folder and a listed one that may be the same. */
export interface Pairing {
  root: Root;
  stored: string;
  found: string;
  /** Why they may be. Only `contents` proves nothing by itself. */
  by: 'handle' | 'choice' | 'name' | 'vanishing' | 'contents';
}

interface StoredFile extends ListedFile {
  id?: PhotoId;
}

interface Comparison extends Pairing {
  /** The stored files by their paths below the folder. */
  files: Map<string, StoredFile>;
  pictures: number;
  /** Indices in the listing: with a stored file's size and time, with only its path, and with neither. */
  unchanged: number[];
  changed: number[];
  unknown: number[];
}

export interface Verdict {
  /** The known folder that the listed one is. */
  host?: Pairing;
  /** Roots that lie within the listed folder, or are that folder under another name. */
  guests: Pairing[];
  /** A root that it may be a copy of, or may be under a new name. */
  resembles?: string;
}

const stampOf = ({ size, modified }: ListedFile): string => `${size} ${modified}`;

export const storedFiles = (view: View): StoredFile[] =>
  view
    .all()
    .flatMap(({ id, locations }) =>
      locations.flatMap((it) =>
        isLoose(it) ? [] : { id, path: it.path, size: it.size, modified: it.modified },
      ),
    );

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

function pairings(
  { name, relations, wanted }: Claim,
  roots: Root[],
  stored: ListedFile[],
  found: ListedFile[],
) {
  const pathsOf = (files: ListedFile[]) => [...foldersAbove(files.map(({ path }) => path))];
  const inner = (folders: string[]) => folders.filter((folder) => folder.includes('/'));
  const storedNamesakes = inner(pathsOf(stored)).filter((folder) => fileNameOf(folder) === name);
  const foundFolders = inner(pathsOf(found));
  return roots.flatMap((root): Pairing[] => {
    const relation = relations.get(root.name);
    const pair = (by: Pairing['by'], inRoot = root.name, inListing = name) => ({
      root,
      by,
      stored: inRoot,
      found: inListing,
    });
    if (relation?.kind === 'within') return [pair('handle', root.name + relation.path)];
    if (relation?.kind === 'holds') return [pair('handle', root.name, name + relation.path)];
    const isWanted = root.name === wanted;
    if (relation?.kind === 'apart' && !isWanted) return [];
    const byName = isWanted ? 'choice' : 'name';
    const otherwise = relation?.kind === 'vanished' ? 'vanishing' : 'contents';
    const atTop = isWanted || root.nameOnDisk === name ? byName : otherwise;
    return [
      ...(atTop === 'contents' && relation ? [] : [pair(atTop)]),
      ...storedNamesakes.filter((it) => topOf(it) === root.name).map((it) => pair(byName, it)),
      ...foundFolders
        .filter((it) => fileNameOf(it) === root.nameOnDisk)
        .map((it) => pair(byName, root.name, it)),
    ];
  });
}

function evenly(indices: number[], count: number): number[] {
  const length = Math.min(count, indices.length);
  return Array.from({ length }, (_, step) => indices[Math.floor((step * indices.length) / length)] as number);
}

function suffices({ by, files, pictures }: Comparison, shared: number): boolean {
  if (by === 'handle') return shared > 0;
  const isWhollyKnown = (by === 'name' || by === 'choice') && pictures > 0 && shared >= pictures;
  return shared > files.size / 2 || isWhollyKnown;
}

/** Compares a listing with the library, first by sizes and times, and then by the witnesses that it names. */
export class Recognition {
  readonly #claim: Claim;
  readonly #found: ListedFile[];
  readonly #comparisons: Comparison[];

  /** `claimed` are the folders that others of the same drop turned out to be. */
  constructor(view: View, roots: Root[], claim: Claim, found: ListedFile[], claimed: Set<string>) {
    this.#claim = claim;
    this.#found = found;
    const stored = storedFiles(view);
    const pairs = pairings(claim, roots, stored, found).filter((pair) => !claimed.has(pair.stored));
    const storedUnder = under(
      stored,
      pairs.map((pair) => pair.stored),
    );
    const foundUnder = under(
      found,
      pairs.map((pair) => pair.found),
    );
    const stampsOf = (files: Iterable<ListedFile>) => new Set(Array.from(files, stampOf));
    const allStamps = stampsOf(pairs.length > 0 ? found : []);

    const comparisons = pairs.flatMap((pair): Comparison[] => {
      const photos = (storedUnder.get(pair.stored) ?? []).map((at) => stored[at] as StoredFile);
      const others =
        photos.length > 0 || pair.stored !== pair.root.name ? [] : othersOf(view, pair.root.name);
      const own = [...photos, ...Array.from(others, ([path, other]) => ({ ...other, path, id: undefined }))];
      // Most roots have nothing to do with the listing, and this tells so without a pass over it.
      if (pair.by === 'contents' && own.filter((it) => allStamps.has(stampOf(it))).length <= own.length / 2)
        return [];
      const files = new Map(own.map((file) => [file.path.slice(pair.stored.length), file]));
      const stamps = stampsOf(EXPORT_NAME.test(fileNameOf(pair.found)) ? [] : photos);
      const comparison: Comparison = { ...pair, files, pictures: 0, unchanged: [], changed: [], unknown: [] };
      for (const at of foundUnder.get(pair.found) ?? []) {
        const file = found[at] as ListedFile;
        const twin = files.get(file.path.slice(pair.found.length));
        const isPicture = namedAsPicture(file.path);
        if (isPicture) comparison.pictures++;
        if ((twin && sameStamp(twin, file)) || stamps.has(stampOf(file))) comparison.unchanged.push(at);
        else if (pair.by === 'contents' || photos.length === 0) continue;
        else if (twin) comparison.changed.push(at);
        else if (isPicture && (pair.by === 'handle' || pair.by === 'choice')) comparison.unknown.push(at);
      }
      const { unchanged, changed, unknown } = comparison;
      const isWantedHandle = pair.by === 'handle' && pair.root.name === claim.wanted;
      return isWantedHandle || suffices(comparison, unchanged.length + changed.length + unknown.length)
        ? [comparison]
        : [];
    });
    comparisons.sort(
      (a, b) => b.unchanged.length - a.unchanged.length || b.changed.length - a.changed.length,
    );
    const rivals = new Map<string, number>();
    this.#comparisons = comparisons.filter(({ by, found }) => {
      rivals.set(found, (rivals.get(found) ?? 0) + 1);
      return by === 'handle' || by === 'choice' || (rivals.get(found) as number) <= MAX_RIVALS;
    });
  }

  #samples(comparison: Comparison): Record<'unchanged' | 'changed' | 'unknown', number[]> {
    const { by, files, unchanged, changed, unknown } = comparison;
    const isDecided = suffices(comparison, unchanged.length);
    const [first] = files.values();
    // Format 1 kept no hash of a RAW file that it filed with a JPEG.
    const costs = unchanged.map((at) => {
      const { path, size } = this.#found[at] as ListedFile;
      return { at, cost: namedAsRaw(path) ? Number.MAX_SAFE_INTEGER : size };
    });
    const needsProof = by !== 'handle' && first?.id !== undefined;
    const cheapest = needsProof ? costs.sort((a, b) => a.cost - b.cost).slice(0, WITNESSES.unchanged) : [];
    const withoutRaw = cheapest.filter(({ cost }) => cost < Number.MAX_SAFE_INTEGER);
    return {
      unchanged: (withoutRaw.length > 0 ? withoutRaw : cheapest).map(({ at }) => at),
      changed: isDecided ? [] : evenly(changed, WITNESSES.changed),
      unknown: isDecided ? [] : evenly(unknown, WITNESSES.changed),
    };
  }

  summons(): Summons[] {
    const samples = this.#comparisons.map((comparison) => this.#samples(comparison));
    const toRead = new Set(samples.flatMap(({ changed, unknown }) => [...changed, ...unknown]));
    const all = new Set([...toRead, ...samples.flatMap(({ unchanged }) => unchanged)]);
    return Array.from(all, (at) => ({ at, needsReading: toRead.has(at) }));
  }

  /** An estimate of the files that both folders hold. A witness that could not be read has no say. */
  #shared(view: View, comparison: Comparison, witnesses: Map<number, Witness>, isEdit: IsEdit): number {
    const { files, found } = comparison;
    const ids = new Set(Array.from(files.values(), ({ id }) => id));
    const agrees = (at: number) => {
      const witness = witnesses.get(at) as Witness;
      const known =
        view.find(witness.id) ?? (witness.pictureHash ? view.find(witness.pictureHash) : undefined);
      const before = files.get((this.#found[at] as ListedFile).path.slice(found.length))?.id;
      return (known && ids.has(known.id)) || (before !== undefined && isEdit(before, witness));
    };
    const samples = this.#samples(comparison);
    const estimate = (kind: keyof typeof samples) => {
      const heard = samples[kind].filter((at) => witnesses.has(at));
      if (heard.length === 0)
        return kind === 'unchanged' && samples[kind].length === 0 ? comparison[kind].length : 0;
      return (comparison[kind].length * heard.filter(agrees).length) / heard.length;
    };
    return estimate('unchanged') + estimate('changed') + estimate('unknown');
  }

  verdict(view: View, witnesses: Map<number, Witness>, isEdit: IsEdit): Verdict {
    const { name, wanted } = this.#claim;
    const rank = ({ by }: Pairing) => ['handle', 'choice', 'name', 'vanishing', 'contents'].indexOf(by);
    const accepted = this.#comparisons
      .map((comparison) => ({ comparison, shared: this.#shared(view, comparison, witnesses, isEdit) }))
      .filter(({ comparison, shared }) => suffices(comparison, shared))
      .map(({ comparison, shared }) => ({
        ...comparison,
        overlap: shared / (comparison.files.size + Math.max(shared, comparison.pictures) - shared),
      }))
      .sort((a, b) => rank(a) - rank(b) || b.overlap - a.overlap);
    const resembles = accepted.find(({ by }) => by === 'contents')?.root.name;
    const proven: Pairing[] = accepted.filter(({ by }) => by !== 'contents');
    // Rescan stays with its folder even if all in it is new, unless that is another known one.
    if (!proven.some(({ found }) => found === name))
      proven.push(...this.#comparisons.filter(({ by, root }) => by === 'handle' && root.name === wanted));

    const isWholeRoot = ({ root, stored }: Pairing) => stored === root.name;
    const isDoubtful = (pair: Pairing) => pair.root.id === NAMED_ROOT && isWholeRoot(pair);
    const hosts = proven.filter(
      (pair) =>
        pair.found === name && !isDoubtful(pair) && (!isWholeRoot(pair) || pair.root.nameOnDisk === name),
    );
    // A root that is also a folder of another root joins that one.
    const host =
      hosts.find((pair) => !isWholeRoot(pair) && rank(pair) === rank(hosts[0] as Pairing)) ?? hosts[0];
    const held = host ? foldersAbove(storedFiles(view).map(({ path }) => path)) : new Set();
    const guests: Pairing[] = [];
    for (const pair of proven.filter(isWholeRoot)) {
      if ([host, ...guests].some((other) => other?.root === pair.root)) continue;
      const isOccupied =
        guests.some(({ found }) => found === pair.found) ||
        (host !== undefined && held.has(host.stored + pair.found.slice(name.length)));
      // Where a name is all that two known folders go by, one of them is a copy.
      if (!isOccupied || pair.by !== 'name' || isDoubtful(pair)) guests.push(pair);
    }
    return { host, guests, resembles: host || guests.length > 0 ? undefined : resembles };
  }
}

/** Whether the file at a stored photo's path is that shot, edited. */
export type IsEdit = (before: PhotoId, after: Witness) => boolean;
