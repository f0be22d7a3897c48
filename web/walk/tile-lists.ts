import type { Listing, Tile } from '../catalogue/page.ts';
import type { PhotoId } from '../catalogue/photo.ts';
import { TileList } from '../ui/grid/tile-list.ts';
import type { Collection } from './collection.ts';

type Browsing = Collection['browsing'];

/** A list whose first tiles are at hand, and whose listing is fetched only if more are looked at. */
export const lazyTiles = (
  browsing: Browsing,
  first: Tile[],
  count: number,
  listing: () => Promise<Listing>,
): TileList =>
  new TileList(first, {
    count,
    listing,
    tilesAt: ({ indices, stacks }, from, to) =>
      browsing.tilesAt(indices.slice(from, to), stacks.slice(from, to)),
  });

export function tilesOfListing(browsing: Browsing, listing: Listing): TileList {
  const tiles = lazyTiles(browsing, [], listing.indices.length, async () => listing);
  tiles.aspects.value = listing.aspects;
  return tiles;
}

/** Those of these photos that are still there, in this order. */
export const tilesOfIds = async (browsing: Browsing, ids: PhotoId[]): Promise<TileList> =>
  tilesOfListing(browsing, await browsing.listingOf(ids));
