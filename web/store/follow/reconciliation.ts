// The library's side of one import, be it a first drop, the same folder again, Rescan or Reconnect.
// In order: each folder is compared and mounted; then plan, file, noteOthers, release and finish.

import type { ImportedPhoto, Location, PhotoId } from '../../catalogue/photo.ts';
import { sidecarsAt } from '../../media/sidecars/sidecar-facts.ts';
import { withTown } from '../../media/towns.ts';
import type { RootHandle } from '../backend.ts';
import { type Draft, fullMessage } from '../draft.ts';
import { belowTop, isAmong, rootNameOf, sameStamp, topOf } from '../locations.ts';
import type { Store } from '../store.ts';
import type { View } from '../view.ts';
import type { Fate } from './arrivals.ts';
import { fileArrivals } from './copies.ts';
import { type Departures, settleDepartures } from './departures.ts';
import { nameTowns, withItsSidecars } from './facts.ts';
import { Halves } from './halves.ts';
import { Holdings } from './holdings.ts';
import { type Resemblance, resemblances } from './joining.ts';
import { keepOutFolders } from './keeping-out.ts';
import { Looks } from './likeness.ts';
import type { Claim, ListedFile, Sample, SampleRequest } from './listing.ts';
import { pairUp, releaseClips } from './live-photos.ts';
import { confirm, makeRoot, mountFolder, type Newcomer } from './mounting.ts';
import { type Plan, planReading, type Unread } from './plan.ts';
import { Recognition } from './recognise.ts';
import { UNFINISHED } from './reminders.ts';
import { followAgain, keyOf, type Mount, newRoot, putRoot, sweepRoots } from './roots.ts';
import { Shots } from './shots.ts';
import { type SidecarNews, Sidecars } from './sidecars.ts';
import { adoptStrays } from './strays.ts';
import { Survey } from './survey.ts';
import { type Other, othersOf, ROOTS, type Root, rootsOf } from './tables.ts';
import { pruneFolderRemovals } from './traces.ts';

interface Mounted {
  mount: Mount;
  /** The files that the library has there and the listing has not, by their paths below the folder. */
  absent: string[];
}

export class Reconciliation {
  readonly #store: Store;
  readonly #revives: boolean;
  readonly #shots = new Shots();
  readonly #halves = new Halves();
  readonly #mounts: Mount[] = [];
  /** The roots in use, which another tab may sweep while they have no photo yet. */
  readonly #roots = new Map<string, { root: Root; handle?: RootHandle }>();
  readonly #listings: Location[][] = [];
  readonly #owners = new Map<string, PhotoId>();
  /** The roots that this import has made of folders that it did not know, by name. */
  readonly #newRoots = new Map<string, Claim>();
  readonly #rereadIn = new Set<string>();
  /** The files of photos that the user has removed. */
  readonly #unwanted = new Map<string, Other>();
  #holdings: Holdings | undefined;
  #compared: { claim: Claim; files: ListedFile[]; recognition: Recognition } | undefined;
  #planned: { survey: Survey; sidecars: Sidecars } | undefined;

  constructor(store: Store, revives: boolean) {
    this.#store = store;
    this.#revives = revives;
  }

  #held(view: View): Holdings {
    this.#holdings ??= new Holdings(view);
    return this.#holdings;
  }

  #newcomer(name: string, handle?: RootHandle): Newcomer {
    const dormant = new Set(this.#held(this.#store.view).dormant);
    // This import's own roots have no photo yet.
    for (const { root } of this.#roots.values()) dormant.delete(keyOf(root));
    return { name, handle, id: crypto.randomUUID(), dormant };
  }

  #use(mount: Mount, handle?: RootHandle): void {
    const root = this.#store.view.table(ROOTS).get(topOf(mount.path)) as Root;
    this.#roots.set(root.name, { root, handle: mount.path === root.name ? handle : undefined });
  }

  #looks(draft: Draft): Looks {
    return new Looks(draft, this.#store.mirror.catalogue);
  }

  /**
   * Gives the folder a root before it is listed, unless it may turn out to be a known one, or the folders
   * whose files are to be read meanwhile may. `names` are theirs.
   */
  async mountEarly(
    { name, relations, wanted }: Claim,
    names: string[],
    handle?: RootHandle,
  ): Promise<Mount | undefined> {
    const holdings = await this.#store.read((view) => this.#held(view));
    const isRelated = [...relations.values()].some(({ kind }) => kind !== 'apart' && kind !== 'alive');
    const hasNamesake =
      holdings.foldersNamed(name).length > 0 || holdings.roots.some((it) => names.includes(it.nameOnDisk));
    if (wanted !== undefined || isRelated || hasNamesake) return undefined;
    const newcomer = this.#newcomer(name, handle);
    const mount = await this.#store.write((draft) => makeRoot(draft, newcomer));
    this.#use(mount, handle);
    return mount;
  }

  compare(claim: Claim, files: ListedFile[]): Promise<SampleRequest[]> {
    return this.#store.read((view) => {
      const claimed = new Set(this.#mounts.map(({ path }) => path));
      const recognition = new Recognition(view, this.#held(view), claim, files, claimed);
      this.#compared = { claim, files, recognition };
      return recognition.requests();
    });
  }

  /** Mounts the folder that was compared last. Nothing if a root was wanted and this is not it. */
  async mount(
    samples: Map<number, Sample>,
    handle?: RootHandle,
    early?: Mount,
  ): Promise<Mounted | undefined> {
    if (!this.#compared) throw new Error('No folder has been compared.');
    const { claim, files, recognition } = this.#compared;
    const newcomer = this.#newcomer(claim.name, handle);
    const result = await this.#store.write((draft) => {
      const looks = this.#looks(draft);
      const verdict = recognition.verdict(draft, samples, (id, sample) => {
        const before = draft.photo(id);
        return before !== undefined && looks.isEdit(before, sample);
      });
      const isWanted = [verdict.host, ...verdict.guests].some(
        (it) => it?.by === 'handle' || it?.by === 'choice',
      );
      if (claim.wanted !== undefined && !isWanted) return undefined;
      const mount = mountFolder(draft, newcomer, verdict, early);
      if (this.#revives)
        followAgain(
          draft,
          topOf(mount.path),
          (it) => draft.isInFolder(it, mount.path) || draft.isInFolder(mount.path, it),
        );
      const found = files.map((file) => ({
        ...file,
        root: mount.root,
        path: mount.path + belowTop(file.path),
      }));
      const listed = new Map(found.map((file) => [file.path, file]));
      const stored = (verdict.guests.length > 0 ? new Holdings(draft) : this.#held(draft)).filesIn(
        mount.path,
      );
      confirm(draft, stored, listed);
      const others = [...othersOf(draft, topOf(mount.path)).keys()].filter((it) =>
        draft.isInFolder(it, mount.path),
      );
      const absent = [...stored.map(({ location }) => location.path), ...others]
        .filter((path) => !listed.has(path))
        .map((path) => path.slice(mount.path.length));
      return { verdict, found, mounted: { mount, absent } };
    });
    if (!result) return undefined;
    if (result.verdict.guests.length > 0) this.#holdings = undefined;
    for (const { root } of result.verdict.guests) this.#roots.delete(root.name);
    this.#use(result.mounted.mount, handle);
    const { path } = result.mounted.mount;
    if (!result.verdict.host && result.verdict.guests.length === 0) this.#newRoots.set(path, claim);
    if (claim.rereads || result.verdict.hasHiddenChanges) this.#rereadIn.add(path);
    this.#mounts.push(result.mounted.mount);
    this.#listings.push(result.found);
    return result.mounted;
  }

  /** The files are numbered in the order of their folders' mounting, with the loose ones last. */
  plan(loose: ListedFile[], gone: string[]): Promise<Plan> {
    const files = [...this.#listings.flat(), ...loose.map((file) => ({ ...file, root: '' }))];
    if (loose.length > 0) this.#roots.set('', { root: newRoot('', '') });
    return this.#store.read((view) => {
      const survey = new Survey(view, this.#mounts, files, gone);
      this.#holdings = undefined;
      this.#compared = undefined;
      const roots = this.#mounts.length > 0 ? rootsOf(view).filter(({ name }) => name !== '') : [];
      const others = new Map(roots.flatMap(({ name }) => [...othersOf(view, name)]));
      for (const [path, other] of others)
        if (other.version && isAmong(path, this.#rereadIn))
          others.set(path, { ...other, version: undefined });
      const sidecars = new Sidecars(survey, others);
      this.#planned = { survey, sidecars };
      return planReading(view, survey, others, sidecars, {
        revives: this.#revives,
        rereadIn: this.#rereadIn,
      });
    });
  }

  /** Files them in this order, as far as there is room. Each has one location, and its file's hash as its id. */
  async file(read: ImportedPhoto[]): Promise<{ fates: Fate[]; refusal?: string }> {
    const arrivals = await Promise.all(read.map((photo) => withTown(withItsSidecars(photo))));
    const { isVacated = () => false, vacatedWith = () => [] } = this.#planned?.survey ?? {};
    const filed = await this.#store.write((draft) => {
      const given = {
        looks: this.#looks(draft),
        shots: this.#shots,
        halves: this.#halves,
        revives: this.#revives,
        isVacated,
        vacatedWith,
      };
      const results = fileArrivals(draft, arrivals, given);
      for (const { locations } of arrivals)
        draft.table(UNFINISHED).set(rootNameOf(locations[0] as Location), true);
      return results;
    });
    for (const [index, result] of filed.entries()) {
      const { path, size, modified } = (arrivals[index] as ImportedPhoto).locations[0] as Location;
      if (result) this.#owners.set(path, result.id);
      if (result?.fate === 'removed')
        this.#unwanted.set(path, { kind: 'removed', size, modified, id: result.id });
    }
    const done = filed.flatMap((result) => result ?? []);
    await nameTowns(
      this.#store,
      done.map(({ id }) => id),
    );
    const refusal = done.length < filed.length ? fullMessage(this.#store.view.limit) : undefined;
    return { fates: done.map(({ fate }) => fate), refusal };
  }

  #putOthers(draft: Draft, survey: Survey, read: Map<string, Other>): void {
    for (const [name, { root, handle }] of this.#roots) {
      const stored = draft.table(ROOTS).get(name);
      if (stored && stored.id !== root.id) continue;
      const before = othersOf(draft, name);
      const stays = ([path, other]: [string, Other]) => {
        const found = survey.found(path);
        if (!found) return !survey.isGone(path);
        // A changed sidecar that was not read is remembered as it was.
        return other.kind === 'sidecar' || (sameStamp(found, other) && !this.#owners.has(path));
      };
      const kept = [...before].filter(stays);
      const isOwn = ([path, { kind }]: [string, Other]) =>
        rootNameOf(survey.found(path) as Location) === name && (name !== '' || kind === 'video');
      const fresh = [...read].filter(isOwn);
      if (stored ? kept.length === before.size && fresh.length === 0 : name === '' && fresh.length === 0)
        continue;
      putRoot(draft, stored ?? root, new Map([...kept, ...fresh]));
      if (!stored && handle) draft.setHandle(root.id, handle);
    }
  }

  /** Remembers the files that are no photos, by their indices, and applies the sidecars among them and the `marked` folders. */
  async noteOthers(others: [number, Other][], marked: string[]): Promise<SidecarNews> {
    if (!this.#planned) throw new Error('Nothing has been planned.');
    const { survey, sidecars } = this.#planned;
    const read = new Map(others.map(([at, other]) => [survey.files[at]?.path as string, other]));
    const news = await this.#store.write((draft) => {
      this.#putOthers(draft, survey, new Map([...read, ...this.#unwanted]));
      const ofSidecars = sidecars.apply(draft, read);
      // A sidecar may give the time that two halves have in common.
      for (const id of ofSidecars.changed)
        pairUp(draft, id, { halves: this.#halves, isVacated: survey.isVacated });
      return { ...ofSidecars, withdrawn: ofSidecars.withdrawn + keepOutFolders(draft, survey, marked) };
    });
    await nameTowns(this.#store, news.changed);
    return news;
  }

  /** Once all is read: the clips whose stills are gone, which are to be read again as videos. */
  async release(): Promise<Unread[]> {
    if (!this.#planned) throw new Error('Nothing has been planned.');
    const { survey } = this.#planned;
    const clips = await this.#store.write((draft) => releaseClips(draft, survey));
    return clips.map((clip) => ({ at: survey.at.get(clip.path) as number, sidecars: sidecarsAt(clip) }));
  }

  /** Only for an import that has read all that it was to. */
  async finish(): Promise<Departures & { resembling: Resemblance[] }> {
    if (!this.#planned) throw new Error('Nothing has been planned.');
    const { survey } = this.#planned;
    const departures = await this.#store.write((draft) => {
      const result = settleDepartures(draft, survey, this.#owners, this.#looks(draft));
      for (const name of this.#roots.keys()) draft.table(UNFINISHED).delete(name);
      pruneFolderRemovals(draft);
      adoptStrays(draft);
      // Another root without photos may be one that a restore is about to fill.
      sweepRoots(draft, ({ name }) => this.#roots.has(name));
      return { ...result, resembling: resemblances(draft, this.#newRoots) };
    });
    await nameTowns(this.#store, departures.changed);
    return departures;
  }
}
