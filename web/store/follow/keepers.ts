// Who takes the place of a spare copy whose file has been deleted.
import type { PhotoId } from '../../catalogue/photo.ts';
import type { View } from '../view.ts';

/**
 * The photo that stays in place of each of these, where there is one: the keeper that the user confirmed it
 * against, or else the best of its near copies. Frames of a burst are different pictures, so they need that
 * confirmation. Call this before removing them.
 */
export function keepersOf(view: View, leaving: PhotoId[]): Map<PhotoId, PhotoId> {
  const keepers = new Map<PhotoId, PhotoId>();
  if (leaving.length === 0) return keepers;
  const going = new Set(leaving);
  const stays = (id: PhotoId) => !going.has(id) && view.isLive(id);
  const confirmed = new Map(view.settings.stackChoices.confirmed);
  const bestCopies = new Map(
    view.nearCopies().flatMap((ids) => {
      const best = ids.find(stays);
      return ids.map((id) => [id, best] as const);
    }),
  );
  for (const id of leaving) {
    // A keeper may since have been confirmed against another.
    const chain = new Set([id]);
    for (const link of chain) if (!stays(link)) chain.add(confirmed.get(link) ?? link);
    const keeper = [...chain].find(stays) ?? bestCopies.get(id);
    if (keeper) keepers.set(id, keeper);
  }
  return keepers;
}

/** Those of the missing photos that the user listed for deleting, and whose keepers stay. */
export function listedAmong(view: View, missing: PhotoId[]): Set<PhotoId> {
  const going = new Set(missing);
  const isListed = ([spare, keeper]: [PhotoId, PhotoId]) =>
    going.has(spare) && !going.has(keeper) && view.isLive(keeper);
  return new Set(view.settings.stackChoices.confirmed.filter(isListed).map(([spare]) => spare));
}
