// What follows from where a photo was taken. The data is loaded for the first photo that needs it.
import type { Facts } from '../catalogue/photo.ts';
import { inZone } from './facts/zones.ts';

type Located = Pick<Facts, 'position' | 'place' | 'town' | 'taken' | 'offset' | 'offsetFrom'>;

async function whereIs({ position, place }: Located): Promise<Pick<Facts, 'town'> & { zone?: string }> {
  if (position) return (await import('./places/gazetteer.ts')).placeAt(position);
  return place ? (await import('./places/names.ts')).townWritten(place) : {};
}

/** The photo with the town and the time zone of its position, or else of its written place. The same if it has them. */
export async function withTown<Photo extends Located>(photo: Photo): Promise<Photo> {
  const { zone, town } = await whereIs(photo);
  const changes = Object.entries({ town, ...(zone && inZone(photo, zone)) }).filter(
    ([name, value]) => value !== photo[name as keyof Located],
  );
  if (changes.length === 0) return photo;
  const changed: Record<string, unknown> = { ...photo, ...Object.fromEntries(changes) };
  for (const [name, value] of changes) if (value === undefined) delete changed[name];
  return changed as Photo;
}

/** The levels of a photo's `town`. One that lies far from any town has only the first one or two. */
export function townParts(path: string): {
  country: string;
  region?: string;
  town?: string;
  district?: string;
} {
  const [country = '', region, town, district] = path.split('/').map((name) => name.replaceAll('∕', '/'));
  return { country, region, town, district };
}

/** The paths of the towns, regions and countries that a typed name may mean, the likeliest first. */
export const findTowns = async (typed: string, limit = 8): Promise<string[]> =>
  (await import('./places/names.ts')).townsCalled(typed, limit);
