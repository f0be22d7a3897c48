// What the File System Access API's handles tell. A handle stands for a path, not for what lies there.
import type { RootHandle } from '../backend.ts';
import type { Relation } from '../follow/listing.ts';
import type { Source, TreeNode } from './tree.ts';

const nameOfError = (error: unknown): string => (error instanceof Error ? error.name : '');

function fromHandle(handle: RootHandle): TreeNode {
  const { name } = handle;
  if (handle.kind === 'file') return { name, file: () => handle.getFile() };
  const children = async () => {
    const nodes: TreeNode[] = [];
    for await (const child of handle.values()) nodes.push(fromHandle(child));
    return nodes;
  };
  return { name, children };
}

export const sourceOfHandle = (handle: RootHandle, wanted?: string): Source => ({
  node: fromHandle(handle),
  handle,
  listedBy: 'handle',
  wanted,
});

/** `unknown` is mostly for want of the user's leave. */
type State = 'there' | 'vanished' | 'unknown';

/** An unplugged drive may leave an empty folder behind. */
export async function stateOf(handle: RootHandle): Promise<State> {
  try {
    if (handle.kind === 'file') return (await handle.getFile()) && 'there';
    return (await handle.keys().next()).done ? 'vanished' : 'there';
  } catch (error) {
    return nameOfError(error) === 'NotFoundError' ? 'vanished' : 'unknown';
  }
}

async function pathTo(inner: RootHandle, outer: RootHandle): Promise<string | undefined> {
  if (outer.name === inner.name && (await outer.isSameEntry(inner))) return '';
  const names = outer.kind === 'directory' ? await outer.resolve(inner) : null;
  return names?.map((name) => `/${name}`).join('');
}

/** How a root with the handle `known` stands to a folder that is being added. */
export async function relationOf(
  known: RootHandle,
  state: State,
  added?: RootHandle,
): Promise<Relation | undefined> {
  if (added) {
    const [within, holds] = await Promise.all(
      [pathTo(added, known), pathTo(known, added)].map((path) => path.catch(() => undefined)),
    );
    if (within !== undefined) return { kind: 'within', path: within };
    if (holds !== undefined) return { kind: 'holds', path: holds };
  }
  if (state === 'vanished') return { kind: 'vanished' };
  if (added) return { kind: 'apart' };
  return state === 'there' ? { kind: 'alive' } : undefined;
}

/** `disallowed` where Chromium will not say, for a name such as "Con", "Who?" or one that ends in a dot. */
export type Presence = 'there' | 'gone' | 'disallowed' | 'unknown';

/** Asks for files by name, given their paths from the folder's slash on. */
export function prober(top: FileSystemDirectoryHandle): (path: string) => Promise<Presence> {
  const folders = new Map([['', Promise.resolve(top)]]);
  const inParent = async <Handle>(
    path: string,
    get: (parent: FileSystemDirectoryHandle, name: string) => Promise<Handle>,
  ) => {
    const slash = path.lastIndexOf('/');
    return get(await folderAt(path.slice(0, slash)), path.slice(slash + 1));
  };
  const folderAt = (path: string): Promise<FileSystemDirectoryHandle> => {
    const folder = folders.get(path) ?? inParent(path, (parent, name) => parent.getDirectoryHandle(name));
    folders.set(path, folder);
    return folder;
  };
  // A file in the place of a folder is an archive, whose own directory has been read.
  const meanings: Record<string, Presence> = {
    NotFoundError: 'gone',
    TypeMismatchError: 'gone',
    TypeError: 'disallowed',
  };
  return (path) =>
    inParent(path, (parent, name) => parent.getFileHandle(name)).then(
      () => 'there',
      (error) => meanings[nameOfError(error)] ?? 'unknown',
    );
}
