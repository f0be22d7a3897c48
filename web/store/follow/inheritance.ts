// Hands a spare copy's marks to its keeper in a way that Undo can take back.
import type { PhotoId } from '../../catalogue/photo.ts';
import type { Draft } from '../draft.ts';
import { passOn } from '../own-work.ts';
import { ALBUMS, PASSED_ON } from '../schema.ts';

/** What the keepers had not had before. */
export interface Inheritance {
  /** Each spare photo's keeper. */
  keepers: Map<PhotoId, PhotoId>;
  /** For each of `PASSED_ON`: the rows, as JSON. */
  rows: Map<PhotoId, string>[];
  /** `cover` is the one that the album had. */
  albums: { id: string; joined: PhotoId[]; cover?: PhotoId }[];
}

export function bequeath(draft: Draft, keepers: Map<PhotoId, PhotoId>): Inheritance {
  const lacking = PASSED_ON.map((table) => [...keepers.values()].filter((id) => !draft.table(table).has(id)));
  const before = draft.table(ALBUMS).entries();
  passOn(draft, keepers);
  return {
    keepers,
    rows: PASSED_ON.map((table, at) => {
      const rows = draft.table(table);
      return new Map(
        lacking[at]?.filter((id) => rows.has(id)).map((id) => [id, JSON.stringify(rows.get(id))]),
      );
    }),
    albums: before.flatMap(([id, album]) => {
      const now = draft.table(ALBUMS).get(id) ?? album;
      const members = new Set(now === album ? [] : album.photos);
      return now === album
        ? []
        : { id, joined: now.photos.filter((it) => !members.has(it)), cover: album.cover };
    }),
  };
}

/** A keeper keeps what the user has changed since, and all while one of its spares is still away. */
export function takeBack(draft: Draft, { keepers, rows, albums }: Inheritance): void {
  const stillNeeded = new Set([...keepers].flatMap(([spare, keeper]) => (draft.photo(spare) ? [] : keeper)));
  for (const [at, table] of PASSED_ON.entries()) {
    for (const [id, value] of rows[at] ?? [])
      if (!stillNeeded.has(id) && JSON.stringify(draft.table(table).get(id)) === value)
        draft.table(table).delete(id);
  }
  for (const { id, joined, cover } of albums) {
    const album = draft.table(ALBUMS).get(id);
    if (!album) continue;
    const leaving = new Set(joined.filter((photo) => !stillNeeded.has(photo)));
    const isCoverBack = cover && draft.photo(cover) && keepers.get(cover) === album.cover;
    draft.table(ALBUMS).set(id, {
      ...album,
      photos: album.photos.filter((photo) => !leaving.has(photo)),
      cover: isCoverBack ? cover : album.cover,
    });
  }
}
