import { joinBytes } from '../../base/bytes.ts';
import { readAhead } from '../../base/read-ahead.ts';
import { type ZipEntry, zipOf } from '../../base/zip.ts';
import { type Entry, isSameBytes, segmentOf, toEntries } from '../../catalogue/entries.ts';
import type { StackChoices } from '../../catalogue/likeness.ts';
import { FACES } from '../../catalogue/people.ts';
import type { FiledPhotos } from '../../catalogue/photo.ts';
import { type Bytes, sheafOf } from '../backend.ts';
import { OTHERS } from '../follow/tables.ts';
import { othersOfLivePhotos } from '../follow/traces.ts';
import { isPeopleOn } from '../people/state.ts';
import { hashesOf } from '../photo-index.ts';
import { REMOVALS, type Removal } from '../schema.ts';
import type { Store } from '../store.ts';
import type { Table } from '../tables.ts';
import type { View } from '../view.ts';
import { workMember } from '../work/file.ts';
import {
  BACKUP_VERSION,
  carriedTables,
  type Manifest,
  type OnProgress,
  partFiles,
  tableFile,
} from './format.ts';
import { BACKUP_FORMAT, type BackupHead, MANIFEST } from './head.ts';

const NOTHING = new Uint8Array();

const spoilt = () =>
  new Error(
    'The backup was stopped, because photos were erased or redrawn meanwhile. Please start it again.',
  );

interface BackupOptions {
  madeBy?: string;
  onProgress?: OnProgress;
}

/** Of a removed photo, a backup holds only the hashes that keep a rescan from bringing it back. */
function tombstones({ mirror }: Store, view: View): [string, Removal][] {
  const removals = new Map(view.table(REMOVALS).entries());
  for (const photo of mirror.catalogue.eachAt(mirror.catalogue.core.removed())) {
    removals.set(photo.id, {
      cause: 'user',
      at: Date.now(),
      ...removals.get(photo.id),
      hashes: hashesOf(photo),
    });
  }
  return [...removals];
}

/** Without the paths of removed photos. */
function liveStackChoices(view: View): StackChoices {
  const { stackChoices } = view.settings;
  const isLive = (path: string) => view.atPath(path).some(({ removed }) => !removed);
  return { ...stackChoices, keptFiles: stackChoices.keptFiles?.filter(isLive) };
}

function carriedRows(store: Store, view: View, table: Table<unknown>): [string, unknown][] {
  if (table === REMOVALS) return tombstones(store, view);
  return table === OTHERS ? othersOfLivePhotos(view) : [...view.table(table).entries()];
}

/** The live photos as they are now, a sheaf to a part. A part is read when it is due, or just before it changes. */
function partsOf({ mirror }: Store) {
  const { catalogue } = mirror;
  const [live, era] = [catalogue.core.live(), catalogue.core.era()];
  const starts = [...live.keys()].filter((at) => sheafOf(live[at] as number) !== sheafOf(live[at - 1] ?? -1));
  const unread = new Map(starts.map((start, part) => [part, live.slice(start, starts[part + 1])]));
  const held = new Map<number, FiledPhotos>();
  const hold = (segment: number) => {
    for (const [part, indices] of catalogue.core.era() === era ? unread : []) {
      if (segmentOf(indices[0] as number) !== segment) continue;
      held.set(part, catalogue.filedAt(indices));
      unread.delete(part);
    }
  };
  mirror.watchers.add(hold);
  return {
    length: starts.length,
    take(part: number): FiledPhotos {
      hold(segmentOf(unread.get(part)?.[0] ?? -1));
      const filed = held.get(part);
      held.delete(part);
      if (!filed) throw spoilt();
      return filed;
    },
    end: () => mirror.watchers.delete(hold),
  };
}

/** All but pictures and derived data, as of one moment. Rows are shared, since none is changed in place. */
const snapshotOf = (store: Store) =>
  store.read((view) => ({
    size: view.size,
    revision: store.revision,
    work: workMember(view),
    settings: { ...view.settings, stackChoices: liveStackChoices(view) },
    parts: partsOf(store),
    tables: carriedTables.map((table) => ({
      path: tableFile(table),
      rows: carriedRows(store, view, table),
    })),
  }));

/** A removed photo keeps its thumbnail, so only erasing it or giving it another picture spoils a snapshot. */
async function checked(
  store: Store,
  revision: number,
  entries: Entry[],
  thumbnails: (Bytes | undefined)[],
): Promise<Bytes[]> {
  const isUnchanged = await store.read(
    (view) =>
      store.revision === revision ||
      entries.every(({ photo, description }) =>
        isSameBytes(description, view.description(photo.id) ?? NOTHING),
      ),
  );
  const whole = thumbnails.filter((thumbnail) => thumbnail !== undefined);
  if (isUnchanged && whole.length === entries.length) return whole;
  throw spoilt();
}

async function* backupFiles(store: Store, { madeBy, onProgress }: BackupOptions): AsyncIterable<ZipEntry> {
  const { size, revision, work, settings, parts, tables } = await snapshotOf(store);
  const { keySettings, leftOut, stackChoices } = settings;
  // A restore tells by this list whether there are faces.
  const kinds = store.derived.kinds
    .flatMap(({ name, inBackups }) => (inBackups ? name : []))
    .filter((name) => name !== FACES.name || isPeopleOn(store.mirror));
  const head: BackupHead = { format: BACKUP_FORMAT, version: BACKUP_VERSION, photos: size, madeBy };
  const manifest: Manifest = { parts: parts.length, keySettings, leftOut, stackChoices, derived: kinds };
  yield { path: MANIFEST, content: JSON.stringify({ ...head, ...manifest }) };
  yield work;
  for (const { path, rows } of tables) yield { path, content: JSON.stringify(rows) };

  try {
    let done = 0;
    const read = async (part: number) => {
      const filed = parts.take(part);
      const ids = filed.photos.map(({ id }) => id);
      const derived = await Promise.all(kinds.map((kind) => store.derived.get(kind, ids)));
      return { filed, derived, thumbnails: await store.thumbnails(ids) };
    };
    for await (const { part, value } of readAhead(parts.length, read)) {
      await onProgress?.(done, size);
      const { filed, derived } = value;
      const thumbnails = await checked(store, revision, toEntries(filed), value.thumbnails);
      done += filed.photos.length;
      const records = filed.photos.map((photo, index) => ({
        ...photo,
        thumbnailBytes: thumbnails[index]?.length,
        derivedBytes: derived.map((ofKind) => ofKind[index]?.length ?? 0),
      }));
      const names = partFiles(part);
      yield { path: names.photos, content: JSON.stringify(records) };
      yield { path: names.descriptions, content: filed.descriptions };
      yield { path: names.keys, content: filed.keys };
      const content = joinBytes(thumbnails);
      store.letGo(...thumbnails);
      yield { path: names.thumbnails, content };
      for (const [kind, ofKind] of derived.entries()) {
        yield { path: names.derived(kind), content: joinBytes(ofKind.map((bytes) => bytes ?? NOTHING)) };
      }
    }
  } finally {
    parts.end();
  }
}

/**
 * The whole library as it is when the stream is first read, or else an error. It is read a part at a time,
 * as fast as the stream is.
 */
export const writeBackup = (store: Store, options: BackupOptions = {}): ReadableStream<Uint8Array> =>
  zipOf(backupFiles(store, options));
