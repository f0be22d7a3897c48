// Passes what the mirror has taken in on to the catalogue and the page. Neither sees a removed photo.
import type { Catalogue } from '../catalogue/catalogue.ts';
import type { StackChoices } from '../catalogue/likeness.ts';
import type { KeySettings, PhotoId } from '../catalogue/photo.ts';
import { FAVOURITES } from '../catalogue/query.ts';
import { type AlbumSummary, type DeletedAlbum, deletedAlbumsOf, summaryOf } from './album-summaries.ts';
import { DELETED_ALBUMS } from './deleted-albums.ts';
import { ROOTS, videoCountOf } from './follow/tables.ts';
import type { Intake } from './mirror.ts';
import { ALBUMS, CORRECTED_DATES, type SavedSite, SELECTION, SETTINGS, SITES, TAKEN_OFF } from './schema.ts';
import type { Table } from './tables.ts';
import type { View } from './view.ts';

/** A field is absent where nothing has changed. */
export interface Changes {
  size: number;
  /** Whether a page may look different now. */
  pages: boolean;
  redrawn: PhotoId[];
  keySettings?: KeySettings;
  leftOut?: string[];
  stackChoices?: StackChoices;
  albums?: AlbumSummary[];
  deletedAlbums?: DeletedAlbum[];
  hearts?: PhotoId[];
  sites?: SavedSite[];
  removedCount?: number;
  selection?: { isAnew: boolean; added: PhotoId[]; deleted: PhotoId[] };
  videoCount?: number;
}

function spreadAlbums(catalogue: Catalogue, view: View): Pick<Changes, 'albums' | 'hearts'> {
  const albums = Array.from(view.table(ALBUMS).entries(), ([id, album]) => ({
    ...album,
    id,
    photos: view.present(album.photos),
  }));
  catalogue.setAlbums(albums);
  return {
    hearts: albums.find(({ id }) => id === FAVOURITES)?.photos ?? [],
    albums: albums.filter(({ id }) => id !== FAVOURITES).map((album) => summaryOf(view, album.id, album)),
  };
}

export function spreadChanges(catalogue: Catalogue, view: View, intake: Intake): Changes {
  const { isAnew, tables, hasRemovals, redrawn } = intake;
  const revisionBefore = catalogue.revision;
  const isTouched = ({ name }: Table<unknown>) => isAnew || hasRemovals || tables.has(name);
  const changes: Changes = { size: view.size, pages: isAnew || intake.chunks.size > 0, redrawn };
  if (isTouched(SETTINGS)) {
    const { keySettings, leftOut, stackChoices } = view.settings;
    catalogue.setLeftOut(leftOut);
    catalogue.setStackChoices(stackChoices);
    Object.assign(changes, { keySettings, leftOut, stackChoices });
  }
  if (isTouched(CORRECTED_DATES)) catalogue.setCorrectedDates(new Map(view.table(CORRECTED_DATES).entries()));
  if (isTouched(TAKEN_OFF)) catalogue.setTakenOff(new Map(view.table(TAKEN_OFF).entries()));
  if (isTouched(ALBUMS)) Object.assign(changes, spreadAlbums(catalogue, view));
  if (isTouched(DELETED_ALBUMS)) changes.deletedAlbums = deletedAlbumsOf(view);
  if (isTouched(SITES)) {
    changes.sites = Array.from(view.table(SITES).entries(), ([id, site]) => ({
      ...site,
      id,
      photos: view.present(site.photos),
    }));
  }
  if (isTouched(ROOTS)) changes.videoCount = videoCountOf(view);
  if (isAnew || hasRemovals) changes.removedCount = view.removedPhotos().length;
  if (isAnew || intake.selection.length + intake.left.length > 0) {
    const isSelected = (id: PhotoId) => view.table(SELECTION).has(id) && view.photo(id) !== undefined;
    const ids = [...intake.selection, ...intake.left];
    changes.selection = {
      isAnew,
      added: ids.filter(isSelected),
      deleted: isAnew ? [] : ids.filter((id) => !isSelected(id)),
    };
  }
  changes.pages ||= catalogue.revision !== revisionBefore;
  return changes;
}
