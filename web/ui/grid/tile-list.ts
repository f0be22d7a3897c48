import { batch, signal } from '@preact/signals';
import type { Listing, Tile } from '../../catalogue/page.ts';

const TILES_PER_READ = 120;
const KEPT_READS = 24;

/** Where the tiles after the first come from. */
interface Rest {
  count: number;
  /** It begins with the first tiles. */
  listing(): Promise<Listing>;
  tilesAt(listing: Listing, from: number, to: number): Promise<(Tile | undefined)[]>;
}

/** Any number of tiles in order. The first are at hand; the others are fetched when they are looked at. */
export class TileList {
  /** Of the first tiles, or of all once any other was wanted. */
  readonly aspects = signal<ArrayLike<number>>([]);
  private readonly reads = signal<ReadonlyMap<number, (Tile | undefined)[]>>(new Map());
  private readonly reading = new Map<number, Promise<void>>();
  private readonly listedCount = signal<number | undefined>(undefined);
  private listing?: Promise<Listing>;

  constructor(
    private readonly first: Tile[],
    private readonly rest?: Rest,
  ) {
    this.aspects.value = first.map(({ aspect }) => aspect);
  }

  /** The listing has the last word, since photos may have come or gone before it was fetched. */
  get count(): number {
    return this.listedCount.value ?? this.rest?.count ?? this.first.length;
  }

  at(position: number): Tile | undefined {
    return (
      this.first[position] ??
      this.reads.value.get(Math.floor(position / TILES_PER_READ))?.[position % TILES_PER_READ]
    );
  }

  /** Fetches every aspect, and the tiles from `from` up to but without `to`. */
  async load(from: number, to: number): Promise<void> {
    if (this.count <= this.first.length) return;
    const listing = await this.listed();
    batch(() => {
      this.aspects.value = listing.aspects;
      this.listedCount.value = listing.aspects.length;
    });
    const reads = [];
    const start = Math.floor(Math.max(from, this.first.length) / TILES_PER_READ);
    for (let read = start; read * TILES_PER_READ < Math.min(to, this.count); read++) {
      if (this.reads.peek().has(read)) continue;
      if (!this.reading.has(read)) this.reading.set(read, this.read(listing, read));
      reads.push(this.reading.get(read));
    }
    await Promise.all(reads);
  }

  /** A stretch of any length, without keeping it. */
  async slice(from: number, to: number): Promise<Tile[]> {
    const { first, rest } = this;
    if (!rest || to <= first.length) return first.slice(from, to);
    const later = await rest.tilesAt(await this.listed(), Math.max(from, first.length), to);
    return [...first.slice(from), ...later.filter((tile) => tile !== undefined)];
  }

  private listed(): Promise<Listing> {
    this.listing ??= (this.rest as Rest).listing().catch((error) => {
      this.listing = undefined;
      throw error;
    });
    return this.listing;
  }

  private async read(listing: Listing, read: number): Promise<void> {
    try {
      const from = read * TILES_PER_READ;
      const tiles = await (this.rest as Rest).tilesAt(listing, from, from + TILES_PER_READ);
      this.reads.value = new Map([...this.reads.peek(), [read, tiles] as const].slice(-KEPT_READS));
    } finally {
      this.reading.delete(read);
    }
  }
}
