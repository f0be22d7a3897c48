import { fileNameOf, folderOf } from '../../catalogue/photo.ts';
import {
  type KeptOut,
  whyFileIsKeptOut,
  whyFolderIsKeptOut,
  whyMarkerKeepsOut,
} from '../../media/kept-out.ts';
import { isClutter, namedAsArchive, namedAsPicture, namedAsVideo } from '../../media/names.ts';
import { refuseUnreadable } from '../../media/refusal.ts';
import { isSidecar } from '../../media/sidecars.ts';
import { upFrom } from '../locations.ts';
import { pause } from './pause.ts';
import type { Tally } from './tally.ts';
import type { FileNode, FoundFile, TreeNode } from './tree.ts';

/** Files whose size and date are asked for at once. */
const STEP = 50;
/** An archive's members that are looked at between two pauses. */
const MEMBER_STEP = 2000;
/** Snapshots may hold a disk a thousand times over, so only so many of the folders that stay out are counted. */
const MAX_COUNTED_FOLDERS = 2000;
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
export class Lister {
  /** The folders, archives and files that could not be looked at. */
  readonly unseen: string[] = [];
  /** Whether it came across any name that begins with a dot. */
  seesHidden = false;
  /** The folders that stay out for a file in them, such as `.nomedia`. */
  readonly marked = new Map<string, KeptOut>();
  #countedFolders = 0;

  constructor(private readonly tally: Tally) {}

  /** Through a folder or an archive. */
  async *through(node: TreeNode, path = node.name): AsyncGenerator<Batch> {
    const reason = whyFolderIsKeptOut(path);
    if (reason) return await this.#countKeptOut([node], reason);
    if ('file' in node) return yield* this.#archive(node, path);
    const children = inOrder((await this.#attempt(path, node.children)) ?? []);
    for (const { name } of children) this.#noteMarker(path, name);
    const marked = this.marked.get(path);
    if (marked) return await this.#countKeptOut(children, marked);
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
    for (const { path } of members) this.#noteMarker(folderOf(joined(folder, path)), fileNameOf(path));
    const reasons = new Map<string, KeptOut | undefined>();
    const reasonFor = (inner: string) => {
      if (!reasons.has(inner)) {
        const marks = Array.from(upFrom(inner), (above) => this.marked.get(above));
        reasons.set(inner, whyFolderIsKeptOut(inner) ?? marks.find(Boolean));
      }
      return reasons.get(inner);
    };
    for (let start = 0; start < members.length; start += MEMBER_STEP) {
      const files = members
        .slice(start, start + MEMBER_STEP)
        .flatMap(({ size, modified, open, head, isInPlace, ...member }) => {
          const path = joined(folder, member.path);
          const isWanted = this.#wants(path, reasonFor(folderOf(path)));
          return isWanted ? { location: { root: '', path, size, modified }, open, head, isInPlace } : [];
        });
      yield { files, isPlain: false };
      await pause();
    }
  }

  #noteMarker(folder: string, name: string): void {
    const reason = whyMarkerKeepsOut(name);
    if (reason && folder.includes('/')) this.marked.set(folder, reason);
  }

  #wants(path: string, reason = whyFileIsKeptOut(path)): boolean {
    const isNoise = isClutter(path);
    if (!reason && !isNoise) return true;
    const isMedia = namedAsPicture(path) || namedAsVideo(path) || namedAsArchive(path);
    if (reason && isMedia && !isNoise) this.tally.keepOut(reason);
    else this.tally.passOver('other');
    return false;
  }

  /** By their names alone. A system's bin often refuses to be listed, which is no fault of the import. */
  async #countKeptOut(nodes: TreeNode[], reason: KeptOut): Promise<void> {
    for (const node of inOrder(nodes)) {
      if ('file' in node) this.#wants(node.name, reason);
      else if (++this.#countedFolders > MAX_COUNTED_FOLDERS) this.tally.counts.isKeptOutPartial = true;
      else await this.#countKeptOut(await node.children().catch(() => []), reason);
    }
    await pause();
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
