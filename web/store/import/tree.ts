// Files and folders in one shape, whichever interface they came through.
import { fileNameOf, folderOf, type Location } from '../../catalogue/photo.ts';
import type { RootHandle } from '../backend.ts';

export interface FileNode {
  name: string;
  file(): Promise<File>;
}

export interface FolderNode {
  name: string;
  children(): Promise<TreeNode[]>;
}

export type TreeNode = FileNode | FolderNode;

/** One thing that the user dropped or picked. */
export interface Source {
  node: TreeNode;
  handle?: RootHandle;
  /** Chromium leaves out of a handle's listing the names that it disallows, and Safari's picker hidden files. */
  listedBy?: 'handle' | 'picker';
  /** The name of the root that the user says this is. If it is not, it is not added. */
  wanted?: string;
  /** Also the files whose size and time are known are read. */
  rereads?: boolean;
}

/** A file that was come across, and the way to read it again during this visit. */
export interface FoundFile {
  location: Location;
  open(signal?: AbortSignal): Promise<Blob>;
  /** Absent for a member of an archive. */
  node?: FileNode;
  /** A member that is read where it lies in its archive. */
  isInPlace?: boolean;
  /** The first bytes of a member that is not worth unpacking unless it is a picture. */
  head?(): Promise<Uint8Array<ArrayBuffer>>;
}

/** Whether the disk still gives the file as it was listed. */
export const opens = ({ open }: Pick<FoundFile, 'open'>): Promise<boolean> =>
  open()
    .then((file) => file.slice(0, 1).arrayBuffer())
    .then(Boolean, () => false);

export const fromFile = (file: File): FileNode => ({ name: file.name, file: async () => file });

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
  return top.map((node) => ({ node, listedBy: 'picker' }));
}
