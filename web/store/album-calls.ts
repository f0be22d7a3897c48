import type { PhotoId } from '../catalogue/photo.ts';
import { FAVOURITES } from '../catalogue/query.ts';
import { ALBUMS, type Album } from './schema.ts';
import type { Store } from './store.ts';
import type { View } from './view.ts';

type Content = Omit<Album, 'id'>;

const NO_HEARTS: Content = { name: 'Favourites', photos: [] };

function albumOf(view: View, id: string): Content {
  const album = view.table(ALBUMS).get(id) ?? (id === FAVOURITES ? NO_HEARTS : undefined);
  if (!album) throw new Error('This album has been deleted.');
  return album;
}

function cleanName(name: string): string {
  if (!name.trim()) throw new Error('An album needs a name.');
  return name.trim();
}

/** An album keeps its removed photos in their places, for when they come back. No call here shows them. */
export function albumCalls(store: Store) {
  const change = (id: string, changed: (album: Content, view: View) => Partial<Content>) =>
    store.write((draft) => {
      const album = albumOf(draft, id);
      draft.table(ALBUMS).set(id, { ...album, ...changed(album, draft) });
    });

  return {
    albumPhotos: (id: string) => store.read((view) => view.present(view.table(ALBUMS).get(id)?.photos ?? [])),

    /** The ids of the albums that hold the photo, the hearts aside. */
    albumIdsOf: (photo: PhotoId) =>
      store.read((view) =>
        Array.from(view.table(ALBUMS).entries()).flatMap(([id, { photos }]) =>
          id !== FAVOURITES && photos.includes(photo) ? id : [],
        ),
      ),

    createAlbum: (name: string, ids: PhotoId[]) =>
      store.write((draft) => {
        const id: string = crypto.randomUUID();
        draft.table(ALBUMS).set(id, { name: cleanName(name), photos: draft.present(ids) });
        return id;
      }),

    addToAlbum: (id: string, ids: PhotoId[]) =>
      change(id, ({ photos }, view) => ({ photos: [...new Set([...photos, ...view.present(ids)])] })),

    takeOutOfAlbum(id: string, ids: PhotoId[]): Promise<void> {
      const out = new Set(ids);
      return change(id, ({ photos, cover }) => ({
        photos: photos.filter((photo) => !out.has(photo)),
        cover: cover && out.has(cover) ? undefined : cover,
      }));
    },

    renameAlbum: (id: string, name: string) => change(id, () => ({ name: cleanName(name) })),

    /** These photos swap places so as to come in this order. Any other keeps its own, such as one just added. */
    orderAlbum: (id: string, ids: PhotoId[]) =>
      change(id, ({ photos }) => {
        const members = new Set(photos);
        const moving = new Set(ids.filter((photo) => members.has(photo)));
        const next = moving.values();
        return {
          photos: photos.map((photo) => (moving.has(photo) ? (next.next().value as PhotoId) : photo)),
        };
      }),

    setAlbumCover: (id: string, cover: PhotoId | undefined) =>
      change(id, (album) => ({ cover: cover && !album.photos.includes(cover) ? album.cover : cover })),

    /** Resolves to what `restoreAlbum` takes. */
    deleteAlbum: (id: string) =>
      store.write((draft): Album => {
        const album = albumOf(draft, id);
        draft.table(ALBUMS).delete(id);
        return { ...album, id };
      }),

    restoreAlbum: ({ id, ...album }: Album) =>
      store.write((draft) => {
        if (!draft.table(ALBUMS).has(id)) draft.table(ALBUMS).set(id, album);
      }),
  };
}
