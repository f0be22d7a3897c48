import {
  disappointment,
  isClutter,
  isDeleted,
  namedAsArchive,
  namedAsPicture,
  namedAsVideo,
} from '../../media/names.ts';
import { MAX_FILE_BYTES, refuseUnreadable } from '../../media/refusal.ts';
import { Sidecars } from '../../media/sidecars.ts';
import { pause } from './pause.ts';
import type { FileNode, Source, TreeNode } from './source.ts';
import type { Tally } from './tally.ts';
import type { FoundFile, ImportTarget } from './target.ts';

/** Files whose size and date are asked for at once. */
const STEP = 50;
/** An archive's members that are looked at between two pauses. */
const MEMBER_STEP = 2000;

/** Cameras and exports number upwards, so the last names are likely the newest. */
export const lastNameFirst = (a: string, b: string): number => (a < b ? 1 : a > b ? -1 : 0);

const joined = (folder: string, name: string): string => (folder ? `${folder}/${name}` : name);
const isPlainFile = (node: TreeNode): node is FileNode => 'file' in node && !namedAsArchive(node.name);
const inOrder = (nodes: TreeNode[]): TreeNode[] => nodes.toSorted((a, b) => lastNameFirst(a.name, b.name));

/** Lists what may be photos under some sources, in an order that depends on their names alone. */
export class Walk {
  readonly sidecars = new Sidecars();
  /** Whether every folder, archive and file could be looked at. */
  complete = true;

  constructor(
    private readonly target: Pick<ImportTarget, 'rootId'>,
    private readonly tally: Tally,
  ) {}

  async *through(sources: Source[]): AsyncGenerator<FoundFile[]> {
    yield* this.#files(inOrder(sources.map(({ node }) => node)).filter(isPlainFile), '', '');
    const roots = sources.filter(({ node }) => !isPlainFile(node));
    for (const { node, handle, root } of roots.sort((a, b) => lastNameFirst(a.node.name, b.node.name)))
      yield* this.#container(
        node,
        root ?? (await this.target.rootId({ name: node.name, handle })),
        node.name,
      );
  }

  async *#container(node: TreeNode, root: string, path: string): AsyncGenerator<FoundFile[]> {
    if ('file' in node) return yield* this.#archive(node, root, path);
    const children = inOrder((await this.#attempt(path, node.children)) ?? []);
    yield* this.#files(children.filter(isPlainFile), root, path);
    for (const child of children)
      if (!isPlainFile(child)) yield* this.#container(child, root, joined(path, child.name));
  }

  async *#files(nodes: FileNode[], root: string, folder: string): AsyncGenerator<FoundFile[]> {
    const wanted = nodes.filter(({ name, file }) => this.#wants(joined(folder, name), file));
    for (let start = 0; start < wanted.length; start += STEP) {
      const found = wanted.slice(start, start + STEP).map(async (node) => {
        const path = joined(folder, node.name);
        const file = await this.#attempt(path, node.file);
        if (!file) return [];
        return {
          location: { root, path, size: file.size, modified: file.lastModified },
          open: async () => file,
        };
      });
      yield (await Promise.all(found)).flat();
      await pause();
    }
  }

  async *#archive(node: FileNode, root: string, folder: string): AsyncGenerator<FoundFile[]> {
    if (!this.#wants(folder, node.file)) return;
    const { listArchive } = await import('./archive.ts');
    const members = (await this.#attempt(folder, async () => listArchive(await node.file()))) ?? [];
    for (let start = 0; start < members.length; start += MEMBER_STEP) {
      yield members.slice(start, start + MEMBER_STEP).flatMap(({ path: inner, size, modified, open }) => {
        const path = joined(folder, inner);
        if (!this.#wants(path, open) || !this.#isWorthUnpacking(path, size)) return [];
        return { location: { root, path, size, modified }, open };
      });
      await pause();
    }
  }

  /** Unpacking a film or a mailbox only to look at its first bytes would take longer than all the photos. */
  #isWorthUnpacking(path: string, size: number): boolean {
    if (namedAsPicture(path)) return true;
    const cause = disappointment(path, size);
    if (cause) this.tally.skip(path, cause);
    else if (namedAsVideo(path)) this.tally.passOver('video');
    else if (size > MAX_FILE_BYTES) this.tally.passOver('other');
    else return true;
    return false;
  }

  #wants(path: string, open: () => Promise<Blob>): boolean {
    if (!isClutter(path)) return true;
    this.sidecars.note(path, open);
    this.tally.passOver(isDeleted(path) ? 'deleted' : 'other');
    return false;
  }

  async #attempt<Value>(path: string, read: () => Promise<Value>): Promise<Value | undefined> {
    try {
      return await read().catch(refuseUnreadable);
    } catch (refusal) {
      this.complete = false;
      this.tally.skip(path, (refusal as Error).message);
      return undefined;
    }
  }
}
