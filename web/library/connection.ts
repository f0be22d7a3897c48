// The page's end of the library worker: its calls, and its state as signals.
import { batch, effect, signal } from '@preact/signals';
import { wrap } from 'comlink';
import type { Browsing } from '../catalogue/browsing.ts';
import type { KeySettings, PhotoId } from '../catalogue/photo.ts';
import { type Album, databaseName, openDatabase } from '../store/database.ts';
import type { News, Opening } from '../store/library.worker.ts';
import type { LibraryService } from '../store/service.ts';
import type { Changes } from '../store/store.ts';
import { reportFailure } from '../ui/notice.tsx';

/** A restore writes many times a second, and each revision redraws the page and recounts the folders. */
const REVISION_MS_WHILE_WORKING = 4000;

const worker = new Worker(new URL('../store/library.worker.ts', import.meta.url), { type: 'module' });
const channels = { service: new MessageChannel(), browsing: new MessageChannel() };

export const service = wrap<LibraryService>(channels.service.port1);
export const browsing = wrap<Browsing>(channels.browsing.port1);

/** Undefined until the library is open. */
export const size = signal<number | undefined>(undefined);
export const revision = signal(0);
export const keySettings = signal<KeySettings | undefined>(undefined);
export const leftOut = signal<string[]>([]);
export const albums = signal<Album[]>([]);
export const selection = signal<ReadonlySet<PhotoId>>(new Set());
/** Whether a backup, a restore or the like is under way. */
export const working = signal(false);
/** Why nothing is being kept, if that is so. */
export const storageProblem = signal<string | undefined>(undefined);

let storedSelection = selection.peek();
let unstoredSelections = 0;

effect(() => {
  if (selection.value === storedSelection) return;
  unstoredSelections += 1;
  service
    .select([...selection.value])
    .catch(reportFailure)
    .finally(() => {
      unstoredSelections -= 1;
    });
});

let dueRevision: ReturnType<typeof setTimeout> | undefined;

function revise(): void {
  clearTimeout(dueRevision);
  dueRevision = undefined;
  revision.value = revision.peek() + 1;
}

effect(() => {
  if (!working.value && dueRevision) revise();
});

function apply(changes: Changes): void {
  size.value = changes.size;
  keySettings.value = changes.keySettings ?? keySettings.value;
  leftOut.value = changes.leftOut ?? leftOut.value;
  albums.value = changes.albums ?? albums.value;
  if (changes.photos && working.value) dueRevision ??= setTimeout(revise, REVISION_MS_WHILE_WORKING);
  else if (changes.photos) revise();
  // The echo of an earlier click must not take back a later one.
  if (changes.selection && unstoredSelections === 0) {
    storedSelection = new Set(changes.selection);
    selection.value = storedSelection;
  }
}

function failed(cause: string): void {
  storageProblem.value = `The library could not be opened, and is left as it is. Reload to try again. (${cause})`;
}

async function start(): Promise<void> {
  const name = databaseName(location.href);
  try {
    (await openDatabase(name)).close();
  } catch (error) {
    const cause =
      error instanceof Error && error.name === 'VersionError'
        ? 'The library in this browser was made by a newer Huetrail and is left as it is'
        : 'This browser gives Huetrail no storage';
    storageProblem.value = `${cause}, so photos that you add are kept for this visit only.`;
  }
  const ports = { service: channels.service.port2, browsing: channels.browsing.port2 };
  worker.postMessage(
    { name, lasting: !storageProblem.value, ...ports } satisfies Opening,
    Object.values(ports),
  );
}

channels.service.port1.addEventListener('message', ({ data }: MessageEvent<News>) => {
  if ('changes' in data) batch(() => apply(data.changes));
  if ('failure' in data) failed(data.failure);
});
channels.service.port1.start();
worker.addEventListener('error', (event) => {
  if (size.value === undefined) failed(event.message ?? 'Its code did not load.');
});
start();
