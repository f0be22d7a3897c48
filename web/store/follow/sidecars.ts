// Sidecars that arrive, change or go. Takeout may put one in another part than its photo, added on another day.

import type { Location, Photo, PhotoId } from '../../catalogue/photo.ts';
import { sidecarsAt } from '../../media/sidecars/sidecar-facts.ts';
import { isSidecar, type SidecarFacts, SidecarIndex, sidecarsFor } from '../../media/sidecars.ts';
import type { Draft } from '../draft.ts';
import { isLoose, withSidecarsAt } from '../locations.ts';
import { REMOVALS } from '../schema.ts';
import { adoptMarks } from './adoption.ts';
import { needsTurning, withItsSidecars } from './facts.ts';
import { isKeptOutBySidecar, keepOut } from './keeping-out.ts';
import type { Survey } from './survey.ts';
import { isReadAlready, type Other } from './tables.ts';

/** What a sidecar is known to say, or the index of a listed one that has yet to be read. */
export type SidecarRef = SidecarFacts | number;

export interface SidecarNews {
  /** The photos whose facts have changed. */
  changed: PhotoId[];
  /** How many photos were taken out, being binned or locked. */
  withdrawn: number;
  /** The listed files that the library had until now, and that their sidecars keep out. */
  keptOut: { at: number; sidecars: SidecarFacts[] }[];
  /** The listed files to read again, since their orientation is new. */
  turned: { at: number; sidecars: SidecarFacts[] }[];
}

/** The sidecars of the whole library, with those of one import. */
export class Sidecars {
  readonly #survey: Survey;
  readonly #stored: Map<string, Other>;
  readonly #index = new SidecarIndex();
  /** The paths of each listed file's sidecars. */
  readonly #ofListed: string[][];

  /** `others` are those of every root. */
  constructor(survey: Survey, others: Map<string, Other>) {
    this.#survey = survey;
    this.#stored = new Map([...others].filter(([, { kind }]) => kind === 'sidecar'));
    for (const path of this.#stored.keys()) if (!survey.isGone(path)) this.#index.add(path);
    for (const { path } of survey.files) this.#index.add(path);
    this.#ofListed = survey.files.map(({ path }) => (isSidecar(path) ? [] : this.#index.sidecarsOf(path)));
  }

  refsOf(at: number): SidecarRef[] {
    return (this.#ofListed[at] ?? []).flatMap((path) => {
      const [stored, found] = [this.#stored.get(path), this.#survey.found(path)];
      const isNew = found && !isReadAlready(stored, found);
      return (isNew ? this.#survey.at.get(path) : stored?.facts) ?? [];
    });
  }

  /** Gives every file the sidecars that it has by now. `read` are the files that this import has read. */
  apply(draft: Draft, read: Map<string, Other>): SidecarNews {
    const survey = this.#survey;
    const gone = [...this.#stored.keys()].filter((path) => survey.isGone(path));
    const news = new SidecarIndex([...read.keys(), ...gone]);
    // A sidecar may serve a photo in any folder.
    const hasNews = gone.length > 0 || [...read.keys()].some(isSidecar);
    const listed = draft.inFolders(['', ...survey.mounts.map(({ path }) => path)]);
    const photos = [...(hasNews ? draft.each() : listed), ...draft.removedPhotos()];
    const looseNames = new Map<string, number>();
    for (const { path } of photos.flatMap(({ locations }) => locations.filter(isLoose)))
      looseNames.set(path, (looseNames.get(path) ?? 0) + 1);

    const pathsOf = (location: Location): string[] | undefined => {
      const { path, size } = location;
      const found = survey.found(path);
      const listed = this.#ofListed[survey.at.get(path) ?? -1];
      if (survey.covers(location)) return listed;
      if (news.sidecarsOf(path).length === 0) return undefined;
      // A name alone does not tell which of several loose files a sidecar is meant for.
      if (isLoose(location) && (found ? found.size !== size : looseNames.get(path) !== 1)) return undefined;
      return this.#index.sidecarsOf(path);
    };
    const renewed = (location: Location): Location => {
      const entries = pathsOf(location)?.map((path) => read.get(path) ?? this.#stored.get(path));
      // One that could not be read changes nothing.
      if (!entries || entries.includes(undefined)) return location;
      if (entries.length === 0 && location.sidecars === undefined) return location;
      const fresh = withSidecarsAt(
        location,
        sidecarsFor(
          location.path,
          entries.flatMap((entry) => entry?.facts ?? []),
        ),
      );
      return fresh.sidecars === location.sidecars ? location : fresh;
    };

    const result: SidecarNews = { changed: [], withdrawn: 0, keptOut: [], turned: [] };
    const latest: Photo[] = [];
    for (const photo of photos) {
      const all = photo.locations.map(renewed);
      const isRenewed = all.some((location, at) => location !== photo.locations[at]);
      if (isRenewed) this.#amend(draft, photo, all, result);
      const current = isRenewed || draft.table(REMOVALS).has(photo.id) ? draft.photo(photo.id) : photo;
      if (current) latest.push(current);
      const turned = current?.locations.find((it) => survey.at.has(it.path) && needsTurning(current, it));
      if (turned)
        result.turned.push({ at: survey.at.get(turned.path) as number, sidecars: sidecarsAt(turned) });
    }
    adoptMarks(draft, latest);
    return result;
  }

  #amend(draft: Draft, { id }: Photo, all: Location[], result: SidecarNews): void {
    const isLive = draft.photo(id) !== undefined;
    draft.amend(id, (photo) => withItsSidecars({ ...photo, locations: all }));
    keepOut(draft, [id], isKeptOutBySidecar);
    if (!isLive) return;
    for (const location of all.filter(isKeptOutBySidecar)) {
      const at = this.#survey.at.get(location.path);
      if (at !== undefined) result.keptOut.push({ at, sidecars: sidecarsAt(location) });
    }
    if (draft.photo(id)) result.changed.push(id);
    else result.withdrawn++;
  }
}
