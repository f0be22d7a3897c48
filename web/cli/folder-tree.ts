// A folder on disk as the tree that the app's importer walks.
import { existsSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import pLimit from 'p-limit';
import { whyFileIsKeptOut } from '../media/kept-out.ts';
import { Refusal } from '../media/refusal.ts';
import { RECORD } from '../site/record.ts';
import type { FileNode, FolderNode, TreeNode } from '../store/import/tree.ts';
import { cacheHome } from './cache.ts';
import { DiskFile } from './disk-file.ts';
import { below, entriesOf, Links, targetOf } from './links.ts';
import { onDisk } from './names.ts';
import { causeOf, liesIn, realPathOf } from './paths.ts';
import { WAITING } from './turn.ts';

const LOOKS_AT_ONCE = 64;

export interface FolderTree {
  node: FolderNode;
  links: Links;
  /** Files whose paths tell nothing, but that really lie in a bin or the like. It fills as the tree is walked. */
  keptOutBehindLinks: Set<string>;
}

function refuse(error: Error): never {
  throw new Refusal(`It could not be read: ${causeOf(error)}.`, { cause: error });
}

const fileNode = (file: DiskFile): FileNode => ({ name: file.name, file: async () => file });

/**
 * Follows links, and has each real folder once. It passes over what the command writes: `output`, its cache and
 * any site of its own.
 */
export async function folderTree(folder: string, output?: string, signal?: AbortSignal): Promise<FolderTree> {
  const root = realPathOf(folder);
  const written = [realPathOf(join(cacheHome(), 'command')), ...(output ? [output] : [])];
  const isWritten = (real: string) => written.some((each) => liesIn(real, each));
  const isPassedOver = (real: string) =>
    isWritten(real) || basename(real) === WAITING || existsSync(onDisk(join(real, RECORD)));
  const links = new Links(root, isPassedOver);
  await links.find(signal);
  const isKeptOut = (real: string) => links.whyKeptOut(dirname(real)) || whyFileIsKeptOut(real) === 'bin';
  const keptOutBehindLinks = new Set<string>();

  async function nodeAt(path: string, name: string, at: string, isLink: boolean): Promise<TreeNode[]> {
    try {
      const [stats, real] = await Promise.all([stat(onDisk(at)), isLink ? targetOf(at) : at]);
      if (stats.isDirectory())
        return links.isRead(path, isLink) && !isPassedOver(real) ? [folderAt(path, name, real)] : [];
      if (!stats.isFile() || isWritten(real)) return [];
      if (real === join(root, path) || !isKeptOut(real)) return [fileNode(DiskFile.at(real, name, stats))];
      keptOutBehindLinks.add(path);
      return [];
    } catch (error) {
      // A broken link may stand for a whole disk that is not mounted.
      return [{ name, children: async () => refuse(error as Error) }];
    }
  }

  const folderAt = (path: string, name: string, real: string): FolderNode => ({
    name,
    async children() {
      const nodes = await pLimit(LOOKS_AT_ONCE).map(await entriesOf(real).catch(refuse), (entry) =>
        nodeAt(below(path, entry.name), entry.name, join(real, entry.name), entry.isLink),
      );
      return nodes.flat();
    },
  });

  return { node: folderAt('', basename(folder) || 'Photos', root), links, keptOutBehindLinks };
}
