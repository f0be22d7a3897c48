// The disk's side of telling which folder a source is, and which of its known files are really gone.
import pLimit from 'p-limit';
import { folderOf } from '../../catalogue/photo.ts';
import { whyFileIsKeptOut, whyFolderIsKeptOut } from '../../media/kept-out.ts';
import { photoIdOf } from '../../media/photo-id.ts';
import { isRefusal, refuseUnreadable } from '../../media/refusal.ts';
import type { Claim, ListedFile, Relation, Sample, SampleRequest } from '../follow/listing.ts';
import type { Mount } from '../follow/roots.ts';
import { belowTop, isAmong } from '../locations.ts';
import { type Presence, prober, relationOf, stateOf } from './handles.ts';
import type { Lister } from './listing.ts';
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
  return async ({ node, handle, wanted, rereads }) => {
    const related = roots.map(async (root): Promise<[string, Relation][]> => {
      const relation = await relationOf(root.handle, await root.state, handle);
      return relation ? [[root.name, relation]] : [];
    });
    return { name: node.name, wanted, rereads, relations: new Map((await Promise.all(related)).flat()) };
  };
}

async function sampleOf(file: FoundFile, expected: string[], run: Run): Promise<Sample | undefined> {
  try {
    if (expected.length > 0) {
      const id = await withRoomFor(file, () => file.open(run.signal).then(photoIdOf)).catch(refuseUnreadable);
      if (expected.includes(id)) return { id };
    }
    const reading = await readFound(file, run);
    return reading.kind === 'photo' ? reading.photo : undefined;
  } catch (error) {
    if (isRefusal(error)) return undefined;
    throw error;
  }
}

export async function takeSamples(
  requests: SampleRequest[],
  files: FoundFile[],
  run: Run,
): Promise<Map<number, Sample>> {
  const taken = await pLimit(run.concurrency).map(requests, async ({ at, expected }) => {
    const sample = await sampleOf(files[at] as FoundFile, expected, run);
    return sample ? [[at, sample] as const] : [];
  });
  return new Map(taken.flat());
}

const folded = (path: string): string => path.normalize().toLowerCase();

/** What is known of each file that is absent from the listing. The paths lie below the source's name. */
export async function presencesOf(
  absent: string[],
  { node, handle, listedBy }: Source,
  lister: Lister,
  files: FoundFile[],
): Promise<Map<string, Presence>> {
  if (absent.length === 0) return new Map();
  const probe = handle?.kind === 'directory' ? prober(handle) : undefined;
  const spellings = new Set(files.map(({ location }) => folded(belowTop(location.path))));
  const unseen = new Set(lister.unseen);
  const marked = new Set(lister.marked.keys());
  const presenceOf = async (path: string): Promise<Presence> => {
    if (isAmong(node.name + path, unseen)) return 'unknown';
    // What stays out is not listed, but the user may have taken some of it in.
    const isUnlisted =
      whyFolderIsKeptOut(node.name + folderOf(path)) ??
      whyFileIsKeptOut(path) ??
      isAmong(node.name + path, marked);
    if (isUnlisted) return probe ? probe(path) : 'unknown';
    if (listedBy === 'picker' && !lister.seesHidden && path.includes('/.')) return 'unknown';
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
