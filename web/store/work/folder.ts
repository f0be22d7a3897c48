// The work folder. Each device writes only its own files there, and merges everyone's.
import { openArchive } from '../backup/archive.ts';
import { BACKUP_VERSION } from '../backup/format.ts';
import { isSameBytes } from '../entries.ts';
import type { Store } from '../store.ts';
import type { Copy } from './copy.ts';
import { effectsOf } from './effects.ts';
import { copyIn, workFileOf } from './file.ts';
import { mergeCopies } from './merge.ts';
import { amendSaving, noteSaved, savingOf } from './saved.ts';

/** Made inside the folder that the user chose, unless that is this one. */
const SUBFOLDER = 'Huetrail work';
/** A program that syncs may add to the name of a copy, before the dot or after it. */
const WORK_FILE = /^[^.].*\.huetrail(?!.*\.crswap$)/;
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

async function read(file: File | undefined): Promise<Copy | 'unreadable' | 'newer' | 'backup'> {
  if (!file) return 'unreadable';
  try {
    const archive = await openArchive(file);
    if (!archive.head.isWorkOnly) return 'backup';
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

const stampOf = (file: File | undefined): string => `${file?.size} ${file?.lastModified}`;

/** One tab's dealings with one folder. It remembers which files it has seen, so that a look costs a listing. */
export class WorkFolder {
  readonly #seen = new Map<string, string>();
  #faults: Omit<Exchange, 'effects'> = { unreadable: [], hasNewer: false };
  /** The `version` of the history that this device's files hold. */
  #written: number | undefined;

  constructor(
    private readonly store: Store,
    readonly chosen: FileSystemDirectoryHandle,
  ) {}

  async exchange(): Promise<Exchange> {
    const folder = await placeIn(this.chosen);
    const files = await filesIn(folder);
    const device = await this.store.write((draft) => {
      if (!savingOf(draft).device) amendSaving(draft, { device: crypto.randomUUID().slice(0, 13) });
      return savingOf(draft).device as string;
    });
    const own = namesFor(device);
    const isAsSeen = (name: string) => this.#seen.get(name) === stampOf(files.get(name));
    const isIntact = own.every((name) => files.has(name) && isAsSeen(name));
    // A file that could not be read may only have been locked.
    const isRetried = await Promise.all(this.#faults.unreadable.map((name) => read(files.get(name))));
    const hasNews = ![...files.keys()].every(isAsSeen) || isRetried.some((it) => it !== 'unreadable');
    const effects = hasNews ? await this.#takeIn(files) : [];
    this.#faults.unreadable = this.#faults.unreadable.filter(
      (name) => files.has(name) && !own.includes(name),
    );
    if (!isIntact || this.#written !== (await this.store.read(savingOf)).version)
      await this.#save(folder, own, files);
    return { effects, ...this.#faults };
  }

  /** All of them, since a photo that one file brings back may have its albums in another. */
  async #takeIn(files: Map<string, File | undefined>): Promise<string[]> {
    const names = [...files.keys()].sort();
    const found: Awaited<ReturnType<typeof read>>[] = [];
    for (const name of names) found.push(await read(files.get(name)));
    const effects = await this.store.write((draft) => {
      const copies = found.filter((it) => typeof it !== 'string');
      const { renamedMine, result } = mergeCopies(draft, copies);
      return effectsOf(this.store.view, renamedMine, result);
    });
    for (const [name, file] of files) this.#seen.set(name, stampOf(file));
    this.#faults = {
      unreadable: names.filter((_, at) => found[at] === 'unreadable'),
      hasNewer: found.includes('newer'),
    };
    return effects;
  }

  async #save(folder: FileSystemDirectoryHandle, own: string[], files: Map<string, File | undefined>) {
    const [saving, content] = await this.store.read(
      async (view) => [savingOf(view), await workFileOf(view)] as const,
    );
    const bytes = new Uint8Array(await content.arrayBuffer());
    let hasWritten = false;
    for (const name of own) {
      // Another tab may have written the same. To write it again would wake every other device.
      const there = await files
        .get(name)
        ?.arrayBuffer()
        .catch(() => undefined);
      if (there && isSameBytes(new Uint8Array(there), bytes)) continue;
      this.#seen.set(name, stampOf(await write(folder, name, content)));
      hasWritten = true;
    }
    this.#written = saving.version;
    if (hasWritten || saving.last?.to !== 'folder' || saving.last.changes !== saving.changes)
      await this.store.write((draft) => noteSaved(draft, 'folder', saving.changes));
  }
}
