// Which known folders a listing is of. A handle proves it once one file agrees. Otherwise it takes the same
// name and more than half of the contents. In doubt it is a new folder, which loses nothing.
import type { PhotoId } from '../../catalogue/photo.ts';
import { namedAsRaw } from '../../media/names.ts';
import { NAMED_ROOT } from '../locations.ts';
import type { View } from '../view.ts';
import type { Holdings } from './holdings.ts';
import type { Claim, ListedFile, Summons, Witness } from './listing.ts';
import { type Comparison, compareFolders, type Pairing, REASONS } from './pairings.ts';

/** Files that seem unchanged are hashed, and those that differ are read: at most so many of each. */
const WITNESSES = { unchanged: 3, changed: 8 };
/** Every card has a "100CANON". Only the likeliest of such namesakes are looked into. */
const MAX_RIVALS = 4;

/** Whether the file at a stored photo's path is that shot, edited. */
type IsEdit = (before: PhotoId, after: Witness) => boolean;

export interface Verdict {
  /** The known folder that the listed one is. */
  host?: Pairing;
  /** Roots that lie within the listed folder, or are that folder under another name. */
  guests: Pairing[];
  /** A root that it may be a copy of, or may be under a new name. */
  resembles?: string;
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
  readonly #holdings: Holdings;
  readonly #claim: Claim;
  readonly #found: ListedFile[];
  readonly #comparisons: Comparison[];

  /** `claimed` are the folders that others of the same drop turned out to be. */
  constructor(view: View, holdings: Holdings, claim: Claim, found: ListedFile[], claimed: Set<string>) {
    this.#holdings = holdings;
    this.#claim = claim;
    this.#found = found;
    const comparisons = compareFolders(view, holdings, claim, found).filter((comparison) => {
      const { by, root, stored, unchanged, changed, unknown } = comparison;
      if (claimed.has(stored)) return false;
      const isWantedHandle = by === 'handle' && root.name === claim.wanted;
      return isWantedHandle || suffices(comparison, unchanged.length + changed.length + unknown.length);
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
    const rank = ({ by }: Pairing) => REASONS.indexOf(by);
    const accepted = this.#comparisons
      .map((comparison) => ({ comparison, shared: this.#shared(view, comparison, witnesses, isEdit) }))
      .filter(({ comparison, shared }) => suffices(comparison, shared))
      .map(({ comparison, shared }) => ({
        ...comparison,
        overlap: shared / (comparison.files.size + Math.max(shared, comparison.pictures) - shared),
      }))
      // In "Trip/Trip" the same files are in two folders of one name, and only their paths tell which is meant.
      .filter((it, _, all) => !all.some((other) => other.root === it.root && other.placed > it.placed))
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
    const guests: Pairing[] = [];
    for (const pair of proven.filter(isWholeRoot)) {
      if ([host, ...guests].some((other) => other?.root === pair.root)) continue;
      const isOccupied =
        guests.some(({ found }) => found === pair.found) ||
        (host !== undefined && this.#holdings.folders.has(host.stored + pair.found.slice(name.length)));
      // Where a name is all that two known folders go by, one of them is a copy.
      if (!isOccupied || pair.by !== 'name' || isDoubtful(pair)) guests.push(pair);
    }
    return { host, guests, resembles: host || guests.length > 0 ? undefined : resembles };
  }
}
