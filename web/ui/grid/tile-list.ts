import { signal } from '@preact/signals';
import type { Listing, Tile } from '../../catalogue/page.ts';

const TILES_PER_READ = 120;
const KEPT_READS = 24;

/** Where the tiles after the first come from. */
interface Rest {
  count: number;
  listing(): Promise<Listing>;
  tilesAt(listing: Listing, from: number, to: number): Promise<(Tile | undefined)[]>;
}

/** Any number of tiles in order. The first are at hand; the others are fetched when they are looked at. */
export class TileList {
  readonly count: number;
  /** Of the first tiles, or of all once any other was wanted. */
  readonly aspects = signal<ArrayLike<number>>([]);
  private readonly reads = signal<ReadonlyMap<number, (Tile | undefined)[]>>(new Map());
  private readonly reading = new Map<number, Promise<void>>();
  private listing?: Promise<Listing>;

  constructor(
    private readonly first: Tile[],
    private readonly rest?: Rest,
  ) {
    this.count = rest?.count ?? first.length;
    this.aspects.value = first.map(({ aspect }) => aspect);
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
    this.aspects.value = listing.aspects;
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
    if (!this.rest || to <= this.first.length) return this.first.slice(from, to);
    const tiles = await this.rest.tilesAt(await this.listed(), from, to);
    return tiles.filter((tile) => tile !== undefined);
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
