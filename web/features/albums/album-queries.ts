import { inOrder, withFilter } from '../../catalogue/moves.ts';
import { albumLabel, isRanked, partsOf, type Query } from '../../catalogue/query.ts';

/** An album opens in its owner's order, unless the user has asked for another or is searching. */
export const intoAlbum = (query: Query, id: string): Query =>
  withFilter(query.order === 'best' && !isRanked(query) ? inOrder(query, 'album') : query, albumLabel(id));

export const outOfAlbums = (query: Query): Query => ({
  ...(query.order === 'album' ? inOrder(query, 'best') : query),
  filters: query.filters.filter((group) => !group.every((label) => partsOf(label).kind === 'album')),
});
