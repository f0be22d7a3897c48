// A removal takes facts and keys out of storage at once, and holds them in memory for Undo. Thumbnails
// can be gigabytes, so they stay where they are until `sweep`, which every opening of the library runs too.
import { unwrap } from 'idb';
import type { Location, Photo, PhotoId } from '../catalogue/photo.ts';
import { mergePhotos } from './arrivals.ts';
import { type State, thumbnailsOf } from './database.ts';
import type { Draft } from './draft.ts';
import type { Entry } from './entries.ts';
import { fingerprintOf, isUnder } from './locations.ts';
import type { Mirror } from './mirror.ts';
import type { Store } from './store.ts';

export const TOO_LATE = 'The removal can no longer be undone. Add the photos again to get them back.';

/** Whole photos, or places. A photo goes with its last place. */
export type Unwanted =
  { photos: PhotoId[] } | { folder: string } | { files: { id: PhotoId; location: Location }[] };

export interface Removal {
  id: string;
  /** How many photos went. */
  count: number;
  /** Every entry that went or lost a place, as it was and where it was. */
  touched: { chunk: number; index: number; entry: Entry }[];
  before: State;
}

/** The places that a photo keeps, or undefined if it is not concerned. */
function keptPlaces(unwanted: Unwanted): (photo: Photo) => Location[] | undefined {
  if ('photos' in unwanted) {
    const ids = new Set(unwanted.photos);
    return ({ id }) => (ids.has(id) ? [] : undefined);
  }
  const nameOf = (id: PhotoId, location: Location) => `${id} ${location.root} ${fingerprintOf(location)}`;
  const files = new Set(
    'files' in unwanted ? unwanted.files.map((file) => nameOf(file.id, file.location)) : [],
  );
  return ({ id, locations }) => {
    const kept = locations.filter((location) =>
      'folder' in unwanted ? !isUnder(location, unwanted.folder) : !files.has(nameOf(id, location)),
    );
    return kept.length < locations.length ? kept : undefined;
  };
}

async function sweepInto(draft: Draft, { state, chunks, catalogue }: Mirror): Promise<void> {
  if (!state.removal) return;
  const thumbnails = draft.transaction.objectStore('thumbnails');
  for (const number of state.removal.chunks) {
    const kept = new Set(chunks[number]);
    const stored = kept.size > 0 ? await thumbnails.getAllKeys(thumbnailsOf(number)) : [];
    if (kept.size === 0) unwrap(thumbnails).delete(thumbnailsOf(number));
    for (const key of stored) if (!kept.has(key[1])) unwrap(thumbnails).delete(key);
  }
  const places = catalogue.all().flatMap(({ locations }) => locations);
  const roots = new Set(places.map(({ root }) => root));
  for (const root of state.removal.roots) {
    if (!roots.has(root)) unwrap(draft.transaction.objectStore('handles')).delete(root);
  }
  const leftOut = state.leftOut.filter((folder) => places.some((place) => isUnder(place, folder)));
  if (leftOut.length < state.leftOut.length) draft.state.leftOut = leftOut;
  draft.state.removal = undefined;
}

/** Makes the removal final, unless it is so already. */
export function sweep(store: Store, id: string): Promise<void> {
  return store.write(async (draft) => {
    if (id === store.mirror.state.removal?.id) await sweepInto(draft, store.mirror);
  });
}

export function remove(store: Store, unwanted: Unwanted): Promise<Removal> {
  const keptBy = keptPlaces(unwanted);
  return store.write(async (draft) => {
    const { mirror } = store;
    await sweepInto(draft, mirror);
    const concerned = mirror.catalogue.all().filter(keptBy);
    const chunks = [...new Set(concerned.map(({ id }) => mirror.chunkOf(id) as number))];
    const touched: Removal['touched'] = [];
    const gone = new Set<PhotoId>();
    for (const chunk of chunks) {
      const entries = draft.chunk(chunk);
      for (const [index, entry] of entries.splice(0).entries()) {
        const locations = keptBy(entry.photo);
        if (locations) touched.push({ chunk, index, entry });
        if (locations?.length === 0) gone.add(entry.photo.id);
        else entries.push(locations ? { ...entry, photo: { ...entry.photo, locations } } : entry);
      }
    }
    const before = mirror.state;
    const without = (ids: PhotoId[]) => ids.filter((id) => !gone.has(id));
    const roots = [...new Set(concerned.flatMap(({ locations }) => locations.map(({ root }) => root)))];
    const id = crypto.randomUUID();
    draft.state.selection = without(before.selection);
    draft.state.albums = before.albums.map(({ name, photos }) => ({ name, photos: without(photos) }));
    draft.state.removal = { id, chunks, roots };
    return { id, count: gone.size, touched, before };
  });
}

export function undo(store: Store, { id, touched, before }: Removal): Promise<void> {
  return store.write((draft) => {
    const { state, catalogue } = store.mirror;
    if (state.removal?.id !== id || state.rearranged !== before.rearranged) {
      throw new Error(TOO_LATE);
    }
    const back = new Set(touched.map(({ entry }) => entry.photo.id));
    for (const { chunk, index, entry } of touched) {
      if (catalogue.get(entry.photo.id)) draft.amend(entry.photo.id, (now) => mergePhotos(entry.photo, now));
      else draft.chunk(chunk).splice(index, 0, entry);
    }
    const rejoined = (now: PhotoId[], then: PhotoId[] = []) => {
      const current = new Set(now);
      return [...new Set([...then.filter((photo) => back.has(photo) || current.has(photo)), ...now])];
    };
    draft.state.selection = rejoined(state.selection, before.selection);
    draft.state.albums = state.albums.map(({ name, photos }) => ({
      name,
      photos: rejoined(photos, before.albums.find((album) => album.name === name)?.photos),
    }));
    draft.rearranges = true;
  });
}
