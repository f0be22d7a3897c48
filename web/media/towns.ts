type Located = { position?: readonly [number, number]; town?: string };

/** The photo with the town of its position. The list of towns is loaded for the first that has one. */
export async function withTown<Photo extends Located>(photo: Photo): Promise<Photo> {
  const town = photo.position && (await import('./gazetteer.ts')).townAt(photo.position);
  if (town === photo.town) return photo;
  const { town: _, ...rest } = photo;
  return (town ? { ...rest, town } : rest) as Photo;
}

/** The levels of a photo's `town`. One that lies far from any town has only the first two. */
export function townParts(path: string): { country: string; region?: string; town?: string } {
  const [country = '', region, town] = path.split('/').map((name) => name.replaceAll('∕', '/'));
  return { country, region, town };
}

/** The paths of the towns, regions and countries that a typed name may mean, the likeliest first. */
export const findTowns = async (typed: string, limit = 8): Promise<string[]> =>
  (await import('./gazetteer.ts')).townsCalled(typed, limit);
