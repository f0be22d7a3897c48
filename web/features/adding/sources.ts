// What the user has dropped, pasted or picked.
import { namedAsArchive, namedAsPicture, namedAsVideo } from '../../media/names.ts';
import type { RootHandle } from '../../store/backend.ts';
import { fromFile, type Source, type TreeNode } from '../../store/import/tree.ts';

export type OnBackup = (file: File) => void;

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

/**
 * Must be called during the event: the browser empties the transfer afterwards. A folder is listed by its
 * entry, which hides no name, and its handle is only kept.
 */
export function sourcesOfDrop({ items }: DataTransfer): Promise<Source[]> {
  const sources = [...items].flatMap((item) => {
    const entry = item.webkitGetAsEntry();
    const file = item.getAsFile();
    const node = entry?.isDirectory ? fromEntry(entry) : file && fromFile(file);
    if (!node) return [];
    const isRoot = entry && (entry.isDirectory || namedAsArchive(entry.name));
    const handle = isRoot ? item.getAsFileSystemHandle?.().catch(() => null) : null;
    return Promise.resolve(handle).then((it) => ({
      node,
      handle: (it ?? undefined) as RootHandle | undefined,
    }));
  });
  return Promise.all(sources);
}

/** Hands over the backups among the sources, and gives the rest. */
export async function withoutBackups(sources: Source[], onBackup: OnBackup): Promise<Source[]> {
  const { isBackup } = await import('../../store/backup/head.ts');
  const rest: Source[] = [];
  for (const source of sources) {
    const { node } = source;
    const mayBe = 'file' in node && ![namedAsPicture, namedAsVideo].some((is) => is(node.name));
    const file = mayBe ? await node.file() : undefined;
    if (file && (await isBackup(file).catch(() => false))) onBackup(file);
    else rest.push(source);
  }
  return rest;
}
