// Which known folders a listing is of. A handle proves it once one file agrees. Otherwise it takes the same
// name, and more than half of the pictures of either. In doubt it is a new folder, which loses nothing.
import type { PhotoId } from '../../catalogue/photo.ts';
import { namedAsRaw } from '../../media/names.ts';
import { DOUBTFUL_ROOT, sameStamp } from '../locations.ts';
import type { View } from '../view.ts';
import type { Holdings } from './holdings.ts';
import type { Claim, ListedFile, Sample, SampleRequest } from './listing.ts';
import { type Comparison, compareFolders, isPartOfExport, type Pairing, REASONS } from './pairings.ts';

/** Files that seem unchanged are hashed, and those that differ are read: at most so many of each. */
const SAMPLES = { unchanged: 3, changed: 8 };
/** Every card has a "100CANON". Only the likeliest of such namesakes are looked into. */
const MAX_RIVALS = 4;

/** Whether the file at a stored photo's path is that shot, edited. */
type IsEdit = (before: PhotoId, after: Sample) => boolean;

export interface Verdict {
  /** The known folder that the listed one is. */
  host?: Pairing;
  /** Roots that lie within the listed folder, or are that folder under another name. */
  guests: Pairing[];
  /** A file has changed and kept its size and time, so any may have. */
  hasHiddenChanges: boolean;
}

function evenly(indices: number[], count: number): number[] {
  const length = Math.min(count, indices.length);
  return Array.from({ length }, (_, step) => indices[Math.floor((step * indices.length) / length)] as number);
}

function suffices(comparison: Comparison, shared: number): boolean {
  const { by, files, pictures } = comparison;
  if (by === 'handle') return shared > 0;
  if (shared > files.size / 2) return true;
  if (by === 'vanishing' || pictures === 0) return false;
  return shared >= pictures || (shared > pictures / 2 && !isPartOfExport(comparison));
}

/** Compares a listing with the library, first by sizes and times, and then by the samples that it names. */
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

  #picks(comparison: Comparison): Record<'unchanged' | 'changed' | 'unknown', number[]> {
    const { files, unchanged, changed, unknown } = comparison;
    const isDecided = suffices(comparison, unchanged.length);
    const [first] = files.values();
    // A RAW file that is filed with a JPEG may have no hash of its own.
    const costs = unchanged.map((at) => {
      const { path, size } = this.#found[at] as ListedFile;
      return { at, cost: namedAsRaw(path) ? Number.MAX_SAFE_INTEGER : size };
    });
    const needsProof = first?.id !== undefined;
    const cheapest = needsProof ? costs.sort((a, b) => a.cost - b.cost).slice(0, SAMPLES.unchanged) : [];
    const withoutRaw = cheapest.filter(({ cost }) => cost < Number.MAX_SAFE_INTEGER);
    return {
      unchanged: (withoutRaw.length > 0 ? withoutRaw : cheapest).map(({ at }) => at),
      changed: isDecided ? [] : evenly(changed, SAMPLES.changed),
      unknown: isDecided ? [] : evenly(unknown, SAMPLES.changed),
    };
  }

  requests(): SampleRequest[] {
    const requests = new Map<number, string[]>();
    for (const comparison of this.#comparisons) {
      const { unchanged, changed, unknown } = this.#picks(comparison);
      for (const at of [...changed, ...unknown]) requests.set(at, []);
      for (const at of unchanged.filter((it) => !requests.has(it))) {
        const twins = [...comparison.files.values()].filter((it) =>
          sameStamp(it, this.#found[at] as ListedFile),
        );
        requests.set(
          at,
          twins.flatMap(({ hash }) => hash ?? []),
        );
      }
    }
    return Array.from(requests, ([at, expected]) => ({ at, expected }));
  }

  /** An estimate of the files that both folders hold. A sample that could not be read has no say. */
  #shared(view: View, comparison: Comparison, samples: Map<number, Sample>, isEdit: IsEdit): number {
    const { files, found } = comparison;
    const hashes = new Set(
      [...files.values()].flatMap(({ id = '', hash }) => [hash, view.photo(id)?.pictureHash].filter(Boolean)),
    );
    const agrees = (at: number) => {
      const sample = samples.get(at) as Sample;
      const before = files.get((this.#found[at] as ListedFile).path.slice(found.length))?.id;
      return (
        hashes.has(sample.id) ||
        hashes.has(sample.pictureHash) ||
        (before !== undefined && isEdit(before, sample))
      );
    };
    const picks = this.#picks(comparison);
    const estimate = (kind: keyof typeof picks) => {
      if (kind === 'unchanged' && comparison.by === 'handle') return comparison.unchanged.length;
      const heard = picks[kind].filter((at) => samples.has(at));
      if (heard.length === 0)
        return kind === 'unchanged' && picks[kind].length === 0 ? comparison[kind].length : 0;
      return (comparison[kind].length * heard.filter(agrees).length) / heard.length;
    };
    return estimate('unchanged') + estimate('changed') + estimate('unknown');
  }

  verdict(view: View, samples: Map<number, Sample>, isEdit: IsEdit): Verdict {
    const { name, wanted } = this.#claim;
    const rank = ({ by }: Pairing) => REASONS.indexOf(by);
    const accepted = this.#comparisons
      .map((comparison) => ({ comparison, shared: this.#shared(view, comparison, samples, isEdit) }))
      .filter(({ comparison, shared }) => suffices(comparison, shared))
      .map(({ comparison, shared }) => ({
        ...comparison,
        overlap: shared / (comparison.files.size + Math.max(shared, comparison.pictures) - shared),
      }))
      // In "Trip/Trip" the same files are in two folders of one name, and only their paths tell which is meant.
      .filter((it, _, all) => !all.some((other) => other.root === it.root && other.placed > it.placed))
      .sort((a, b) => rank(a) - rank(b) || b.overlap - a.overlap);
    const hasHiddenChanges = accepted.some((comparison) =>
      this.#picks(comparison).unchanged.some(
        (at) => samples.has(at) && !view.find(samples.get(at)?.id ?? ''),
      ),
    );
    const proven: Pairing[] = accepted;
    // Rescan stays with its folder even if all in it is new, unless that is another known one.
    if (!proven.some(({ found }) => found === name))
      proven.push(...this.#comparisons.filter(({ by, root }) => by === 'handle' && root.name === wanted));

    const isWholeRoot = ({ root, stored }: Pairing) => stored === root.name;
    const isDoubtful = (pair: Pairing) => pair.root.id === DOUBTFUL_ROOT && isWholeRoot(pair);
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
    return { host, guests, hasHiddenChanges };
  }
}
