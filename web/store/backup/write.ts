import { joinBytes } from '../../base/bytes.ts';
import { collectionUrger, release } from '../../base/memory.ts';
import { type ZipEntry, zipOf } from '../../base/zip.ts';
import type { StackChoices } from '../../catalogue/likeness.ts';
import type { Bytes } from '../backend.ts';
import { type Entry, isSameBytes, toEntries } from '../entries.ts';
import { OTHERS } from '../follow/tables.ts';
import { othersOfLivePhotos } from '../follow/traces.ts';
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

interface BackupOptions {
  madeBy?: string;
  onProgress?: OnProgress;
}

/** Of a removed photo, a backup holds only the hashes that keep a rescan from bringing it back. */
function tombstones({ mirror }: Store, view: View): [string, Removal][] {
  const removals = new Map(view.table(REMOVALS).entries());
  for (const [id, { photo }] of mirror.removed) {
    removals.set(id, { cause: 'user', at: Date.now(), ...removals.get(id), hashes: hashesOf(photo) });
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

/** All but pictures and derived data, as of one moment. Facts and rows are shared, since none is changed in place. */
const snapshotOf = (store: Store) =>
  store.read((view) => ({
    size: view.size,
    work: workMember(view),
    settings: { ...view.settings, stackChoices: liveStackChoices(view) },
    parts: Array.from(store.mirror.chunks, (ids = []) => store.mirror.catalogue.filed(ids)).filter(
      ({ photos }) => photos.length > 0,
    ),
    tables: carriedTables.map((table) => ({
      path: tableFile(table),
      rows: carriedRows(store, view, table),
    })),
  }));

/** A removed photo keeps its thumbnail, so only erasing it or giving it another picture spoils a snapshot. */
async function thumbnailsOf(store: Store, entries: Entry[]): Promise<Bytes[]> {
  const thumbnails = await store.thumbnails(entries.map(({ photo }) => photo.id));
  const isUnchanged = await store.read((view) =>
    entries.every(({ photo, description }) =>
      isSameBytes(description, view.description(photo.id) ?? NOTHING),
    ),
  );
  const whole = thumbnails.filter((thumbnail) => thumbnail !== undefined);
  if (isUnchanged && whole.length === entries.length) return whole;
  throw new Error(
    'The backup was stopped, because photos were erased or redrawn meanwhile. Please start it again.',
  );
}

async function* backupFiles(store: Store, { madeBy, onProgress }: BackupOptions): AsyncIterable<ZipEntry> {
  const { size, work, settings, parts, tables } = await snapshotOf(store);
  const { keySettings, leftOut, stackChoices } = settings;
  const kinds = store.derived.kinds.filter(({ inBackups }) => inBackups).map(({ name }) => name);
  const head: BackupHead = { format: BACKUP_FORMAT, version: BACKUP_VERSION, photos: size, madeBy };
  const manifest: Manifest = { parts: parts.length, keySettings, leftOut, stackChoices, derived: kinds };
  yield { path: MANIFEST, content: JSON.stringify({ ...head, ...manifest }) };
  yield work;
  for (const { path, rows } of tables) yield { path, content: JSON.stringify(rows) };

  const urgeCollection = collectionUrger();
  let done = 0;
  for (const [part, filed] of parts.entries()) {
    await onProgress?.(done, size);
    done += filed.photos.length;
    const ids = filed.photos.map(({ id }) => id);
    const derived = await Promise.all(kinds.map((kind) => store.derived.get(kind, ids)));
    const thumbnails = await thumbnailsOf(store, toEntries(filed));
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
    thumbnails.forEach(release);
    urgeCollection();
    yield { path: names.thumbnails, content };
    for (const [kind, ofKind] of derived.entries()) {
      yield { path: names.derived(kind), content: joinBytes(ofKind.map((bytes) => bytes ?? NOTHING)) };
    }
  }
}

/**
 * The whole library as it is when the stream is first read, or else an error. It is read a chunk at a time,
 * as fast as the stream is.
 */
export const writeBackup = (store: Store, options: BackupOptions = {}): ReadableStream<Uint8Array> =>
  zipOf(backupFiles(store, options));
