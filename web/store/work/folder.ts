// The work folder. Each device writes only its own files there, and merges everyone's.

import { isSameBytes } from '../../catalogue/entries.ts';
import { openArchive } from '../backup/archive.ts';
import { BACKUP_VERSION } from '../backup/format.ts';
import { REMOVALS } from '../schema.ts';
import type { Store } from '../store.ts';
import type { View } from '../view.ts';
import type { Copy } from './copy.ts';
import { effectsOf } from './effects.ts';
import { isErased } from './erasing.ts';
import { copyIn, workFileOf } from './file.ts';
import { KINDS } from './kinds.ts';
import { mergeCopies } from './merge.ts';
import { amendSaving, noteSaved, savingOf } from './saved.ts';

/** Made inside the folder that the user chose, unless that is this one. */
const SUBFOLDER = 'Huetrail work';
/** A program that syncs may add to the name of a copy, before the dot or after it. */
const WORK_FILE = /^[^.].*\.huetrail(?!.*\.crswap$)/;
const MAX_COMPARED_BYTES = 64 << 20;
/** Two of the same, written in turn, so that one is whole whenever a copy or a drive is cut off. */
const namesFor = (device: string): string[] => [`Work ${device}.huetrail`, `Work ${device} spare.huetrail`];

export interface Exchange {
  /** What the other devices' work has changed here. */
  effects: string[];
  /** The names of the files that are damaged, or not yet whole. */
  unreadable: string[];
  /** Some file is from a later release. */
  hasNewer: boolean;
}

async function placeIn(chosen: FileSystemDirectoryHandle): Promise<FileSystemDirectoryHandle> {
  return chosen.name.startsWith(SUBFOLDER) ? chosen : chosen.getDirectoryHandle(SUBFOLDER, { create: true });
}

/** A file that goes or is locked meanwhile is met again next time. */
async function filesIn(folder: FileSystemDirectoryHandle): Promise<Map<string, File | undefined>> {
  const files = new Map<string, File | undefined>();
  for await (const entry of folder.values())
    if (entry.kind === 'file' && WORK_FILE.test(entry.name))
      files.set(entry.name, await entry.getFile().catch(() => undefined));
  return files;
}

type Reading = Copy | 'unreadable' | 'newer' | 'nothing';

/** A whole backup that lies there is not merged unasked. */
async function read(file: File | undefined): Promise<Reading> {
  if (!file) return 'unreadable';
  try {
    const archive = await openArchive(file);
    if (!archive.head.isWorkOnly) return 'nothing';
    return archive.head.version > BACKUP_VERSION ? 'newer' : await copyIn(archive);
  } catch {
    return 'unreadable';
  }
}

async function write(folder: FileSystemDirectoryHandle, name: string, content: Blob): Promise<File> {
  const handle = await folder.getFileHandle(name, { create: true });
  // The browser writes beside the file, and swaps the two on closing.
  await content.stream().pipeTo(await handle.createWritable());
  return handle.getFile();
}

/** A release that knows more kinds reads every file again. */
const stampOf = (file: File | undefined): string => `${KINDS.length} ${file?.size} ${file?.lastModified}`;

type Files = Map<string, File | undefined>;

/** Most files have a spare, which need not be merged as well. */
async function readAll(files: Files): Promise<Map<string, Reading>> {
  const readings = new Map<string, Reading>();
  const met: Uint8Array[] = [];
  for (const [name, file] of [...files].sort(([a], [b]) => (a < b ? -1 : 1))) {
    const content =
      file && file.size <= MAX_COMPARED_BYTES ? await file.arrayBuffer().catch(() => {}) : undefined;
    const bytes = content && new Uint8Array(content);
    const reading = bytes && met.some((other) => isSameBytes(other, bytes)) ? 'nothing' : await read(file);
    if (bytes && typeof reading !== 'string') met.push(bytes);
    readings.set(name, reading);
  }
  return readings;
}

async function takeIn(store: Store, files: Files, all: Files): Promise<Exchange> {
  const readings = await readAll(files);
  const copies = [...readings.values()].filter((it) => typeof it !== 'string');
  const unreadable = [...files.keys()].filter((name) => readings.get(name) === 'unreadable');
  const newer = [...files.keys()].filter((name) => readings.get(name) === 'newer');
  const faults = { unreadable, hasNewer: newer.length > 0 };
  if (unreadable.length + newer.length === files.size) return { effects: [], ...faults };
  const effects = await store.write((draft) => {
    const merge = copies.length > 0 ? mergeCopies(draft, copies) : undefined;
    // A photo that one file brings back from its erasure may have its albums in another.
    const isBack = (id: string) => isErased(store.view, id) && !isErased(draft, id);
    const seen =
      files.size < all.size && draft.table(REMOVALS).changed.some(isBack) ? [] : savingOf(draft).seen;
    const read = [...files].filter(([name]) => !unreadable.includes(name) && !newer.includes(name));
    const stamps = new Map([...(seen ?? []), ...read.map(([name, file]) => [name, stampOf(file)] as const)]);
    amendSaving(draft, { seen: [...stamps].filter(([name]) => all.has(name)) });
    return merge ? effectsOf(store.view, merge.renamedMine, merge.result) : [];
  });
  return { effects, ...faults };
}

async function save(store: Store, folder: FileSystemDirectoryHandle, device: string): Promise<void> {
  const [{ version, changes }, content] = await store.read(
    async (view) => [savingOf(view), await workFileOf(view)] as const,
  );
  // The library may have been cleared meanwhile, and its files are then all that is left of it.
  const isSameLibrary = (view: View) => savingOf(view).device === device;
  if (!(await store.read(isSameLibrary))) return;
  const stamps: [string, string][] = [];
  for (const name of namesFor(device)) stamps.push([name, stampOf(await write(folder, name, content))]);
  await store.write((draft) => {
    if (!isSameLibrary(draft)) return;
    amendSaving(draft, {
      written: version,
      seen: [...new Map([...(savingOf(draft).seen ?? []), ...stamps])],
    });
    noteSaved(draft, 'folder', changes);
  });
}

/** Merges the files that have changed, and then writes this library's. With nothing new, it costs a listing. */
export async function exchange(store: Store, chosen: FileSystemDirectoryHandle): Promise<Exchange> {
  const folder = await placeIn(chosen);
  const files = await filesIn(folder);
  const { device = '', seen } = await store.read(savingOf);
  const stamps = new Map(seen);
  const changed = new Map([...files].filter(([name, file]) => stamps.get(name) !== stampOf(file)));
  const { unreadable, ...result } = await takeIn(store, changed, files);
  const own = namesFor(device);
  const { version, written } = await store.read(savingOf);
  if (device && (version !== written || own.some((name) => !files.has(name) || changed.has(name))))
    await save(store, folder, device);
  return { ...result, unreadable: unreadable.filter((name) => !own.includes(name)) };
}
