import type { Listing, Tile } from '../catalogue/page.ts';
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

export function tilesOfListing(browsing: Browsing, listing: Listing, query?: Query): TileList {
  const tiles = lazyTiles(browsing, [], listing.indices.length, async () => listing, query);
  tiles.aspects.value = listing.aspects;
  return tiles;
}

/** Those of these photos that are still there, in this order. */
export const tilesOfIds = async (browsing: Browsing, ids: PhotoId[]): Promise<TileList> =>
  tilesOfListing(browsing, await browsing.listingOf(ids));
