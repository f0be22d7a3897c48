// The photos that still lack subjects, and the results that wait to be stored.
import pLimit from 'p-limit';
import type { PhotoId } from '../../catalogue/photo.ts';
import { SUBJECT_LABELS, VECTORS } from '../../catalogue/subjects.ts';
import type { library } from '../../library/library.ts';

type Bytes = Uint8Array<ArrayBuffer>;

/** Few, so that what has come on screen is next soon. More while the photos only need new labels. */
const LOOK_AHEAD = { least: 8, most: 512 };
/** Each write redraws the page, so they grow rarer once the first results are there. */
const WRITE_PAUSE_MS = { first: 2000, most: 15_000 };

/** One photo to encode, or many whose vectors are stored and only need labels. */
export type Task = { id: PhotoId } | { ids: PhotoId[]; vectors: Bytes[] };

export interface Result {
  id: PhotoId;
  /** Absent where it is stored already. */
  vector?: Bytes;
  labels: Bytes;
}

export type Stock = Pick<typeof library, 'missingDerived' | 'derived' | 'putDerived'>;

export class Backlog {
  /** Photos with no result yet. */
  remaining = 0;
  readonly #inTurn = pLimit(1);
  /** From when a photo is queued until its result is stored. */
  readonly #inHand = new Set<PhotoId>();
  readonly #outdated = new Set<PhotoId>();
  #queued: Task[] = [];
  #results: Result[] = [];
  #lookAhead = LOOK_AHEAD.least;
  #writePause = WRITE_PAUSE_MS.first;
  #written = performance.now();

  /** `urgent` gives the photos to do before any other. */
  constructor(
    private readonly stock: Stock,
    private readonly urgent: () => PhotoId[],
  ) {}

  /** Undefined once every photo is done or in hand. */
  next(): Promise<Task | undefined> {
    return this.#inTurn(async () => {
      if (this.#queued.length === 0) await this.#refill();
      return this.#queued.shift();
    });
  }

  async finish(results: Result[]): Promise<void> {
    this.#results.push(...results);
    this.remaining = Math.max(0, this.remaining - results.length);
    const isDue = performance.now() - this.#written >= this.#writePause;
    if (isDue || this.#results.length >= LOOK_AHEAD.most) await this.write();
  }

  /** These photos have a new picture, so what is being worked out from the old one is not stored. */
  outdate(ids: PhotoId[]): void {
    for (const id of ids) if (this.#inHand.has(id)) this.#outdated.add(id);
  }

  write(): Promise<void> {
    this.#written = performance.now();
    this.#writePause = Math.min(2 * this.#writePause, WRITE_PAUSE_MS.most);
    return this.#inTurn(async () => {
      const finished = this.#results.splice(0);
      const results = finished.filter(({ id }) => !this.#outdated.delete(id));
      // Labels mark a photo as done, so they go last.
      const vectors = results.flatMap(({ id, vector }) => (vector ? { id, bytes: vector } : []));
      const labels = results.map(({ id, labels: bytes }) => ({ id, bytes }));
      if (vectors.length > 0) await this.stock.putDerived(VECTORS.name, vectors);
      if (labels.length > 0) await this.stock.putDerived(SUBJECT_LABELS.name, labels);
      for (const { id } of finished) this.#inHand.delete(id);
    });
  }

  async #refill(): Promise<void> {
    const limit = this.#inHand.size + this.#lookAhead;
    const missing = await this.stock.missingDerived(SUBJECT_LABELS.name, limit, this.urgent());
    this.remaining = Math.max(0, missing.remaining - this.#results.length);
    const ids = missing.ids.filter((id) => !this.#inHand.has(id)).slice(0, this.#lookAhead);
    for (const id of ids) this.#inHand.add(id);
    const stored = await this.stock.derived(VECTORS.name, ids);
    const known = ids.filter((_, at) => stored[at]);
    this.#queued = ids.filter((_, at) => !stored[at]).map((id) => ({ id }));
    this.#lookAhead =
      this.#queued.length > 0 ? LOOK_AHEAD.least : Math.min(4 * this.#lookAhead, LOOK_AHEAD.most);
    if (known.length > 0)
      this.#queued.unshift({ ids: known, vectors: stored.filter((vector) => vector !== undefined) });
  }
}
