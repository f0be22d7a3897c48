// Joins the user's own work in a backup with that in the library. Where the two disagree, the library's stands.
import { union } from '../../base/union.ts';
import { mergeStackChoices } from '../../catalogue/likeness.ts';
import type { PhotoId } from '../../catalogue/photo.ts';
import { FAVOURITES } from '../../catalogue/query.ts';
import type { Draft } from '../draft.ts';
import { ALBUMS, CORRECTED_DATES, REMOVALS, SELECTION, SITES, TAKEN_OFF } from '../schema.ts';
import { albumOfOffer, joinSites, placeOf } from '../sites.ts';
import type { Table } from '../tables.ts';
import type { Backup } from './read.ts';

/** The library's ids for those of the backup's photos that it may hear of. */
type Ours = (theirs: PhotoId[]) => PhotoId[];

const rowsOf = <Value>({ tables }: Backup, { name }: Table<Value>) =>
  (tables.get(name) ?? new Map()) as Map<string, Value>;

/** An album is the same one by its id, or else by its name. Gives the id here of each of theirs. */
function mergeAlbums(draft: Draft, backup: Backup, ours: Ours): Map<string, string> {
  const placed = new Map<string, string>();
  const [albums, theirs] = [draft.table(ALBUMS), rowsOf(backup, ALBUMS)];
  const unmatched = new Map(albums.entries().filter(([id]) => id !== FAVOURITES && !theirs.has(id)));
  for (const [theirId, { name, photos, cover }] of theirs) {
    const isPlaced = theirId === FAVOURITES || albums.has(theirId);
    const id = (!isPlaced && [...unmatched].find(([, album]) => album.name === name)?.[0]) || theirId;
    unmatched.delete(id);
    placed.set(theirId, id);
    const mine = albums.get(id);
    albums.set(id, {
      name: mine?.name ?? name,
      photos: union(mine?.photos ?? [], ours(photos)),
      cover: mine?.cover ?? ours(cover ? [cover] : [])[0],
    });
  }
  return placed;
}

/** A site is the same one by its id, or else by its album. An untick in either stands. */
function mergeSites(draft: Draft, backup: Backup, ours: Ours, albums: Map<string, string>): void {
  const sites = draft.table(SITES);
  const mine = sites.entries();
  for (const [theirId, { despite = {}, ...site }] of rowsOf(backup, SITES)) {
    const album = albums.get(albumOfOffer(site.options.offer) ?? '');
    const [cover] = ours([String(site.options.cover)]);
    const options: typeof site.options = {
      ...site.options,
      ...(album && { offer: `album:${album}` }),
      ...(cover && { cover }),
    };
    const overruled = Object.entries(despite).flatMap(([id, holds]) => ours([id]).map((it) => [it, holds]));
    const theirs = {
      ...site,
      options,
      photos: ours(site.photos),
      unticked: ours(site.unticked),
      ...(overruled.length > 0 && { despite: Object.fromEntries(overruled) }),
    };
    const id = placeOf(theirId, options, mine);
    sites.set(id, joinSites(sites.get(id), theirs));
  }
}

/** `matches` has the library's id for each of the backup's photos. */
export function mergeWork(draft: Draft, backup: Backup, matches: Map<PhotoId, PhotoId>): void {
  const formerly = new Map<PhotoId, PhotoId>();
  // A removal in the backup takes nothing out of the library.
  for (const [id, removal] of rowsOf(backup, REMOVALS)) {
    const known = [id, ...(removal.hashes ?? [])].map((hash) => draft.find(hash)).find(Boolean);
    if (!known) draft.table(REMOVALS).set(id, removal);
    formerly.set(id, known?.id ?? id);
  }
  const ours: Ours = (theirs) =>
    [...new Set(theirs.flatMap((id) => matches.get(id) ?? formerly.get(id) ?? []))].filter(
      (id) => draft.table(REMOVALS).get(id)?.cause !== 'private',
    );
  const mergeByPhoto = <Value>(
    table: Table<Value>,
    merged: (mine: Value | undefined, theirs: Value) => Value,
  ) => {
    for (const [theirId, value] of rowsOf(backup, table)) {
      for (const id of ours([theirId])) draft.table(table).set(id, merged(draft.table(table).get(id), value));
    }
  };
  mergeByPhoto(CORRECTED_DATES, (mine, theirs) => mine ?? theirs);
  mergeByPhoto(TAKEN_OFF, (mine = [], theirs) => union(mine, theirs));
  for (const id of draft.present(ours([...rowsOf(backup, SELECTION).keys()])))
    draft.table(SELECTION).set(id, true);
  mergeSites(draft, backup, ours, mergeAlbums(draft, backup, ours));
  draft.set(
    'stackChoices',
    mergeStackChoices(draft.settings.stackChoices, backup.manifest.stackChoices, (id) => ours([id])[0]),
  );
}
