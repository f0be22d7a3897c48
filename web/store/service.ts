import { toBase64 } from '@exodus/bytes/base64.js';
import type { Remote } from 'comlink';
import { thumbnailType } from '../base/bytes.ts';
import type { KeySettings, Location, Photo, PhotoId } from '../catalogue/photo.ts';
import { stemOf } from '../media/names.ts';
import { mergeAlbums, passOn } from './albums.ts';
import * as filing from './arrivals.ts';
import { backupCalls } from './backup-calls.ts';
import { foldersOf } from './folders.ts';
import type { ImportedPhoto, Root } from './import/target.ts';
import { isUnder } from './locations.ts';
import * as removals from './removal.ts';
import type { Store } from './store.ts';

export type LibraryService = ReturnType<typeof libraryService>;
/** The service as the page has it, or as it stands. */
export type LibraryCalls = Remote<LibraryService> | LibraryService;

/** All that the page can ask of the library. */
export function libraryService(store: Store, limit = filing.MAX_PHOTOS) {
  const { mirror } = store;
  const { catalogue } = mirror;
  let lastRemoval: removals.Removal | undefined;

  return {
    ...backupCalls(store, limit),
    keyRules: () => catalogue.keyRules,
    defaultKeySettings: () => catalogue.defaultKeySettings,
    filed: (ids?: PhotoId[]) => store.read(() => catalogue.filed(ids)),
    thumbnails: (ids: PhotoId[]) => store.thumbnails(ids),
    /** As `data:` URLs. Each `blob:` URL costs several round trips to the browser's main process. */
    thumbnailUrls: async (ids: PhotoId[]) =>
      (await store.thumbnails(ids)).map(
        (bytes) => bytes && `data:${thumbnailType(bytes)};base64,${toBase64(bytes)}`,
      ),
    folders: () => foldersOf(catalogue.all()),
    handle: (root: string) => filing.handleOf(store, root),
    placesUnder: (folder: string) =>
      catalogue.all().flatMap(({ locations }) => locations.filter((location) => isUnder(location, folder))),
    filesUnder: (root: string) =>
      catalogue
        .all()
        .flatMap(({ id, locations }) =>
          locations.filter((location) => location.root === root).map((location) => ({ id, location })),
        ),

    namesakes(stems: string[]): Photo[] {
      const wanted = new Set(stems);
      return catalogue
        .all()
        .filter(({ locations }) => locations.some(({ path }) => wanted.has(stemOf(path))));
    },
    rootId: (root: Root) => filing.rootId(store, root),
    recognise: (locations: Location[]) => filing.recognise(store, locations),
    relocate: (moves: { id: PhotoId; location: Location }[]) => filing.relocate(store, moves),
    add: (photos: ImportedPhoto[]) => filing.add(store, photos, limit),
    rekey: (settings: KeySettings) => filing.rekey(store, settings),

    setLeftOut: (leftOut: string[]) =>
      store.write(({ state }) => {
        state.leftOut = leftOut;
      }),
    select: (ids: PhotoId[]) =>
      store.write(({ state }) => {
        state.selection = mirror.present(ids);
      }),
    /** Makes the album if there is none of this name. */
    addToAlbum: (name: string, ids: PhotoId[]) =>
      store.write(({ state }) => {
        state.albums = mergeAlbums(mirror, [{ name, photos: ids }]);
      }),
    passOn: (successors: Map<PhotoId, PhotoId>) => store.write((draft) => passOn(draft, mirror, successors)),
    deleteAlbum: (name: string) =>
      store.write(({ state }) => {
        state.albums = mirror.state.albums.filter((album) => album.name !== name);
      }),

    /** Resolves to the number of photos that went. */
    async remove(unwanted: removals.Unwanted): Promise<number> {
      lastRemoval = await removals.remove(store, unwanted);
      return lastRemoval.count;
    },
    /** Ends the time in which this tab's last removal can be undone. */
    async settleRemoval(outcome: 'undo' | 'keep'): Promise<void> {
      const removal = lastRemoval;
      lastRemoval = undefined;
      if (!removal && outcome === 'undo') throw new Error(removals.TOO_LATE);
      if (!removal) return;
      try {
        if (outcome === 'undo') await removals.undo(store, removal);
      } finally {
        await removals.sweep(store, removal.id);
      }
    },
    clear(): Promise<void> {
      lastRemoval = undefined;
      return store.erase();
    },
  };
}
