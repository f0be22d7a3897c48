// The hearts and albums of an export become the user's own.
import type { Photo, PhotoId } from '../../catalogue/photo.ts';
import { albumsAmong } from '../../media/sidecars/albums.ts';
import { type SidecarFacts, sidecarsAt } from '../../media/sidecars/sidecar-facts.ts';
import type { Draft } from '../draft.ts';
import { hadItsHeart } from '../upgrades/earlier-facts.ts';
import { takeInMarks } from '../work/taking-in.ts';
import { othersOf, rootsOf } from './tables.ts';

/** Apple lists the hearts as an album too. */
const HEARTS = /^favou?rites$/i;

const isFavourite = ({ locations }: Photo): boolean =>
  locations.some(
    (it) => it.sidecars?.includes('isFavourite') && sidecarsAt(it).some((each) => each.isFavourite),
  );

const oldestFirst = (photos: Photo[]): PhotoId[] =>
  photos.sort(({ taken: a = '' }, { taken: b = '' }) => Number(a > b) - Number(a < b)).map(({ id }) => id);

/** A mark that was taken in before is passed over, so this undoes nothing that the user did since. */
export function adoptMarks(draft: Draft, photos: Photo[]): void {
  const found = rootsOf(draft).flatMap(({ name }) =>
    [...othersOf(draft, name)].flatMap(([path, { facts }]): [string, SidecarFacts][] =>
      facts?.kind === 'album' ? [[path, facts]] : [],
    ),
  );
  const albumsOf = albumsAmong(found);
  const albums = new Map<string, Photo[]>(found.map(([, { title = '' }]) => [title, []]));
  const hearts: Photo[] = [];
  for (const photo of photos) {
    const titles =
      found.length > 0 ? [...new Set(photo.locations.flatMap(({ path }) => albumsOf(path)))] : [];
    for (const title of titles) if (!HEARTS.test(title)) albums.get(title)?.push(photo);
    if ((isFavourite(photo) || titles.some((title) => HEARTS.test(title))) && !hadItsHeart(photo))
      hearts.push(photo);
  }
  takeInMarks(draft, {
    hearts: oldestFirst(hearts),
    albums: new Map(Array.from(albums, ([title, members]) => [title, oldestFirst(members)])),
  });
}
