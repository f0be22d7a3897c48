import type { PhotoId } from '../../catalogue/photo.ts';
import { type Place, topPlace } from '../../catalogue/place.ts';
import { library } from '../../library/library.ts';

export interface Source {
  name: string;
  ids: PhotoId[];
}

/**
 * The sets that can be published, as they are now: photos that an import adds later were never shown here.
 * The first is what the user most likely came for. Pages leave out the folders that the user left out.
 */
export async function sourcesAt(place: Place): Promise<Source[]> {
  const { browsing, selection, albums, leftOut } = library;
  const [all, here] = await Promise.all([browsing.ids(topPlace), browsing.ids(place)]);
  const whole = leftOut.value.length > 0 ? 'The library, without the folders left out' : 'The whole library';
  return [
    { name: 'The selection', ids: [...selection.value] },
    { name: 'The photos on this page', ids: here.length < all.length ? here : [] },
    { name: whole, ids: all },
    ...albums.value.map(({ name, photos }) => ({ name: `Album: ${name}`, ids: photos })),
  ].filter(({ ids }) => ids.length > 0);
}
