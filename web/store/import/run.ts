import type { Location } from '../../catalogue/photo.ts';
import { disappointment, likelyTime, namedAsRaw, stemOf } from '../../media/names.ts';
import type { Reading } from '../../media/read.ts';
import { isRefusal, refuseUnreadable } from '../../media/refusal.ts';
import { type Filing, fileInOrder } from './in-order.ts';
import { lastNameFirst, Walk } from './listing.ts';
import { Shots } from './shots.ts';
import type { Source } from './source.ts';
import type { FoundFile, ImportedPhoto } from './target.ts';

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

/** The times are worked out beforehand, since a sort compares each file many times. */
const newestFirst = (times: Map<FoundFile, number>): FoundFile[] =>
  [...times.keys()].sort(
    (a, b) =>
      (times.get(b) as number) - (times.get(a) as number) || lastNameFirst(a.location.path, b.location.path),
  );

/** Lists, reads and files one drop. */
export async function runImport(sources: Source[], run: Run): Promise<Outcome> {
  const { target, tally, signal } = run;
  const walk = new Walk(target, tally);
  const found: FoundFile[] = [];
  const fresh = new Map<FoundFile, number>();
  let sifted = 0;
  let headStart: Promise<void> | undefined;
  const filedEarly: ImportedPhoto[] = [];

  const siftFound = async () => {
    while (sifted < found.length) {
      const step = found.slice(sifted, sifted + SIFT_STEP);
      const unknown = await target.sift(step);
      for (const file of unknown) fresh.set(file, likelyTime(file.location));
      sifted += step.length;
      tally.counts.known += step.length - unknown.length;
    }
  };
  const fileAll = async (files: FoundFile[], onFiled?: Filing['onFiled']) => {
    for (const file of files) fresh.delete(file);
    tally.counts.total += files.length;
    tally.show();
    if (files.length === 0) return;
    const stems = new Set(files.map(({ location }) => stemOf(location.path)));
    const shots = new Shots(files, await target.namesakes([...stems]));
    await fileInOrder(shots.files, { ...run, onFiled, read: (file) => read(file, walk, run, shots) });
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
      const first = newestFirst(fresh).filter(({ location }) => !namedAsRaw(location.path));
      headStart = fileAll(first.slice(0, HEAD_START.files), (photos) => filedEarly.push(...photos));
      headStart.catch(() => {});
    }
    await siftFound();
  } finally {
    tally.counts.listed = undefined;
    await headStart;
  }
  // A sidecar may have been listed only after its photo was filed.
  const dated = await Promise.all(
    filedEarly.filter(({ taken }) => !taken).map((it) => walk.sidecars.dated(it)),
  );
  if (dated.some(({ taken }) => taken)) await target.add(dated);
  await fileAll(newestFirst(fresh));
  return { found: found.map(({ location }) => location), complete: walk.complete };
}

async function read(file: FoundFile, walk: Walk, run: Run, shots: Shots): ReturnType<Filing['read']> {
  const { location } = file;
  const skip = (cause: string) => () => void run.tally.skip(location.path, cause);
  try {
    const reading = await run.readFile(await file.open().catch(refuseUnreadable), run.signal);
    if (reading.kind === 'photo') {
      const photo = await walk.sidecars.dated({ ...reading.photo, locations: [location] });
      return () => ({ ...photo, id: shots.idOf(photo) });
    }
    const cause = reading.kind === 'other' && disappointment(location.path, location.size);
    return cause ? skip(cause) : () => void run.tally.passOver(reading.kind);
  } catch (error) {
    if (isRefusal(error)) return skip(error.message);
    throw error;
  }
}
