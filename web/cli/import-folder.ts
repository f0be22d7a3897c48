// The app's own import, of a folder on disk into a new library in memory.
import type { Catalogue } from '../catalogue/catalogue.ts';
import type { Location, Photo } from '../catalogue/photo.ts';
import { followCalls } from '../store/follow/calls.ts';
import { type Run, runImport } from '../store/import/run.ts';
import { type Report, Tally } from '../store/import/tally.ts';
import { openInMemory } from '../store/open.ts';
import type { Store } from '../store/store.ts';
import { type FolderTree, folderTree } from './folder-tree.ts';
import { spill } from './spill.ts';

export interface ImportedFolder extends Omit<FolderTree, 'node'> {
  folder: string;
  store: Store;
  catalogue: Catalogue;
  counts: Report;
  /** Every folder, archive and file could be opened. Only then is a photo that is not here really gone. */
  isComplete: boolean;
  original(photo: Photo): Promise<Blob | undefined>;
}

interface FolderImport extends Pick<Run, 'reader' | 'concurrency' | 'signal'> {
  /** An empty one. */
  catalogue: Catalogue;
  /** The real path of what the command writes, which is never read. */
  output?: string;
  onProgress?(done: number, total: number): void;
}

/** From the folder on, without its own name. */
export const pathIn = ({ path }: Pick<Location, 'path'>): string => path.slice(path.indexOf('/') + 1);

export const firstPathOf = ({ locations: [first] }: Photo): string => (first ? pathIn(first) : '');

export async function importFolder(
  folder: string,
  { catalogue, output, onProgress, ...run }: FolderImport,
): Promise<ImportedFolder> {
  const store = await openInMemory(catalogue, spill());
  const tally = new Tally(({ done, total, listed }) => listed === undefined && onProgress?.(done, total));
  const { node, ...tree } = await folderTree(folder, output, run.signal);
  const { files } = await runImport([{ node }], {
    ...run,
    target: followCalls(store),
    tally,
  });
  const byPath = new Map(files.map(({ location, open }) => [location.path, open]));
  return {
    ...tree,
    folder,
    store,
    catalogue,
    counts: tally.counts,
    isComplete: tally.counts.incomplete === 0,
    original: async ({ locations }) => byPath.get(locations[0]?.path ?? '')?.(),
  };
}
