import { signal } from '@preact/signals';
import type { Listing, Tile } from '../../catalogue/page.ts';
import type { Collection } from '../../walk/collection.ts';

const TILES_PER_READ = 120;
const KEPT_READS = 12;

interface Rest {
  count: number;
  browsing: Collection['browsing'];
  listing(): Promise<Listing>;
}

/** Any number of tiles in order. The first are at hand; the others are fetched when they are looked at. */
export class TileList {
  readonly count: number;
  /** Of the first tiles, or of all once any other was wanted. */
  readonly aspects = signal<ArrayLike<number>>([]);
  private readonly reads = signal<ReadonlyMap<number, (Tile | undefined)[]>>(new Map());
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
    if (!this.rest || this.count <= this.first.length) return;
    this.listing ??= this.rest.listing();
    const { indices, aspects } = await this.listing;
    this.aspects.value = aspects;
    const start = Math.floor(Math.max(from, this.first.length) / TILES_PER_READ);
    for (let read = start; read * TILES_PER_READ < Math.min(to, indices.length); read++) {
      if (this.reads.peek().has(read)) continue;
      const tiles = await this.rest.browsing.tilesAt(
        indices.slice(read * TILES_PER_READ, (read + 1) * TILES_PER_READ),
      );
      this.reads.value = new Map([...this.reads.peek(), [read, tiles] as const].slice(-KEPT_READS));
    }
  }
}
