// Moves files into "Set aside by Huetrail" at the top of their folder, and back. Nothing here erases or
// replaces a file.
import { fileNameOf, folderOf } from '../catalogue/photo.ts';
import { SET_ASIDE_FOLDER } from '../media/kept-out.ts';
import type { RootHandle } from '../store/backend.ts';
import { namesFor } from '../store/spares.ts';

type Folder = FileSystemDirectoryHandle;
type Movable = FileSystemFileHandle & { move(to: Folder, name: string): Promise<void> };

const TOP = `/${SET_ASIDE_FOLDER}`;

export const canMoveIn = (handle?: RootHandle): handle is Folder =>
  handle?.kind === 'directory' && 'move' in FileSystemFileHandle.prototype;

/** `move` replaces what it finds. Any doubt counts as taken. */
const isFree = (folder: Folder, name: string): Promise<boolean> =>
  folder.getFileHandle(name).then(
    () => false,
    (error) => {
      if (error.name === 'NotFoundError' || error.name === 'TypeMismatchError')
        return error.name === 'NotFoundError';
      throw error;
    },
  );

/** Paths run from the added folder's slash on: "/Day 1/a.jpg". */
export class HoldingFolder {
  private constructor(private readonly top: Folder) {}

  /** Undefined unless the user lets Huetrail change the folder. Asking needs a click. */
  static async of(handle?: RootHandle): Promise<HoldingFolder | undefined> {
    if (!canMoveIn(handle)) return undefined;
    const permission = await handle.requestPermission({ mode: 'readwrite' }).catch(() => 'denied');
    return permission === 'granted' ? new HoldingFolder(handle) : undefined;
  }

  async namesIn(folder: string): Promise<string[]> {
    return Array.fromAsync((await this.#folderAt(folder)).keys());
  }

  async open(path: string): Promise<File> {
    return (await this.#fileAt(path)).getFile();
  }

  /** It keeps its path in the holding folder, with a number if that is taken. Resolves to where it is now. */
  async take(path: string): Promise<string> {
    const file = await this.#fileAt(path);
    const to = await this.#folderAt(TOP + folderOf(path), true);
    const names = namesFor(fileNameOf(path));
    let name = names.next().value;
    while (!(await isFree(to, name))) name = names.next().value;
    await file.move(to, name);
    return `${TOP}${folderOf(path)}/${name}`;
  }

  /** False where the file is gone from the holding folder, or another has taken its place. */
  async putBack(aside: string, path: string): Promise<boolean> {
    try {
      const file = await this.#fileAt(aside);
      const to = await this.#folderAt(folderOf(path), true);
      if (!(await isFree(to, fileNameOf(path)))) return false;
      await file.move(to, fileNameOf(path));
      return true;
    } catch {
      return false;
    }
  }

  /** Every file in it, with the path that it had. */
  async contents(folder = ''): Promise<{ aside: string; path: string }[]> {
    const handle = await this.#folderAt(TOP + folder).catch(() => undefined);
    const found = [];
    for await (const { kind, name } of handle?.values() ?? []) {
      const path = `${folder}/${name}`;
      if (kind === 'directory') for (const inner of await this.contents(path)) found.push(inner);
      // A file manager leaves notes of its own in a folder that it has shown.
      else if (!/^(\.DS_Store|Thumbs\.db|desktop\.ini)$/i.test(name)) found.push({ aside: TOP + path, path });
    }
    return found;
  }

  /** The disk refuses to drop a folder that holds anything. */
  async dropEmptyFolders(parent = this.top, name = SET_ASIDE_FOLDER): Promise<void> {
    const folder = await parent.getDirectoryHandle(name).catch(() => undefined);
    if (!folder) return;
    for (const inner of await Array.fromAsync(folder.values()))
      if (inner.kind === 'directory') await this.dropEmptyFolders(folder, inner.name);
    await parent.removeEntry(name).catch(() => {});
  }

  async #folderAt(path: string, create = false): Promise<Folder> {
    let folder = this.top;
    for (const name of path.split('/').slice(1)) folder = await folder.getDirectoryHandle(name, { create });
    return folder;
  }

  async #fileAt(path: string): Promise<Movable> {
    return (await (await this.#folderAt(folderOf(path))).getFileHandle(fileNameOf(path))) as Movable;
  }
}
