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
  type LogRecord,
  type Operation,
  type Reader,
  type RootHandle,
  readHead,
} from './backend.ts';
import { type Changes, spreadChanges } from './changes.ts';
import { Derived } from './derived.ts';
import { Draft, PHOTOS_PER_CHUNK } from './draft.ts';
import { explain } from './failures.ts';
import { Mirror, type ParsedChunk, parseChunk } from './mirror.ts';
import { CHUNK_REVISIONS, SETTINGS } from './schema.ts';
import { rowsIn } from './tables.ts';
import { View } from './view.ts';

const MAX_PHOTOS = 250_000;
/** The browser reads the next chunks while these are parsed. */
const CHUNKS_PER_READ = 16;
const SPARE_CHUNKS = 16;
const EMPTY: Head = { revision: 0, isTidy: true };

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

/** What a tab has yet to see. */
interface Unseen {
  head: Head;
  isAnew: boolean;
  log: LogRecord[];
  chunks: ParsedChunk[];
  /** The photos that have a thumbnail, where some may not. */
  pictured?: Set<PhotoId>;
}

const rowsOfTable = <Value>(log: LogRecord[], name: string) =>
  log.filter(({ table }) => table === name).flatMap((record) => rowsIn<Value>(record));

const rearranges = (log: LogRecord[], seen: number): boolean =>
  rowsOfTable<number>(log, SETTINGS.name).some(
    ([key, value]) => key === 'rearranged' && Number(value) > seen,
  );

async function allChunks(reader: Reader): Promise<ParsedChunk[]> {
  const firsts = (await reader.keys('chunks')).filter((_, index) => index % CHUNKS_PER_READ === 0);
  const reads = firsts.map(async (from, index) =>
    (await reader.values('chunks', { from, to: firsts[index + 1] ?? Infinity })).map(parseChunk),
  );
  return (await Promise.all(reads)).flat();
}

async function readUnseen(reader: Reader, seen: Head | undefined): Promise<Unseen> {
  const head = await readHead(reader);
  if (seen && head.revision === seen.revision) return { head, isAnew: false, log: [], chunks: [] };
  if (seen && head.revision > seen.revision) {
    const log = await reader.values('log', { from: [seen.revision + 1], to: [Infinity] });
    if (!rearranges(log, seen.revision)) {
      const written = rowsOfTable<number>(log, CHUNK_REVISIONS.name).filter(
        ([, at]) => Number(at) > seen.revision,
      );
      const numbers = new Set(written.map(([number]) => Number(number)));
      const chunks = await Promise.all(Array.from(numbers, (number) => reader.get('chunks', number)));
      return {
        head,
        isAnew: false,
        log,
        chunks: chunks.flatMap((chunk) => (chunk ? parseChunk(chunk) : [])),
      };
    }
  }
  const [log, chunks] = await Promise.all([reader.values('log'), allChunks(reader)]);
  return { head, isAnew: true, log, chunks };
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
      await this.#catchUp();
      return look(this.view);
    }).catch(explain);
  }

  refresh(): Promise<void> {
    return this.read(() => {});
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
        const head = await this.#catchUp();
        const draft = new Draft(this.mirror, this.view.limit, head.revision + 1);
        const result = await edit(draft);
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
      return [{ shelf: 'thumbnails', delete: [chunk, id] }, ...this.derived.pictureDeletions(id, chunk)];
    };
    return this.#inTurn(async () => {
      for (let isDone = false; !isDone; ) {
        const head = await this.#catchUp();
        const operations: Operation[] = [{ shelf: 'head', delete: 'tidy' }, ...ids.flatMap(deletionsOf)];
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
      this.#absorb({ head: EMPTY, isAnew: true, log: [], chunks: [] });
    });
  }

  /** Does not wait for its turn, and waits only for writes to these shelves. */
  readonly peek: Connection['read'] = async (shelves, look) => (await this.#connect()).read(shelves, look);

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
    this.#connection ??= this.#backend
      .connect((wasErased) => {
        this.#connection = undefined;
        this.#head = undefined;
        // Chromium gives an erased database's space back only if it is left alone for a while.
        if (wasErased)
          this.#inTurn(() => this.#head ?? this.#absorb({ head: EMPTY, isAnew: true, log: [], chunks: [] }));
        else this.refresh().catch((error) => this.#options.onLost?.(error));
      })
      .catch((error) => {
        this.#connection = undefined;
        throw error;
      });
    return this.#connection;
  }

  async #catchUp(): Promise<Head> {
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
      { shelf: 'head', put: 'revision', value: revision },
      { shelf: 'head', put: 'tidy', value: 1 },
    );
    const connection = await this.#connect();
    // The library may have been erased meanwhile, and begun again up to the same revision.
    if (this.#head !== head || !(await connection.commit(operations, head, durability))) return false;
    this.#options.onWrite?.();

    const written: Unseen = { head: { revision, isTidy: true }, isAnew: false, log: [], chunks: [] };
    for (const operation of operations) {
      if (operation.shelf === 'log' && 'put' in operation) written.log.push(operation.value);
      if (operation.shelf === 'chunks' && 'put' in operation)
        written.chunks.push(parseChunk(operation.value));
    }
    if (this.#head !== head || rearranges(written.log, head.revision)) await this.#catchUp();
    else this.#absorb(written);
    return true;
  }

  #absorb({ head, isAnew, log, chunks, pictured }: Unseen): Head {
    const { mirror } = this;
    this.#head = head;
    if (!isAnew && log.length === 0 && !pictured) return head;
    if (isAnew) {
      mirror.clear();
      // Growing by doubling would copy a large library twice over while it opens.
      mirror.catalogue.core.reserve((chunks.length + SPARE_CHUNKS) * PHOTOS_PER_CHUNK);
    }
    const stored = pictured && [
      ...mirror.chunks.flat(),
      ...chunks.flatMap(({ photos }) => photos.map(({ id }) => id)),
    ];
    const erased = new Set(stored?.filter((id) => !pictured?.has(id)));
    const intake = { ...mirror.absorb(log, chunks, erased), isAnew };
    this.derived.note(intake);
    this.#options.onChanges?.(spreadChanges(mirror.catalogue, this.view, intake));
    // What can't be read now stays due, and whoever next asks for it hears why.
    if (!isAnew || chunks.length > 0) this.derived.feed().catch(() => {});
    return head;
  }
}
