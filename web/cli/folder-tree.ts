// A folder on disk as the tree that the app's importer walks.
import { existsSync } from 'node:fs';
import { readdir, realpath, stat } from 'node:fs/promises';
import { basename, join, sep } from 'node:path';
import { Refusal } from '../media/refusal.ts';
import type { FolderNode, TreeNode } from '../store/import/tree.ts';
import { cacheHome } from './cache.ts';
import { DiskFile } from './disk-file.ts';
import { causeOf, liesIn, realPathOf } from './paths.ts';
import { RECORD, WAITING } from './site-folder.ts';

const inside = (folder: Buffer, name: Buffer | string): Buffer =>
  Buffer.concat([folder, Buffer.from(sep), Buffer.from(name)]);

function refuse(error: Error): never {
  throw new Refusal(`It could not be read: ${causeOf(error)}.`, { cause: error });
}

/**
 * Follows links, but not round in a circle. It passes over what the command writes: `output`, its cache and
 * any site of its own.
 */
export function folderTree(folder: string, output?: string): FolderNode {
  const written = [realPathOf(join(cacheHome(), 'command')), ...(output ? [output] : [])];

  async function nodeAt(path: Buffer, name: string, above: string[]): Promise<TreeNode[]> {
    try {
      const [stats, real] = await Promise.all([stat(path), realpath(path)]);
      if (written.some((each) => liesIn(real, each))) return [];
      if (stats.isFile()) return [{ name, file: async () => DiskFile.at(path, name, stats) }];
      const isSite = [RECORD, WAITING].some((mark) => existsSync(inside(path, mark)));
      if (!stats.isDirectory() || isSite || above.some((each) => liesIn(each, real))) return [];
      return [folderAt(path, name, [...above, real])];
    } catch (error) {
      // A broken link may stand for a whole disk that is not mounted.
      return [{ name, children: async () => refuse(error as Error) }];
    }
  }

  const folderAt = (path: Buffer, name: string, above: string[]): FolderNode => ({
    name,
    async children() {
      const names = await readdir(path, 'buffer').catch(refuse);
      return (
        await Promise.all(names.map((each) => nodeAt(inside(path, each), each.toString(), above)))
      ).flat();
    },
  });

  return folderAt(Buffer.from(folder), basename(folder) || 'Photos', [realPathOf(folder)]);
}
