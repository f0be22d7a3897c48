import type { Location } from '../catalogue/photo.ts';
import { type Filing, fileInOrder } from './filing.ts';
import { namedAsPicture, namedAsRaw, stemOf } from './names.ts';
import { isRefusal, refuseUnreadable } from './refusal.ts';
import { Shots } from './shots.ts';
import type { Source } from './sources/source.ts';
import { lastNameFirst, Walk } from './sources/walk.ts';
import type { FoundFile } from './target.ts';
import type { Reading } from './worker/read.ts';

/**
 * Listing a large tree takes seconds, so the newest few of the first files listed are filed meanwhile.
 * These are counts and not times, so that the same drop always gives the same order.
 */
export const HEAD_START = { among: 400, files: 40 };
/** Files that the library is asked about at once, which keeps each message to its worker short. */
const SIFT_STEP = 2000;

export interface Run extends Omit<Filing, 'read'> {
  readFile(file: Blob, signal: AbortSignal): Promise<Reading>;
}

export interface Outcome {
  /** Every file that may be a photo, whether or not it was new or could be decoded. */
  found: Location[];
  /** Everything was listed and filed. Only then is a file that is missing from `found` really gone. */
  complete: boolean;
}

const newestFirst = ({ location: a }: FoundFile, { location: b }: FoundFile): number =>
  b.modified - a.modified || lastNameFirst(a.path, b.path);

/** Lists, reads and files one drop. */
export async function runImport(sources: Source[], run: Run): Promise<Outcome> {
  const { target, tally, signal } = run;
  const walk = new Walk(target, tally);
  const found: FoundFile[] = [];
  const fresh = new Set<FoundFile>();
  let sifted = 0;
  let headStart: Promise<void> | undefined;

  const siftFound = async () => {
    while (sifted < found.length) {
      const step = found.slice(sifted, sifted + SIFT_STEP);
      const unknown = await target.sift(step);
      for (const file of unknown) fresh.add(file);
      sifted += step.length;
      tally.counts.known += step.length - unknown.length;
    }
  };
  const fileAll = async (files: FoundFile[]) => {
    for (const file of files) fresh.delete(file);
    tally.counts.total += files.length;
    tally.show();
    if (files.length === 0) return;
    const stems = new Set(files.map(({ location }) => stemOf(location.path)));
    const shots = new Shots(files, await target.namesakes([...stems]));
    await fileInOrder(shots.files, { ...run, read: (file) => read(file, walk, run, shots) });
  };

  try {
    for await (const step of walk.through(sources)) {
      signal.throwIfAborted();
      for (const file of step) found.push(file);
      tally.counts.listed = found.length;
      if (found.length - sifted < HEAD_START.among) continue;
      await siftFound();
      tally.show();
      if (headStart || fresh.size === 0) continue;
      const first = [...fresh].filter(({ location }) => !namedAsRaw(location.path)).sort(newestFirst);
      headStart = fileAll(first.slice(0, HEAD_START.files));
      headStart.catch(() => {});
    }
    await siftFound();
  } finally {
    tally.counts.listed = undefined;
    await headStart;
  }
  await fileAll([...fresh].sort(newestFirst));
  return { found: found.map(({ location }) => location), complete: walk.complete };
}

async function read(file: FoundFile, walk: Walk, run: Run, shots: Shots): ReturnType<Filing['read']> {
  const { location } = file;
  const skip = (cause: string) => () => void run.tally.skip(location.path, cause);
  try {
    const reading = await run.readFile(await file.open().catch(refuseUnreadable), run.signal);
    if (reading.kind === 'photo') {
      const taken = reading.photo.taken ?? (await walk.sidecars.dateOf(location.path));
      const photo = { ...reading.photo, ...(taken && { taken }), locations: [location] };
      return () => ({ ...photo, id: shots.idOf(photo) });
    }
    if (reading.kind === 'other' && namedAsPicture(location.path))
      return skip(location.size === 0 ? 'The file is empty.' : 'Its content is not a picture.');
    return () => void run.tally.passOver(reading.kind);
  } catch (error) {
    if (isRefusal(error)) return skip(error.message);
    throw error;
  }
}
