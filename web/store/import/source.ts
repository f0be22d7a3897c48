import { fileNameOf, folderOf } from '../../catalogue/photo.ts';
import { namedAsArchive } from '../../media/names.ts';
import type { Root } from './target.ts';

export interface FileNode {
  name: string;
  file(): Promise<File>;
}

export interface FolderNode {
  name: string;
  children(): Promise<TreeNode[]>;
}

/** Files and folders in one shape, whichever of the browser's three interfaces they came through. */
export type TreeNode = FileNode | FolderNode;

/** One thing that the user dropped or picked. */
export interface Source {
  node: TreeNode;
  handle?: Root['handle'];
  /** The library's id, where the root is known already. */
  root?: string;
}

const fromFile = (file: File): FileNode => ({ name: file.name, file: async () => file });

function fromEntry(entry: FileSystemEntry): TreeNode {
  const { name } = entry;
  if (entry.isFile)
    return { name, file: () => new Promise((...settle) => (entry as FileSystemFileEntry).file(...settle)) };
  const children = async () => {
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const nodes: TreeNode[] = [];
    // Chromium gives a hundred entries a call.
    for (;;) {
      const entries = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
      if (entries.length === 0) return nodes;
      for (const child of entries) nodes.push(fromEntry(child));
    }
  };
  return { name, children };
}

export function fromHandle(handle: FileSystemDirectoryHandle | FileSystemFileHandle): TreeNode {
  const { name } = handle;
  if (handle.kind === 'file') return { name, file: () => handle.getFile() };
  return { name, children: () => Array.fromAsync(handle.values(), fromHandle) };
}

/** Rebuilds the folders that a picker flattened. */
export function sourcesOfFiles(files: Iterable<File>): Source[] {
  const top: TreeNode[] = [];
  const folders = new Map([['', top]]);
  const contentOf = (path: string): TreeNode[] => {
    const known = folders.get(path);
    if (known) return known;
    const content: TreeNode[] = [];
    folders.set(path, content);
    contentOf(folderOf(path)).push({ name: fileNameOf(path), children: async () => content });
    return content;
  };
  for (const file of files) contentOf(folderOf(file.webkitRelativePath ?? '')).push(fromFile(file));
  return top.map((node) => ({ node }));
}

/** Must be called during the event: the browser empties the transfer afterwards. */
export function sourcesOfDrop({ items }: DataTransfer): Promise<Source[]> {
  const sources = [...items].flatMap((item) => {
    const entry = item.webkitGetAsEntry();
    const file = item.getAsFile();
    const node = entry?.isDirectory ? fromEntry(entry) : file && fromFile(file);
    if (!node) return [];
    const isRoot = entry && (entry.isDirectory || namedAsArchive(entry.name));
    const handle = isRoot ? item.getAsFileSystemHandle?.().catch(() => null) : null;
    return Promise.resolve(handle).then((handle) => ({
      node,
      handle: (handle ?? undefined) as Root['handle'],
    }));
  });
  return Promise.all(sources);
}
