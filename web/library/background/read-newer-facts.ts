import type { Location, Photo } from '../../catalogue/photo.ts';
import { readers } from '../../jobs/readers.ts';
import { runJob } from '../../jobs/registry.ts';
import { isPartner } from '../../media/names.ts';
import { readSidecar, type SidecarFacts } from '../../media/sidecars.ts';
import { databaseName, isKept, service } from '../connection.ts';
import { atHand, fileAt, isPermitted, openByHandle } from '../originals.ts';

/** Each write redraws the page. */
const PHOTOS_PER_WRITE = 200;

interface Occasion {
  /** Otherwise only a kept handle can lead to a file. */
  mayHaveSeenFiles: boolean;
  onWrite(): void;
}

async function readSidecars(locations: Location[], signal: AbortSignal): Promise<void> {
  const read = new Map<string, SidecarFacts | undefined>();
  for (const location of locations) {
    signal.throwIfAborted();
    try {
      const file = await openByHandle(location);
      // One that has changed waits for a rescan, which reports what comes of it.
      if (file?.size === location.size) read.set(location.path, await readSidecar(location.path, file));
    } catch {
      // So does one that is gone.
    }
  }
  if (read.size > 0) await service.renewSidecars(read);
}

async function factsOf(photo: Photo, signal: AbortSignal) {
  for (const location of photo.locations.filter((it) => !isPartner(photo, it))) {
    const file = await fileAt(photo, location);
    if (file)
      return readers.run((jobs) => jobs.readFacts(file, location.path), signal).catch(() => undefined);
  }
  return undefined;
}

async function readAll(signal: AbortSignal, { mayHaveSeenFiles, onWrite }: Occasion): Promise<void> {
  const handles = (await service.roots()).flatMap(({ handle }) => handle ?? []);
  const permitted = await Promise.all(handles.map((handle) => isPermitted(handle)));
  if (!mayHaveSeenFiles && !permitted.includes(true)) return;
  const { photos, sidecars } = await service.awaitingFacts();
  // These come first, so that a photo which no longer waits has all its facts.
  if (permitted.includes(true)) await readSidecars(sidecars, signal);
  const isAtHand = await atHand(photos);
  const ready = photos.filter((_, at) => isAtHand[at]);
  for (let start = 0; start < ready.length; start += PHOTOS_PER_WRITE) {
    const read: Parameters<typeof service.renewFacts>[0] = [];
    for (const photo of ready.slice(start, start + PHOTOS_PER_WRITE)) {
      signal.throwIfAborted();
      const facts = await factsOf(photo, signal);
      if (facts) read.push([photo.id, facts]);
    }
    await service.renewFacts(read);
    onWrite();
  }
  // It notes when none is left.
  await service.countAwaitingFacts();
}

/** In one tab at a time, and one file at a time. */
export async function readNewerFacts(signal: AbortSignal, occasion: Occasion): Promise<void> {
  const read = () => runJob({ name: 'Facts', kind: 'quiet', signal }, (job) => readAll(job.signal, occasion));
  await (isKept ? navigator.locks.request(`${databaseName} facts`, { signal }, read) : read());
}
