// The disk's side of telling which folder a source is, and which of its known files are really gone.
import pLimit from 'p-limit';
import { isClutter } from '../../media/names.ts';
import { photoIdOf } from '../../media/photo-id.ts';
import { isRefusal, refuseUnreadable } from '../../media/refusal.ts';
import { isSidecar } from '../../media/sidecars.ts';
import type { Claim, ListedFile, Relation, Summons, Witness } from '../follow/listing.ts';
import type { Mount } from '../follow/roots.ts';
import { belowTop, isAmong } from '../locations.ts';
import { type Presence, prober, relationOf, stateOf } from './handles.ts';
import type { Walk } from './listing.ts';
import { type Run, readFound } from './reading.ts';
import type { FoundFile, Source } from './tree.ts';
import { withRoomFor } from './unpacking.ts';

const PROBES_AT_ONCE = 50;

export const listed = ({ location: { path, size, modified } }: FoundFile): ListedFile => ({
  path,
  size,
  modified,
});

export const mounted = (file: FoundFile, { root, path }: Mount): FoundFile => ({
  ...file,
  location: { ...file.location, root, path: path + belowTop(file.location.path) },
});

/** Asks the library for its roots once, and gives the way to make each source's claim. */
export async function claimant({ target }: Run): Promise<(source: Source) => Promise<Claim>> {
  const roots = (await target.roots()).flatMap(({ name, handle }) =>
    handle ? { name, handle, state: stateOf(handle) } : [],
  );
  return async ({ node, handle, wanted }) => {
    const related = roots.map(async (root): Promise<[string, Relation][]> => {
      const relation = await relationOf(root.handle, await root.state, handle);
      return relation ? [[root.name, relation]] : [];
    });
    return { name: node.name, wanted, relations: new Map((await Promise.all(related)).flat()) };
  };
}

async function witness(file: FoundFile, needsReading: boolean, run: Run): Promise<Witness | undefined> {
  try {
    if (!needsReading) {
      const id = await withRoomFor(file, () => file.open(run.signal).then(photoIdOf)).catch(refuseUnreadable);
      return { id };
    }
    const reading = await readFound(file, run);
    return reading.kind === 'photo' ? reading.photo : undefined;
  } catch (error) {
    if (isRefusal(error)) return undefined;
    throw error;
  }
}

export async function hear(summons: Summons[], files: FoundFile[], run: Run): Promise<Map<number, Witness>> {
  const heard = await pLimit(run.concurrency).map(summons, async ({ at, needsReading }) => {
    const said = await witness(files[at] as FoundFile, needsReading, run);
    return said ? [[at, said] as const] : [];
  });
  return new Map(heard.flat());
}

const folded = (path: string): string => path.normalize().toLowerCase();

/** What is known of each file that is absent from the listing. The paths lie below the source's name. */
export async function presencesOf(
  absent: string[],
  { node, handle, listedBy }: Source,
  walk: Walk,
  files: FoundFile[],
): Promise<Map<string, Presence>> {
  if (absent.length === 0) return new Map();
  const probe = handle?.kind === 'directory' ? prober(handle) : undefined;
  const spellings = new Set(files.map(({ location }) => folded(belowTop(location.path))));
  const unseen = new Set(walk.unseen);
  const presenceOf = async (path: string): Promise<Presence> => {
    if (isAmong(node.name + path, unseen)) return 'unknown';
    // A bin within the folder is not looked into, but it may have been added by itself.
    if (!isSidecar(path) && isClutter(node.name + path)) return 'unknown';
    if (listedBy === 'picker' && !walk.seesHidden && path.includes('/.')) return 'unknown';
    // A disk that ignores case would answer for the file's new spelling.
    if (!probe || spellings.has(folded(path))) return 'gone';
    const presence = await probe(path);
    // A drop's own listing hides no name.
    return presence === 'disallowed' && listedBy !== 'handle' ? 'gone' : presence;
  };
  const presences = await pLimit(PROBES_AT_ONCE).map(
    absent,
    async (path) => [path, await presenceOf(path)] as const,
  );
  return new Map(presences);
}
