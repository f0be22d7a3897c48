// Albums as the page lists them.
import type { PhotoId } from '../catalogue/photo.ts';
import { daysLeftSince } from './days-left.ts';
import { DELETED_ALBUMS } from './deleted-albums.ts';
import type { Album } from './schema.ts';
import type { View } from './view.ts';

export interface AlbumSummary {
  id: string;
  name: string;
  count: number;
  /** The chosen one, or else the first. */
  cover?: PhotoId;
}

export interface DeletedAlbum extends AlbumSummary {
  daysLeft: number;
}

export function summaryOf(view: View, id: string, { name, photos, cover }: Omit<Album, 'id'>): AlbumSummary {
  const present = view.present(photos);
  return { id, name, count: present.length, cover: cover && view.isLive(cover) ? cover : present[0] };
}

/** The latest first. */
export const deletedAlbumsOf = (view: View): DeletedAlbum[] =>
  [...view.table(DELETED_ALBUMS).entries()]
    .sort(([, a], [, b]) => b.at - a.at)
    .map(([id, album]) => ({ ...summaryOf(view, id, album), daysLeft: daysLeftSince(album.at) }))
    .filter(({ daysLeft }) => daysLeft > 0);
