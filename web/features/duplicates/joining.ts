// What joins the list of spare files for this visit: whole folders, and photos that the user removed.
import { signal } from '@preact/signals';
import type { Photo, PhotoId } from '../../catalogue/photo.ts';
import { service } from '../../library/connection.ts';
import { isPermitted } from '../../library/originals.ts';
import { type Presence, prober } from '../../store/import/handles.ts';
import { belowTop } from '../../store/locations.ts';

/** The latest choice comes last. */
export const spareFolders = signal<string[]>([]);
export const listedJunk = signal<ReadonlySet<PhotoId>>(new Set());

/** The photos that the user removed, with those of their files that are not known to be gone by now. */
export async function removedPhotos(): Promise<Photo[]> {
  const photos = await service.removedByHand();
  const probers = new Map<string, (path: string) => Promise<Presence>>();
  for (const root of new Set(photos.flatMap(({ locations }) => locations.map(({ root }) => root)))) {
    const handle = await service.handle(root);
    if (handle?.kind === 'directory' && (await isPermitted(handle))) probers.set(root, prober(handle));
  }
  return Promise.all(
    photos.map(async (photo) => {
      const presences = await Promise.all(
        photo.locations.map(({ root, path }) => probers.get(root)?.(belowTop(path))),
      );
      return { ...photo, locations: photo.locations.filter((_, at) => presences[at] !== 'gone') };
    }),
  );
}
