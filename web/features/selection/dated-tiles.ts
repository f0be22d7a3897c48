import { formatDate } from '../../base/dates.ts';
import type { PhotoId } from '../../catalogue/photo.ts';
import { emptyQuery } from '../../catalogue/query.ts';
import { library } from '../../library/library.ts';
import { TileList } from '../../ui/grid/tile-list.ts';

const { browsing } = library;

/** "14 Aug 1993". */
const shortDay = (taken: string): string =>
  formatDate(taken.split('T')[0] as string).replace(/([a-z]{3})[a-z]+/i, '$1');

/** The photos in order of time, each with its day as a caption, so that a stray date stands out. */
export async function datedTiles(ids: PhotoId[]): Promise<TileList> {
  const wanted = new Set(ids);
  const inTime = (await browsing.ids({ ...emptyQuery, order: 'oldest' }, 'all')).filter((id) =>
    wanted.has(id),
  );
  // One in a left-out folder is on no page, and comes last.
  const listing = await browsing.listingOf([...new Set([...inTime, ...ids])]);
  const list = new TileList([], {
    count: listing.indices.length,
    listing: async () => listing,
    async tilesAt({ indices }, from, to) {
      const tiles = await browsing.tilesAt(indices.slice(from, to));
      const photos = await browsing.photos(tiles.flatMap((tile) => tile?.id ?? []));
      const days = new Map(photos.map(({ id, taken }) => [id, taken && shortDay(taken)]));
      return tiles.map((tile) => tile && { ...tile, caption: days.get(tile.id) ?? 'No date' });
    },
  });
  list.aspects.value = listing.aspects;
  return list;
}
