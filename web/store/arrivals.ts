import { unwrap } from 'idb';
import { joinBytes } from '../base/bytes.ts';
import { counted } from '../base/wording.ts';
import type { KeySettings, Location, Photo, PhotoId } from '../catalogue/photo.ts';
import type { RootHandle } from './database.ts';
import type { Draft } from './draft.ts';
import { KEY_BYTES, recordAt } from './entries.ts';
import type { ImportedPhoto, Root } from './import/target.ts';
import { hasOwnRoot, mayCoincide, mergeLocations, NAMED_ROOT } from './locations.ts';
import type { Mirror } from './mirror.ts';
import type { Store } from './store.ts';

export const MAX_PHOTOS = 250_000;

export const fullMessage = (limit: number): string =>
  `A library holds at most ${counted(limit)}. Remove some to make room for more.`;

/** A photo on its way in. One from a backup may bring its key. */
export interface Arrival extends ImportedPhoto {
  key?: Uint8Array;
}

export interface Recognition {
  id: PhotoId;
  /** False where only its name says that this is the same folder as before. */
  sure: boolean;
}

/** A photo that comes again brings its new places, and any fact that was missing. */
export const mergePhotos = (known: Photo, found: Photo): Photo => ({
  ...found,
  ...known,
  taken: known.taken ?? found.taken,
  locations: mergeLocations(known.locations, found.locations),
});

/** Files as many as there is room for. */
export function file(
  draft: Draft,
  { catalogue, state }: Mirror,
  arrivals: Arrival[],
  limit: number,
): { added: number; refused: number } {
  const keySettings = draft.state.keySettings ?? state.keySettings;
  const fresh = new Map<PhotoId, Arrival>();
  for (const { description, thumbnail, key, ...photo } of arrivals) {
    const twin = fresh.get(photo.id);
    if (catalogue.get(photo.id)) draft.amend(photo.id, (known) => mergePhotos(known, photo));
    else fresh.set(photo.id, { ...(twin ? mergePhotos(twin, photo) : photo), description, thumbnail, key });
  }
  const admitted = [...fresh.values()].slice(0, Math.max(0, limit - catalogue.size));
  const descriptions = admitted.map(({ description }) => description);
  const keys = admitted.every(({ key }) => key)
    ? new Uint8Array()
    : catalogue.chooseKeys(joinBytes(descriptions), keySettings);
  const thumbnails = unwrap(draft.transaction.objectStore('thumbnails'));
  for (const [index, { description, thumbnail, key, ...photo }] of admitted.entries()) {
    const chunk = draft.append({ photo, description, key: key ?? recordAt(keys, index, KEY_BYTES) });
    // A view would be stored with the whole of its buffer.
    thumbnails.put(thumbnail.slice(), [chunk, photo.id]);
  }
  // From its first photo on, a library keeps its rule, whatever the default of a later release.
  if (catalogue.size === 0) draft.state.keySettings = keySettings;
  return { added: admitted.length, refused: fresh.size - admitted.length };
}

/** Resolves to the number of new photos. */
export async function add(store: Store, arrivals: Arrival[], limit: number): Promise<number> {
  const { added, refused } = await store.write((draft) => file(draft, store.mirror, arrivals, limit));
  if (refused > 0) throw new Error(fullMessage(limit));
  return added;
}

/** For each file, the photo that was found there with the same size and time. A loose file has no "there". */
export function recognise(store: Store, locations: Location[]): Promise<(Recognition | undefined)[]> {
  return store.read(() =>
    locations.map((location) => {
      if (location.root === '') return undefined;
      const matches = store.mirror.foundAt(location).filter((known) => mayCoincide(known.location, location));
      const sure = matches.find((known) => hasOwnRoot(location) && known.location.root === location.root);
      const match = sure ?? matches[0];
      return match && { id: match.id, sure: match === sure };
    }),
  );
}

export function relocate(store: Store, moves: { id: PhotoId; location: Location }[]): Promise<void> {
  return store.write((draft) => {
    for (const { id, location } of moves) {
      draft.amend(id, (photo) => ({ ...photo, locations: mergeLocations(photo.locations, [location]) }));
    }
  });
}

export const handleOf = (store: Store, root: string): Promise<RootHandle | undefined> =>
  store.read((transaction) => transaction.objectStore('handles').get(root));

export async function rootId(store: Store, { handle }: Root): Promise<string> {
  if (!handle) return NAMED_ROOT;
  const [ids, known] = await store.read((transaction) => {
    const handles = transaction.objectStore('handles');
    return Promise.all([handles.getAllKeys(), handles.getAll()]);
  });
  for (const [index, id] of ids.entries()) if (await known[index]?.isSameEntry(handle)) return id;
  const id = crypto.randomUUID();
  return store.write((draft) => draft.transaction.objectStore('handles').put(handle, id));
}

export function rekey(store: Store, settings: KeySettings): Promise<void> {
  return store.write((draft) => {
    draft.rearranges = true;
    draft.state.keySettings = settings;
    store.mirror.catalogue.rekey(settings);
    for (const number of store.mirror.chunks.keys()) draft.chunk(number);
  });
}
