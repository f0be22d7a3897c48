// From a listed file to a photo, a sidecar's facts, or the cause why it is neither.
import { messageOf } from '../../base/errors.ts';
import { FACTS_VERSION, type ImportedPhoto } from '../../catalogue/photo.ts';
import { disappointment, namedAsPicture, namedAsVideo } from '../../media/names.ts';
import type { Reading, ReadOptions } from '../../media/read.ts';
import { isRefusal, MAX_FILE_BYTES, refuseUnreadable } from '../../media/refusal.ts';
import {
  keptOutBy,
  MAX_SIDECAR_BYTES,
  orientationIn,
  readSidecar,
  type SidecarFacts,
  sidecarsFor,
  unreadSidecar,
} from '../../media/sidecars.ts';
import type { FollowCalls } from '../follow/calls.ts';
import type { SidecarRef } from '../follow/sidecars.ts';
import type { Other } from '../follow/tables.ts';
import { withSidecarsAt } from '../locations.ts';

import type { Tally } from './tally.ts';
import { type FoundFile, opens } from './tree.ts';
import { withRoomFor } from './unpacking.ts';

/** Taken in the files' order. It gives the photo, if the file holds one. */
export type Step = () => ImportedPhoto | undefined;

export interface Reader {
  /** Throws a `Refusal` for a file's own fault. Any other error stops the import. */
  read(file: FoundFile, options: ReadOptions, signal: AbortSignal): Promise<Reading>;
  sniff(head: Uint8Array<ArrayBuffer>, signal: AbortSignal): Promise<'picture' | 'video' | 'other'>;
}

/** The library, in this thread or in a worker. */
type ImportTarget = {
  [Name in Exclude<
    keyof FollowCalls,
    'handle' | `${'remove' | 'restore' | 'correct' | 'photos' | 'join' | 'reminders' | 'dismiss'}${string}`
  >]: (
    ...given: Parameters<FollowCalls[Name]>
  ) => ReturnType<FollowCalls[Name]> | Promise<Awaited<ReturnType<FollowCalls[Name]>>>;
};

export interface Run {
  target: ImportTarget;
  reader: Reader;
  tally: Tally;
  signal: AbortSignal;
  /** How many files to read at once. */
  concurrency: number;
  /** Photos that the user removed are added too. */
  revives?: boolean;
  /** Hears of the files as soon as they have their places in the library. */
  onFound?(files: FoundFile[]): void;
}

/** Unpacking a film or a mailbox only to look at its first bytes would take longer than all the photos. */
async function kindOfMember({ location: { path, size }, head }: FoundFile, { reader, signal }: Run) {
  if (!namedAsPicture(path)) {
    if (namedAsVideo(path)) return 'video';
    if (size > MAX_FILE_BYTES || disappointment(path, size)) return 'other';
  }
  return head ? reader.sniff(await head(), signal) : 'picture';
}

export async function readFound(file: FoundFile, run: Run, orientation?: number): Promise<Reading> {
  const kind = file.node ? 'picture' : await kindOfMember(file, run);
  if (kind === 'other') return { kind };
  return withRoomFor(file, () =>
    run.reader.read(file, { name: file.location.path, orientation }, run.signal),
  );
}

/** Reads the files of one import, each sidecar once. */
export class Readings {
  /** The files that turned out to be no photos, by their indices. */
  readonly others: [number, Other][] = [];
  /** The files that their sidecars keep out. */
  readonly #keptOut = new Set<number>();
  readonly #sidecars = new Map<number, Promise<SidecarFacts | undefined>>();

  constructor(
    private readonly files: FoundFile[],
    private readonly run: Run,
  ) {}

  #note(at: number, kind: Other['kind'], facts?: SidecarFacts): void {
    const { size, modified } = (this.files[at] as FoundFile).location;
    this.others.push([
      at,
      { kind, size, modified, facts, ...(kind !== 'other' && { version: FACTS_VERSION }) },
    ]);
    this.run.tally.passOver(kind === 'video' ? kind : 'other');
  }

  async #readSidecar(at: number): Promise<SidecarFacts | undefined> {
    const { location, open } = this.files[at] as FoundFile;
    try {
      const file = location.size > MAX_SIDECAR_BYTES ? undefined : await open().catch(refuseUnreadable);
      const facts = file ? await readSidecar(location.path, file) : unreadSidecar(location.path);
      this.#note(at, 'sidecar', facts);
      return facts;
    } catch (error) {
      // Whatever a reader makes of one file, the import goes on.
      this.run.tally.counts.incomplete++;
      const cause = isRefusal(error) ? error.message : `It could not be read (${messageOf(error)}).`;
      this.run.tally.skip(location.path, cause);
      return unreadSidecar(location.path);
    }
  }

  hasRead(sidecar: number): boolean {
    return this.#sidecars.has(sidecar);
  }

  sidecar(at: number): Promise<SidecarFacts | undefined> {
    const reading =
      this.#sidecars.get(at) ?? withRoomFor(this.files[at] as FoundFile, () => this.#readSidecar(at));
    this.#sidecars.set(at, reading);
    return reading;
  }

  /** Counts a file that its sidecars keep out, once. */
  keepOut(at: number, sidecars: SidecarFacts[]): void {
    const reason = keptOutBy(sidecars);
    if (!reason || this.#keptOut.has(at)) return;
    this.#keptOut.add(at);
    const { path } = (this.files[at] as FoundFile).location;
    if (namedAsPicture(path) || namedAsVideo(path)) this.run.tally.keepOut(reason);
    else return void this.run.tally.passOver('other');
    const name = sidecars.find((sidecar) => sidecar.name)?.name;
    if (reason === 'unreadable')
      this.run.tally.skip(
        path,
        `It is held back: “${name}” is cut off or damaged, and may say that it is binned or locked. Mend or delete that file, and add the folder again.`,
      );
  }

  async photo(at: number, refs: SidecarRef[]): Promise<Step> {
    const file = this.files[at] as FoundFile;
    const { path, size } = file.location;
    const { tally } = this.run;
    const facts = await Promise.all(refs.map((ref) => (typeof ref === 'number' ? this.sidecar(ref) : ref)));
    const sidecars = sidecarsFor(
      path,
      facts.filter((it) => it !== undefined),
    );
    const skip = (cause: string) => () => void tally.skip(path, cause);
    if (keptOutBy(sidecars)) return () => void this.keepOut(at, sidecars);
    try {
      const reading = await readFound(file, this.run, orientationIn(sidecars));
      if (reading.kind === 'photo')
        return () => ({ ...reading.photo, locations: [withSidecarsAt(file.location, sidecars)] });
      const cause = reading.kind === 'other' && disappointment(path, size);
      return cause ? skip(cause) : () => void this.#note(at, reading.kind);
    } catch (error) {
      this.run.signal.throwIfAborted();
      if (!isRefusal(error)) throw error;
      if (file.node && !(await opens(file))) tally.counts.incomplete++;
      // It may be a Live Photo's half all the same. Without a version, it is tried again.
      if (namedAsVideo(path))
        this.others.push([at, { kind: 'video', size, modified: file.location.modified }]);
      return skip(error.message);
    }
  }
}
