import { isClutter, isDeleted, namedAsArchive } from '../../media/names.ts';
import { refuseUnreadable } from '../../media/refusal.ts';
import { isSidecar } from '../../media/sidecars.ts';
import { pause } from './pause.ts';
import type { Tally } from './tally.ts';
import type { FileNode, FoundFile, TreeNode } from './tree.ts';

/** Files whose size and date are asked for at once. */
const STEP = 50;
/** An archive's members that are looked at between two pauses. */
const MEMBER_STEP = 2000;
/** What iCloud leaves in the place of a file that it has taken off the disk. */
const PLACEHOLDER = /^\.(.+)\.icloud$/;

interface Batch {
  files: FoundFile[];
  /** Whether their folder holds no sidecar and is no archive. */
  isPlain: boolean;
}

/** Cameras and exports number upwards, so the last names are likely the newest. */
export const lastNameFirst = (a: string, b: string): number => (a < b ? 1 : a > b ? -1 : 0);

export const isPlainFile = (node: TreeNode): node is FileNode => 'file' in node && !namedAsArchive(node.name);

const joined = (folder: string, name: string): string => (folder ? `${folder}/${name}` : name);
const inOrder = <Node extends TreeNode>(nodes: Node[]): Node[] =>
  nodes.toSorted((a, b) => lastNameFirst(a.name, b.name));

/** Lists possible photos and sidecars, in an order that depends on their names alone. None has a root yet. */
export class Walk {
  /** The folders, archives and files that could not be looked at. */
  readonly unseen: string[] = [];
  /** Whether it came across any name that begins with a dot. */
  seesHidden = false;

  constructor(private readonly tally: Tally) {}

  /** Through a folder or an archive. */
  async *through(node: TreeNode, path = node.name): AsyncGenerator<Batch> {
    if ('file' in node) return yield* this.#archive(node, path);
    const children = inOrder((await this.#attempt(path, node.children)) ?? []);
    this.seesHidden ||= children.some(({ name }) => name.startsWith('.'));
    yield* this.files(children.filter(isPlainFile), path);
    for (const child of children)
      if (!isPlainFile(child)) yield* this.through(child, joined(path, child.name));
  }

  async *files(nodes: FileNode[], folder = ''): AsyncGenerator<Batch> {
    const wanted = inOrder(nodes).filter(({ name }) => this.#wants(joined(folder, name)));
    const isPlain = !wanted.some(({ name }) => isSidecar(name));
    for (let start = 0; start < wanted.length; start += STEP) {
      const found = wanted.slice(start, start + STEP).map(async (node) => {
        const path = joined(folder, node.name);
        const evicted = PLACEHOLDER.exec(node.name)?.[1];
        if (evicted) this.unseen.push(joined(folder, evicted));
        const file = await this.#attempt(path, node.file);
        if (!file) return [];
        const location = { root: '', path, size: file.size, modified: file.lastModified };
        return { location, node, open: async () => file };
      });
      yield { files: (await Promise.all(found)).flat(), isPlain };
      await pause();
    }
  }

  async *#archive(node: FileNode, folder: string): AsyncGenerator<Batch> {
    if (!this.#wants(folder)) return;
    const { listArchive } = await import('./archive.ts');
    const members = (await this.#attempt(folder, async () => listArchive(await node.file()))) ?? [];
    for (let start = 0; start < members.length; start += MEMBER_STEP) {
      const files = members
        .slice(start, start + MEMBER_STEP)
        .flatMap(({ size, modified, open, head, ...member }) => {
          const path = joined(folder, member.path);
          return this.#wants(path) ? { location: { root: '', path, size, modified }, open, head } : [];
        });
      yield { files, isPlain: false };
      await pause();
    }
  }

  #wants(path: string): boolean {
    // What a sidecar's own folder is tells whether it counts.
    if (!isClutter(isSidecar(path) ? path.replace(/[^.]*$/, '') : path)) return true;
    this.tally.passOver(isDeleted(path) ? 'deleted' : 'other');
    return false;
  }

  async #attempt<Value>(path: string, read: () => Promise<Value>): Promise<Value | undefined> {
    try {
      return await read().catch(refuseUnreadable);
    } catch (refusal) {
      this.unseen.push(path);
      this.tally.counts.incomplete++;
      this.tally.skip(path, (refusal as Error).message);
      return undefined;
    }
  }
}
