import { inOrder, withFilter } from '../../catalogue/moves.ts';
import { albumLabel, isRanked, partsOf, type Query } from '../../catalogue/query.ts';

/** An album opens in its owner's order, unless the user is searching. */
export const intoAlbum = (query: Query, id: string): Query =>
  withFilter(inOrder(query, isRanked(query) ? 'best' : 'album'), albumLabel(id));

export const outOfAlbums = (query: Query): Query => ({
  ...(query.order === 'album' ? inOrder(query, 'best') : query),
  filters: query.filters.filter((group) => !group.every((label) => partsOf(label).kind === 'album')),
});
