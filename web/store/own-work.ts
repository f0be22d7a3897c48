// What the user has said about photos, when a photo is erased or another takes its place.
import type { PhotoId } from '../catalogue/photo.ts';
import { DELETED_ALBUMS } from './deleted-albums.ts';
import {
  ALBUMS,
  type Album,
  BY_PHOTO,
  PASSED_ON,
  SELECTION,
  SETTINGS,
  type Settings,
  SITES,
} from './schema.ts';
import type { DraftRows, Table } from './tables.ts';

interface Editable {
  readonly settings: Pick<Settings, 'stackChoices'>;
  table<Value>(table: Table<Value>): DraftRows<Value>;
}

/** Deleted albums too, since they may come back. `changed` gives nothing for one that stays as it is. */
function changeAlbums(
  draft: Editable,
  changed: (album: Omit<Album, 'id'>) => Partial<Album> | undefined,
): void {
  const changeRows = <Row extends Omit<Album, 'id'>>(rows: DraftRows<Row>) => {
    for (const [id, album] of rows.entries()) {
      const change = changed(album);
      if (change) rows.set(id, { ...album, ...change });
    }
  };
  changeRows(draft.table(ALBUMS));
  changeRows(draft.table(DELETED_ALBUMS));
}

export function forgetWorkOn(draft: Editable, ids: ReadonlySet<PhotoId>, paths: ReadonlySet<string>): void {
  const isConcerned = (list: PhotoId[]) => list.some((id) => ids.has(id));
  const without = (list: PhotoId[]) => list.filter((id) => !ids.has(id));
  for (const table of BY_PHOTO) for (const id of ids) draft.table(table).delete(id);
  changeAlbums(draft, ({ photos, cover }) =>
    isConcerned(photos) ? { photos: without(photos), cover: cover && without([cover])[0] } : undefined,
  );
  for (const [id, site] of draft.table(SITES).entries()) {
    if (!isConcerned([...site.photos, ...site.unticked])) continue;
    draft.table(SITES).set(id, { ...site, photos: without(site.photos), unticked: without(site.unticked) });
  }
  const { apart, keepers, confirmed, keptFiles } = draft.settings.stackChoices;
  if (
    !isConcerned([...apart, ...keepers, ...confirmed.flat()]) &&
    !keptFiles?.some((path) => paths.has(path))
  )
    return;
  draft.table(SETTINGS).set('stackChoices', {
    apart: without(apart),
    keepers: without(keepers),
    keptFiles: keptFiles?.filter((path) => !paths.has(path)),
    confirmed: confirmed.filter((pair) => !isConcerned(pair)),
  });
}

/** The photos of which the user has said something that `passOn` hands down. */
export const markedPhotos = (draft: Editable): Set<PhotoId> =>
  new Set([
    ...draft
      .table(ALBUMS)
      .entries()
      .flatMap(([, { photos }]) => photos),
    ...draft
      .table(SITES)
      .entries()
      .flatMap(([, { unticked }]) => unticked),
    ...PASSED_ON.flatMap((table) => draft.table(table).entries()).map(([id]) => id),
  ]);

/** The photos that `passOn` has given marks in a draft. */
export const heirsIn = new WeakMap<Editable, Set<PhotoId>>();

/**
 * An edited file is a new photo, which takes the place of the one before it in albums and the selection,
 * with its corrections. It joins no site, since nobody has reviewed it, but a refusal holds for it too.
 * Call this before removing.
 */
export function passOn(draft: Editable, successors: Map<PhotoId, PhotoId>): void {
  heirsIn.set(draft, new Set([...(heirsIn.get(draft) ?? []), ...successors.values()]));
  const inherit = <Value>(rows: DraftRows<Value>) => {
    for (const [old, successor] of successors) {
      const value = rows.get(old);
      if (value !== undefined && !rows.has(successor)) rows.set(successor, value);
    }
  };
  for (const table of [SELECTION, ...PASSED_ON]) inherit<unknown>(draft.table(table));
  for (const [id, site] of draft.table(SITES).entries()) {
    const reviewed = new Set(site.photos);
    const refused = [...new Set(site.unticked.flatMap((photo) => successors.get(photo) ?? []))].filter(
      (photo) => !reviewed.has(photo),
    );
    if (refused.length > 0)
      draft
        .table(SITES)
        .set(id, { ...site, photos: [...site.photos, ...refused], unticked: [...site.unticked, ...refused] });
  }
  changeAlbums(draft, ({ photos, cover }) => {
    if (!photos.some((photo) => successors.has(photo))) return undefined;
    const joined = new Set(photos.flatMap((photo) => [photo, successors.get(photo) ?? photo]));
    return { photos: [...joined], cover: cover && (successors.get(cover) ?? cover) };
  });
}
