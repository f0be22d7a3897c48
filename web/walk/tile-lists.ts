import type { Listing, Page, Tile } from '../catalogue/page.ts';
import type { PhotoId } from '../catalogue/photo.ts';
import type { Query } from '../catalogue/query.ts';
import { TileList } from '../ui/grid/tile-list.ts';
import type { Collection } from './collection.ts';

type Browsing = Collection['browsing'];

/**
 * A list whose first tiles are at hand, and whose listing is fetched only if more are looked at.
 * A photo with several files is named after the one that `query` looks at.
 */
export const lazyTiles = (
  browsing: Browsing,
  first: Tile[],
  count: number,
  listing: () => Promise<Listing>,
  query?: Query,
): TileList =>
  new TileList(first, {
    count,
    listing,
    tilesAt: ({ indices, stacks }, from, to) =>
      browsing.tilesAt(indices.slice(from, to), stacks.slice(from, to), query),
  });

/** These tiles as they are, and then those of the listing that are not among `taken`. */
function continuing(first: Tile[], taken: Set<number>, listing: Listing): Listing {
  const most = first.length + listing.indices.length;
  const [indices, stacks, aspects] = [new Uint32Array(most), new Uint32Array(most), new Float32Array(most)];
  aspects.set(first.map(({ aspect }) => aspect));
  let end = first.length;
  listing.indices.forEach((index, at) => {
    if (taken.has(index)) return;
    indices[end] = index;
    stacks[end] = listing.stacks[at] as number;
    aspects[end++] = listing.aspects[at] as number;
  });
  return {
    indices: indices.subarray(0, end),
    stacks: stacks.subarray(0, end),
    aspects: aspects.subarray(0, end),
  };
}

/** A page holds still while a job changes the library, so its listing may be of another order than its first tiles. */
export function tilesOfPage(browsing: Browsing, { photos, tileCount }: Page, query: Query): TileList {
  const listing = async () => {
    const ids = photos.map(({ id }) => id);
    const [first, all] = await Promise.all([browsing.listingOf(ids), browsing.listing(query)]);
    return continuing(photos, new Set(first.indices), all);
  };
  return lazyTiles(browsing, photos, tileCount, listing, query);
}

export function tilesOfListing(browsing: Browsing, listing: Listing, query?: Query): TileList {
  const tiles = lazyTiles(browsing, [], listing.indices.length, async () => listing, query);
  tiles.aspects.value = listing.aspects;
  return tiles;
}

/** Those of these photos that are still there, in this order. */
export const tilesOfIds = async (browsing: Browsing, ids: PhotoId[]): Promise<TileList> =>
  tilesOfListing(browsing, await browsing.listingOf(ids));
