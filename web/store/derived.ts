// Derived data. A kind that pages depend on lies in a block for each chunk, so that all of it is read
// quickly. Any other kind has a record for each photo, so that a few are.
import pLimit from 'p-limit';
import { joinBytes } from '../base/bytes.ts';
import type { DerivedKind } from '../catalogue/derived.ts';
import type { PhotoId } from '../catalogue/photo.ts';
import {
  type Block,
  type Bytes,
  type Connection,
  type Operation,
  type Reader,
  startingWith,
} from './backend.ts';
import type { Draft } from './draft.ts';
import { splitBytes } from './entries.ts';
import type { Intake, Mirror } from './mirror.ts';
import { DERIVED_REVISIONS } from './schema.ts';

type Records = Map<PhotoId, { revision: number; bytes: Bytes }>;

/** Calls from the page get their turn between one read and the next. */
const CHUNKS_PER_READ = 4;

const stampOf = (chunk: number, kind: string): string => `${chunk} ${kind}`;

function parseStamp(stamp: string): { chunk: number; kind: string } {
  const space = stamp.indexOf(' ');
  return { chunk: Number(stamp.slice(0, space)), kind: stamp.slice(space + 1) };
}

async function readBlock(reader: Reader, kind: string, chunk: number): Promise<Records> {
  const block = await reader.get('blocks', [kind, chunk]);
  if (!block) return new Map();
  const records = splitBytes(block.bytes, block.sizes);
  return new Map(
    block.ids.map((id, at) => [id, { revision: block.revisions[at] as number, bytes: records[at] as Bytes }]),
  );
}

const toBlock = (records: Records): Block => ({
  ids: [...records.keys()],
  revisions: Array.from(records.values(), ({ revision }) => revision),
  sizes: Array.from(records.values(), ({ bytes }) => bytes.length),
  bytes: joinBytes(Array.from(records.values(), ({ bytes }) => bytes)),
});

/** What this tab knows of one kind. */
interface Stock {
  kind: DerivedKind;
  /** By chunk: the live photos that have a record, with its revision. */
  have: Map<number, Map<PhotoId, number>>;
  /** By chunk: those of them whose record is empty. Known only for a kind that pages depend on. */
  failed: Map<number, PhotoId[]>;
  /** The chunks for which that must be read again. */
  due: Set<number>;
}

export class Derived {
  readonly #mirror: Mirror;
  readonly #read: Connection['read'];
  readonly #onAbsorbed: () => void;
  readonly #stocks: Map<string, Stock>;
  readonly #inTurn = pLimit(1);

  constructor(mirror: Mirror, kinds: DerivedKind[], read: Connection['read'], onAbsorbed: () => void) {
    this.#mirror = mirror;
    this.#read = read;
    this.#onAbsorbed = onAbsorbed;
    this.#stocks = new Map(
      kinds.map((kind) => [kind.name, { kind, have: new Map(), failed: new Map(), due: new Set() }]),
    );
  }

  get kinds(): DerivedKind[] {
    return Array.from(this.#stocks.values(), ({ kind }) => kind);
  }

  /** Hears of every change to the mirror. */
  note({ isAnew, chunks, left, derived }: Intake): void {
    const stamps = this.#mirror.table(DERIVED_REVISIONS).rows;
    const gone = new Set(left);
    for (const [name, { have, failed, due }] of this.#stocks) {
      if (isAnew) for (const known of [have, failed, due]) known.clear();
      for (const chunk of chunks) {
        for (const id of have.get(chunk)?.keys() ?? []) if (gone.has(id)) have.get(chunk)?.delete(id);
        if (stamps.has(stampOf(chunk, name))) due.add(chunk);
      }
    }
    for (const { chunk, kind } of derived.map(parseStamp)) this.#stocks.get(kind)?.due.add(chunk);
  }

  /** Resolves once the catalogue has every record that pages depend on. */
  async feed(): Promise<void> {
    for (const stock of this.#stocks.values()) if (stock.kind.absorb) await this.#catchUp(stock);
  }

  /** Reads nothing until then, whoever asks. */
  feedAfter(milliseconds: number): void {
    this.#inTurn(() => new Promise((resolve) => setTimeout(resolve, milliseconds)));
    this.feed().catch(() => {});
  }

  /** Up to `limit` live photos without a record: from `first`, and then the latest to be filed. */
  async missing(
    kind: string,
    limit: number,
    first: PhotoId[] = [],
  ): Promise<{ ids: PhotoId[]; remaining: number }> {
    const stock = this.#stock(kind);
    await this.#catchUp(stock);
    const { catalogue, chunks } = this.#mirror;
    const ids = new Set<PhotoId>();
    const consider = (id: PhotoId) => {
      const has = stock.have.get(this.#mirror.chunkOf(id) ?? -1)?.has(id);
      if (ids.size < limit && !has && catalogue.get(id)) ids.add(id);
    };
    first.forEach(consider);
    let remaining = catalogue.size;
    for (let chunk = chunks.length - 1; chunk >= 0; chunk--) {
      const done = stock.have.get(chunk)?.size ?? 0;
      remaining -= done;
      if (ids.size < limit && done !== chunks[chunk]?.length) chunks[chunk]?.forEach(consider);
    }
    return { ids: [...ids], remaining };
  }

  /** The live photos on which the kind's maker failed. */
  async failed(kind: string): Promise<PhotoId[]> {
    const stock = this.#stock(kind);
    await this.#catchUp(stock);
    return [...stock.failed.values()].flat();
  }

  /** Waits for no write but one of derived data. */
  async get(kind: string, ids: readonly PhotoId[]): Promise<(Bytes | undefined)[]> {
    const chunks = ids.map((id) => this.#mirror.chunkOf(id) ?? -1);
    if (!this.#stock(kind).kind.absorb) {
      return this.#read(['pictures'], (reader) =>
        Promise.all(ids.map((id, at) => reader.get('pictures', [kind, chunks[at] as number, id]))),
      );
    }
    const found = new Array<Bytes | undefined>(ids.length).fill(undefined);
    const wanted = new Map<number, number[]>();
    for (const [at, chunk] of chunks.entries()) wanted.set(chunk, [...(wanted.get(chunk) ?? []), at]);
    await this.#read(['blocks'], async (reader) => {
      for (const [chunk, places] of wanted) {
        const records = await readBlock(reader, kind, chunk);
        for (const at of places) found[at] = records.get(ids[at] as PhotoId)?.bytes.slice();
      }
    });
    return found;
  }

  /** Adds to the draft's operations those for its new and outdated records. */
  async prepare(draft: Draft): Promise<void> {
    for (const kind of draft.derived.keys()) this.#stock(kind);
    const stamps = draft.table(DERIVED_REVISIONS);
    for (const [name, { kind }] of this.#stocks) {
      const changes = new Map<number, Map<PhotoId, Bytes | undefined>>();
      const change = (chunk: number, id: PhotoId, bytes?: Bytes) =>
        changes.set(chunk, (changes.get(chunk) ?? new Map()).set(id, bytes));
      for (const [id, chunk] of draft.outdated) if (stamps.has(stampOf(chunk, name))) change(chunk, id);
      for (const [id, bytes] of draft.derived.get(name) ?? [])
        change(draft.chunkOf(id) as number, id, bytes.slice());

      for (const [chunk, changed] of changes) {
        const stamp = stampOf(chunk, name);
        if (kind.absorb) {
          const records: Records = stamps.has(stamp)
            ? await this.#read(['blocks'], (reader) => readBlock(reader, name, chunk))
            : new Map();
          for (const [id, bytes] of changed) {
            if (bytes) records.set(id, { revision: draft.revision, bytes });
            else records.delete(id);
          }
          draft.extras.push({ objectStore: 'blocks', put: [name, chunk], value: toBlock(records) });
        } else {
          for (const [id, value] of changed) {
            const key: [string, number, PhotoId] = [name, chunk, id];
            draft.extras.push(
              value ? { objectStore: 'pictures', put: key, value } : { objectStore: 'pictures', delete: key },
            );
          }
        }
        stamps.set(stamp, draft.revision);
      }
    }
  }

  /** Deletes the photos' derived pictures and needs no room to do so. */
  pictureDeletions(id: PhotoId, chunk: number): Operation[] {
    return this.kinds
      .filter(({ absorb }) => !absorb)
      .map(({ name }) => ({ objectStore: 'pictures', delete: [name, chunk, id] }));
  }

  /** Deletes all that was derived by a maker that this release no longer has. */
  sweepRetired(draft: Draft): void {
    const stamps = draft.table(DERIVED_REVISIONS);
    const retired = stamps.entries().filter(([stamp]) => !this.#stocks.has(parseStamp(stamp).kind));
    for (const [stamp] of retired) stamps.delete(stamp);
    for (const kind of new Set(retired.map(([stamp]) => parseStamp(stamp).kind))) {
      draft.extras.push(
        { objectStore: 'blocks', clear: startingWith(kind) },
        { objectStore: 'pictures', clear: startingWith(kind) },
      );
    }
  }

  #stock(kind: string): Stock {
    const stock = this.#stocks.get(kind);
    if (!stock) throw new Error(`The library derives nothing by the name “${kind}”.`);
    return stock;
  }

  #catchUp(stock: Stock): Promise<unknown> {
    return this.#inTurn(async () => {
      while (stock.due.size > 0) {
        const chunks = [...stock.due].slice(0, CHUNKS_PER_READ);
        for (const chunk of chunks) stock.due.delete(chunk);
        await Promise.all(chunks.map((chunk) => this.#takeStock(stock, chunk))).catch((error) => {
          for (const chunk of chunks) stock.due.add(chunk);
          throw error;
        });
      }
    });
  }

  async #takeStock({ kind, have, failed }: Stock, chunk: number): Promise<void> {
    const { catalogue } = this.#mirror;
    const isHere = (id: PhotoId) => catalogue.get(id) && this.#mirror.chunkOf(id) === chunk;
    if (!kind.absorb) {
      const keys = await this.#read(['pictures'], (reader) =>
        reader.keys('pictures', startingWith(kind.name, chunk)),
      );
      have.set(chunk, new Map(keys.flatMap(([, , id]) => (isHere(id) ? [[id, 0]] : []))));
      return;
    }
    const block = await this.#read(['blocks'], (reader) => readBlock(reader, kind.name, chunk));
    const records = [...block].filter(([id]) => isHere(id));
    const fresh = records.filter(([id, { revision }]) => have.get(chunk)?.get(id) !== revision);
    have.set(chunk, new Map(records.map(([id, { revision }]) => [id, revision])));
    failed.set(
      chunk,
      records.flatMap(([id, { bytes }]) => (bytes.length === 0 ? id : [])),
    );
    if (fresh.length === 0) return;
    kind.absorb(
      catalogue,
      fresh.map(([id]) => id),
      fresh.map(([, { bytes }]) => bytes),
    );
    this.#onAbsorbed();
  }
}
