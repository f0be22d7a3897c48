import { unwrap } from 'idb';
import pLimit from 'p-limit';
import type { PhotoId } from '../../catalogue/photo.ts';
import {
  type Chunk,
  type Database,
  STORES,
  type State,
  type StateRecord,
  type Transaction,
} from '../database.ts';
import { Draft } from './draft.ts';
import type { Mirror } from './mirror.ts';

export interface Changes extends Partial<State> {
  size?: number;
  /** Whether a page may look different now. */
  photos?: boolean;
}

interface Listener {
  changed(changes: Changes): void;
  /** Other tabs should now call `refresh`. */
  wrote(): void;
}

const EXPLANATIONS: Record<string, string> = {
  QuotaExceededError:
    'The browser has no more room for the library. All that is in it is safe. Free some disk space or remove some photos, then try again.',
  InvalidStateError:
    'The library was closed, by the browser or by a newer Huetrail in another tab. Reload this page to go on.',
};

function explained(error: unknown): unknown {
  const explanation = error instanceof Error && EXPLANATIONS[error.name];
  return explanation ? new Error(explanation, { cause: error }) : error;
}

/**
 * Keeps the mirror and the database in step. Every write is one transaction over all stores, so the
 * browser runs those of all tabs one after another, and a crash leaves each whole or undone. A write
 * stamps its records with the next revision, and first takes in any with a revision that it has not seen.
 */
export class Store {
  readonly database: Database;
  readonly mirror: Mirror;
  readonly #listener: Listener;
  readonly #inTurn = pLimit(1);
  #revision = 0;

  constructor(database: Database, mirror: Mirror, listener: Listener) {
    this.database = database;
    this.mirror = mirror;
    this.#listener = listener;
  }

  /** Runs `look` while the mirror is the same as the database. It may await only the transaction. */
  read<Result>(look: (transaction: Transaction<'readonly'>) => Result | Promise<Result>): Promise<Result> {
    return this.#inTurn(async () => {
      const transaction = this.database.transaction(STORES);
      await this.#catchUp(transaction);
      return look(transaction);
    }).catch((error) => Promise.reject(explained(error)));
  }

  refresh(): Promise<void> {
    return this.read(() => {});
  }

  /** Resolves once the change is on disk and in the mirror. `edit` may await only the transaction. */
  write<Result>(edit: (draft: Draft) => Result | Promise<Result>): Promise<Result> {
    return this.#inTurn(async () => {
      const transaction = this.database.transaction(STORES, 'readwrite', { durability: 'strict' });
      const draft = new Draft(this.mirror, transaction);
      const [outcome, commit] = await Promise.allSettled([this.#edit(draft, edit), transaction.done]);
      if (outcome.status === 'rejected' || commit.status === 'rejected') {
        if (draft.rearranges) await this.#reload();
        throw transaction.error ?? (outcome as PromiseRejectedResult).reason;
      }
      const { result, chunks, state } = outcome.value;
      if (draft.rearranges) await this.#reload();
      else this.#absorb(chunks, state);
      this.#listener.wrote();
      return result;
    }).catch((error) => Promise.reject(explained(error)));
  }

  async thumbnails(ids: PhotoId[]): Promise<(Uint8Array<ArrayBuffer> | undefined)[]> {
    const { store } = this.database.transaction('thumbnails');
    return Promise.all(
      ids.map((id) => {
        const chunk = this.mirror.chunkOf(id);
        return chunk === undefined ? undefined : store.get([chunk, id]);
      }),
    );
  }

  async #edit<Result>(draft: Draft, edit: (draft: Draft) => Result | Promise<Result>) {
    const { transaction } = draft;
    try {
      await this.#catchUp(transaction);
      const result = await edit(draft);
      const { chunks, state } = draft.records(this.#revision + 1);
      // Unwrapped requests make no promises: a failure shows once, as the transaction's.
      for (const chunk of chunks) unwrap(transaction.objectStore('chunks')).put(chunk);
      for (const record of state) unwrap(transaction.objectStore('state')).put(record);
      return { result, chunks, state };
    } catch (error) {
      if (!transaction.error) transaction.abort();
      throw error;
    }
  }

  #reload(): Promise<void> {
    this.#revision = 0;
    return this.#catchUp(this.database.transaction(STORES));
  }

  async #catchUp(transaction: Transaction<'readonly' | 'readwrite'>): Promise<void> {
    const unseen = IDBKeyRange.lowerBound(this.#revision, true);
    const state = await transaction.objectStore('state').index('revision').getAll(unseen);
    const anew = this.#revision === 0 || state.some(({ name }) => name === 'rearranged');
    const store = transaction.objectStore('chunks');
    const chunks = await (anew ? store.getAll() : store.index('revision').getAll(unseen));
    if (anew) this.mirror.forgetPhotos();
    this.#absorb(
      chunks.sort((a, b) => a.number - b.number),
      state,
    );
  }

  #absorb(chunks: Chunk[], state: StateRecord[]): void {
    if (chunks.length + state.length === 0) return;
    this.mirror.absorbChunks(chunks);
    const changes = this.mirror.absorbState(state);
    this.#revision = Math.max(...[...chunks, ...state].map(({ revision }) => revision));
    const photos = chunks.length > 0 || 'leftOut' in changes;
    this.#listener.changed({ ...changes, photos, size: this.mirror.catalogue.size });
  }
}
