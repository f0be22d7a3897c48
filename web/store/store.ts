import { deleteDB, unwrap } from 'idb';
import pLimit from 'p-limit';
import type { PhotoId } from '../catalogue/photo.ts';
import {
  type Database,
  openDatabase,
  STORES,
  type State,
  type StateRecord,
  type Transaction,
} from './database.ts';
import { Draft, PHOTOS_PER_CHUNK } from './draft.ts';
import { type Mirror, type ParsedChunk, parseChunk } from './mirror.ts';

export interface Changes extends Partial<State> {
  size: number;
  /** Whether a page may look different now. */
  photos: boolean;
}

interface Listener {
  changed(changes: Changes): void;
  /** Other tabs should now call `refresh`. */
  wrote(): void;
}

/** The browser reads the next chunks while these are parsed. */
const CHUNKS_PER_READ = 16;
const SPARE_CHUNKS = 16;

const EXPLANATIONS: Record<string, string> = {
  QuotaExceededError:
    'The browser’s storage is full, so there is no more room for the library. All that is in it is safe. Free some disk space, then try again.',
  VersionError: 'A newer Huetrail has taken over the library in another tab. Reload this page to go on.',
};

function explain(error: unknown): never {
  const explanation = error instanceof Error && EXPLANATIONS[error.name];
  throw explanation ? new Error(explanation, { cause: error }) : error;
}

/**
 * Keeps the mirror and the database in step. Every write is one transaction over all stores, so the
 * browser runs those of all tabs one after another, and a crash leaves each whole or undone. A write
 * stamps its records with the next revision, and first takes in any with a revision that it has not seen.
 */
export class Store {
  readonly mirror: Mirror;
  readonly #name: string;
  readonly #listener: Listener;
  readonly #inTurn = pLimit(1);
  #database: Database | undefined;
  /** Undefined when the mirror must be read anew. */
  #revision: number | undefined;

  constructor(name: string, mirror: Mirror, listener: Listener) {
    this.#name = name;
    this.mirror = mirror;
    this.#listener = listener;
  }

  /** Runs `look` while the mirror is the same as the database. It may await only the transaction. */
  read<Result>(look: (transaction: Transaction<'readonly'>) => Result | Promise<Result>): Promise<Result> {
    return this.#inTurn(async () => {
      const transaction = (await this.#connect()).transaction(STORES);
      await this.#catchUp(transaction);
      return look(transaction);
    }).catch(explain);
  }

  refresh(): Promise<void> {
    return this.read(() => {});
  }

  /** Resolves once the change is on disk and in the mirror. `edit` may await only the transaction. */
  async write<Result>(edit: (draft: Draft) => Result | Promise<Result>): Promise<Result> {
    try {
      return await this.#inTurn(() => this.#commit(edit)).catch(explain);
    } finally {
      if (this.#revision === undefined) await this.refresh();
    }
  }

  /** Unlike emptying the stores, this works on a full disk and gives the space back. */
  erase(): Promise<void> {
    return this.#inTurn(async () => {
      await deleteDB(this.#name);
      this.#replace([], []);
    });
  }

  /** Does not wait for its turn, so that tiles load while a long change is being prepared. */
  async thumbnails(ids: PhotoId[]): Promise<(Uint8Array<ArrayBuffer> | undefined)[]> {
    const thumbnails = this.#database?.transaction('thumbnails').store;
    return Promise.all(
      ids.map((id) => {
        const chunk = this.mirror.chunkOf(id);
        return chunk === undefined ? undefined : thumbnails?.get([chunk, id]);
      }),
    );
  }

  async #connect(): Promise<Database> {
    if (this.#database) return this.#database;
    this.#database = await openDatabase(this.#name, (erased) => {
      this.#database = undefined;
      // Chromium gives an erased database's space back only if it is left alone for a while.
      if (erased) this.#inTurn(() => this.#replace([], []));
      // If it can't be opened again, the next change says why.
      else this.refresh().catch(() => {});
    });
    this.#revision = undefined;
    return this.#database;
  }

  async #commit<Result>(edit: (draft: Draft) => Result | Promise<Result>): Promise<Result> {
    const transaction = (await this.#connect()).transaction(STORES, 'readwrite', { durability: 'strict' });
    const draft = new Draft(this.mirror, transaction);
    const [outcome] = await Promise.allSettled([this.#edit(draft, edit), transaction.done]);
    // Whether it was stored or not: a rebuild has changed the keys in memory already.
    if (draft.rearranges) this.#revision = undefined;
    if (outcome.status === 'rejected') throw transaction.error ?? outcome.reason;
    await transaction.done.catch((error) => Promise.reject(transaction.error ?? error));
    const { result, chunks, state } = outcome.value;
    if (this.#revision !== undefined) this.#absorb(chunks.map(parseChunk), state);
    this.#listener.wrote();
    return result;
  }

  async #edit<Result>(draft: Draft, edit: (draft: Draft) => Result | Promise<Result>) {
    const { transaction } = draft;
    try {
      const revision = (await this.#catchUp(transaction)) + 1;
      const result = await edit(draft);
      const { chunks, state } = draft.records(revision);
      // Unwrapped requests make no promises: a failure shows once, as the transaction's.
      for (const chunk of chunks) unwrap(transaction.objectStore('chunks')).put(chunk);
      for (const record of state) unwrap(transaction.objectStore('state')).put(record);
      return { result, chunks, state };
    } catch (error) {
      if (!transaction.error) transaction.abort();
      throw error;
    }
  }

  /** Resolves to the database's revision. */
  async #catchUp(transaction: Transaction<'readonly' | 'readwrite'>): Promise<number> {
    const [chunks, state] = [transaction.objectStore('chunks'), transaction.objectStore('state')];
    if (this.#revision !== undefined) {
      const unseen = IDBKeyRange.lowerBound(this.#revision, true);
      const [newChunks, newState] = await Promise.all([
        chunks.index('revision').getAll(unseen),
        state.index('revision').getAll(unseen),
      ]);
      if (!newState.some(({ name }) => name === 'rearranged'))
        return this.#absorb(newChunks.map(parseChunk), newState);
    }
    const [numbers, allState] = await Promise.all([chunks.getAllKeys(), state.getAll()]);
    const reads = numbers
      .filter((_, index) => index % CHUNKS_PER_READ === 0)
      .map(async (first) =>
        (await chunks.getAll(IDBKeyRange.lowerBound(first), CHUNKS_PER_READ)).map(parseChunk),
      );
    return this.#replace((await Promise.all(reads)).flat(), allState);
  }

  #replace(chunks: ParsedChunk[], state: StateRecord[]): number {
    this.mirror.clear();
    // Growing by doubling would copy a large library twice over while it opens.
    this.mirror.catalogue.core.reserve((chunks.length + SPARE_CHUNKS) * PHOTOS_PER_CHUNK);
    this.#revision = 0;
    return this.#absorb(chunks, state, this.mirror.state);
  }

  #absorb(chunks: ParsedChunk[], state: StateRecord[], reset: Partial<State> = {}): number {
    this.mirror.absorbChunks(chunks);
    const changes = { ...reset, ...this.mirror.absorbState(state) };
    const revision = Math.max(this.#revision ?? 0, ...[...chunks, ...state].map((record) => record.revision));
    this.#revision = revision;
    if (chunks.length + Object.keys(changes).length > 0) {
      const photos = chunks.length > 0 || 'leftOut' in changes;
      this.#listener.changed({ ...changes, photos, size: this.mirror.catalogue.size });
    }
    return revision;
  }
}
