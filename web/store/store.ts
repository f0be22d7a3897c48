import pLimit from 'p-limit';
import type { Catalogue } from '../catalogue/catalogue.ts';
import type { DerivedKind } from '../catalogue/derived.ts';
import { derivedKinds } from '../catalogue/derived-kinds.ts';
import type { PhotoId } from '../catalogue/photo.ts';
import {
  type Backend,
  type Bytes,
  type Connection,
  type Head,
  type Operation,
  type Reader,
  type RootHandle,
  readHead,
} from './backend.ts';
import { type Changes, spreadChanges } from './changes.ts';
import { Derived } from './derived.ts';
import { Draft, PHOTOS_PER_CHUNK } from './draft.ts';
import { explain } from './failures.ts';
import { sweepRoots } from './follow/roots.ts';
import { forgetErasedSidecars, pruneFolderRemovals } from './follow/traces.ts';
import { type Intake, Mirror, parseChunk } from './mirror.ts';
import { settleSites } from './settle-sites.ts';
import { readInRuns, readUnseen, rearranges, type Unseen } from './unseen.ts';
import { View } from './view.ts';
import { recordWork } from './work/record.ts';

const MAX_PHOTOS = 250_000;
const SPARE_CHUNKS = 16;
/** A library of up to this many photos is read anew, derived data and all, before anyone notices. */
export const QUICKLY_READ = 4000;
/** A larger one serves its first page before it reads its derived data. */
const FIRST_PAGE_MS = 400;
const NOTHING: Unseen = { head: { revision: 0, isTidy: true }, isAnew: true, log: [], chunks: [] };
const emptyReader: Reader = { get: async () => undefined, values: async () => [], keys: async () => [] };

export interface StoreOptions {
  limit?: number;
  kinds?: DerivedKind[];
  onChanges?(changes: Changes): void;
  /** The catalogue has taken in more derived data. */
  onDerived?(): void;
  /** The library was closed from outside, and can't be opened again. */
  onLost?(error: unknown): void;
  /** Other tabs should now call `refresh`. */
  onWrite?(): void;
}

/**
 * Keeps the mirror and the backend in step. A write is worked out in memory first, and then stored in one
 * short transaction, provided that no other tab has written meanwhile; otherwise it is worked out again.
 */
export class Store {
  readonly mirror: Mirror;
  /** May lag behind another tab's writes, which `read` does not. */
  readonly view: View;
  readonly derived: Derived;
  readonly #backend: Backend;
  readonly #options: StoreOptions;
  readonly #inTurn = pLimit(1);
  #connection: Promise<Connection> | undefined;
  /** Undefined when the mirror must be read anew. */
  #head: Head | undefined;
  /** From an erasure until the next write of any tab. Chromium gives the space back only if nothing opens it. */
  #isLeftAlone = false;

  constructor(backend: Backend, catalogue: Catalogue, options: StoreOptions = {}) {
    this.#backend = backend;
    this.#options = options;
    this.mirror = new Mirror(catalogue);
    this.view = new View(this.mirror, options.limit ?? MAX_PHOTOS);
    this.derived = new Derived(this.mirror, options.kinds ?? derivedKinds, this.peek, () =>
      options.onDerived?.(),
    );
  }

  /** Runs `look` while the mirror is the same as what is stored. */
  read<Result>(look: (view: View) => Result | Promise<Result>): Promise<Result> {
    return this.#inTurn(async () => {
      await this.#latestHead();
      return look(this.view);
    }).catch(explain);
  }

  /** A quicker first `refresh`. The mirror is partial meanwhile, so nothing may look at it. */
  async open(): Promise<void> {
    const { mirror } = this;
    await this.#inTurn(async () => {
      const opened = await this.peek(['head', 'log', 'chunks'], async (reader) => {
        const head = await readHead(reader);
        if (!head.isTidy) return undefined;
        const intake = await readInRuns(
          reader,
          (log, chunkCount) => {
            this.#empty(chunkCount);
            return mirror.absorb(log, [], mirror.erased);
          },
          (chunks) => mirror.absorb([], chunks, mirror.erased),
        );
        return { head, intake };
      });
      await (opened ? this.#spread(opened.head, { ...opened.intake, isAnew: true }) : this.#catchUp());
    }).catch(explain);
  }

  async refresh(): Promise<void> {
    await this.#inTurn(() => this.#catchUp()).catch(explain);
  }

  /**
   * Resolves once the change is stored and in the mirror. `edit` may run more than once, so it must change
   * nothing but its draft. A relaxed write survives a crash of the browser, but maybe not a power cut.
   */
  write<Result>(
    edit: (draft: Draft) => Result | Promise<Result>,
    durability: IDBTransactionDurability = 'strict',
  ): Promise<Result> {
    return this.#inTurn(async () => {
      for (;;) {
        const head = await this.#latestHead();
        const draft = new Draft(this.mirror, this.view.limit, head.revision + 1);
        const result = await edit(draft);
        if (draft.erasedPaths.size > 0) forgetErasedSidecars(draft);
        if (draft.erasedFrom.size > 0) {
          sweepRoots(draft, ({ id }) => draft.erasedFrom.has(id));
          pruneFolderRemovals(draft);
        }
        settleSites(draft, this.view);
        recordWork(draft, this.view);
        await this.derived.prepare(draft);
        if (await this.#commit(draft, head, durability)) return result;
      }
    }).catch(explain);
  }

  /**
   * Removes photos for good with deletions alone, which a browser allows on a full disk. Every tab takes a
   * photo without a thumbnail as erased, and the next write that fits takes it out of its chunk.
   */
  eraseInPlace(ids: PhotoId[]): Promise<void> {
    const deletionsOf = (id: PhotoId): Operation[] => {
      const chunk = this.mirror.chunkOf(id);
      if (chunk === undefined) return [];
      return [
        { objectStore: 'thumbnails', delete: [chunk, id] },
        ...this.derived.pictureDeletions(id, chunk),
      ];
    };
    return this.#inTurn(async () => {
      for (let isDone = false; !isDone; ) {
        const head = await this.#catchUp();
        const operations: Operation[] = [
          { objectStore: 'head', delete: 'tidy' },
          ...ids.flatMap(deletionsOf),
        ];
        isDone = await (await this.#connect()).commit(operations, head, 'strict');
      }
      this.#options.onWrite?.();
      await this.#catchUp();
    }).catch(explain);
  }

  /** Deletes the whole library. */
  clear(): Promise<void> {
    return this.#inTurn(async () => {
      await this.#backend.erase();
      await this.#absorb(NOTHING);
    });
  }

  /** Does not wait for its turn, and waits only for writes to these object stores. */
  readonly peek: Connection['read'] = async (objectStores, look) =>
    this.#isLeftAlone ? look(emptyReader) : (await this.#connect()).read(objectStores, look);

  /** Of live and removed photos. */
  thumbnails(ids: readonly PhotoId[]): Promise<(Bytes | undefined)[]> {
    return this.peek(['thumbnails'], (reader) =>
      Promise.all(ids.map((id) => reader.get('thumbnails', [this.mirror.chunkOf(id) ?? -1, id]))),
    );
  }

  handle(root: string): Promise<RootHandle | undefined> {
    return this.peek(['handles'], (reader) => reader.get('handles', root));
  }

  handles(): Promise<Map<string, RootHandle>> {
    return this.peek(['handles'], async (reader) => {
      const [roots, handles] = await Promise.all([reader.keys('handles'), reader.values('handles')]);
      return new Map(roots.map((root, index) => [root, handles[index] as RootHandle]));
    });
  }

  #connect(): Promise<Connection> {
    this.#isLeftAlone = false;
    this.#connection ??= this.#backend
      .connect((wasErased) => {
        this.#connection = undefined;
        this.#head = undefined;
        this.#isLeftAlone = wasErased;
        if (wasErased) this.#inTurn(() => this.#head ?? this.#absorb(NOTHING));
        else this.refresh().catch((error) => this.#options.onLost?.(error));
      })
      .catch((error) => {
        this.#connection = undefined;
        throw error;
      });
    return this.#connection;
  }

  async #latestHead(): Promise<Head> {
    return this.#isLeftAlone && this.#head ? this.#head : this.#catchUp();
  }

  async #catchUp(): Promise<Head> {
    await this.#connect();
    const unseen = await this.peek(['head', 'log', 'chunks'], (reader) => readUnseen(reader, this.#head));
    if (!unseen.head.isTidy) {
      const keys = await this.peek(['thumbnails'], (reader) => reader.keys('thumbnails'));
      unseen.pictured = new Set(keys.map(([, id]) => id));
    }
    return this.#absorb(unseen);
  }

  async #commit(draft: Draft, head: Head, durability: IDBTransactionDurability): Promise<boolean> {
    const { revision } = draft;
    const operations = draft.operations();
    if (operations.length === 0) return true;
    operations.push(
      { objectStore: 'head', put: 'revision', value: revision },
      { objectStore: 'head', put: 'tidy', value: 1 },
    );
    const connection = await this.#connect();
    // The library may have been erased meanwhile, and begun again up to the same revision.
    if (this.#head !== head || !(await connection.commit(operations, head, durability))) return false;
    this.#options.onWrite?.();

    const written: Unseen = { head: { revision, isTidy: true }, isAnew: false, log: [], chunks: [] };
    for (const operation of operations) {
      if (operation.objectStore === 'log' && 'put' in operation) written.log.push(operation.value);
      if (operation.objectStore === 'chunks' && 'put' in operation)
        written.chunks.push(parseChunk(operation.value));
    }
    if (this.#head !== head || rearranges(written.log, head.revision)) await this.#catchUp();
    else await this.#absorb(written);
    return true;
  }

  async #absorb({ head, isAnew, log, chunks, pictured }: Unseen): Promise<Head> {
    const { mirror } = this;
    if (!isAnew && log.length === 0 && !pictured) {
      this.#head = head;
      return head;
    }
    // If anything below fails, the mirror is read anew.
    this.#head = undefined;
    if (isAnew) this.#empty(chunks.length);
    const stored = pictured && [
      ...mirror.chunks.flat(),
      ...chunks.flatMap(({ photos }) => photos.map(({ id }) => id)),
    ];
    const erased = new Set(stored?.filter((id) => !pictured?.has(id)));
    return this.#spread(head, { ...mirror.absorb(log, chunks, erased), isAnew });
  }

  #empty(comingChunks: number): void {
    this.mirror.clear();
    // Growing by doubling would copy a large library twice over while it opens.
    this.mirror.catalogue.core.reserve((comingChunks + SPARE_CHUNKS) * PHOTOS_PER_CHUNK);
  }

  async #spread(head: Head, intake: Intake): Promise<Head> {
    const changes = spreadChanges(this.mirror.catalogue, this.view, intake);
    this.derived.note(intake);
    this.#head = head;

    // What can't be read now stays due, and whoever next asks for it hears why.
    if (!intake.isAnew) this.derived.feed().catch(() => {});
    else if (changes.size <= QUICKLY_READ) await this.derived.feed().catch(() => {});
    else this.derived.feedAfter(FIRST_PAGE_MS);
    this.#options.onChanges?.(changes);
    return head;
  }
}
