// Own work on its way between libraries, with the hashes by which another library can know its photos.
import * as v from 'valibot';
import type { PhotoId } from '../../catalogue/photo.ts';
import { DELETED_ALBUMS } from '../deleted-albums.ts';
import { hashesOf } from '../photo-index.ts';
import { REMOVALS } from '../schema.ts';
import { defineTable } from '../tables.ts';
import type { View } from '../view.ts';
import { tombstoneOf } from './erasing.ts';
import { workIn } from './history.ts';
import { isId } from './kind.ts';
import { albums } from './kinds/albums.ts';
import { KINDS } from './kinds.ts';
import { EXISTS, type Json, type Piece, rowsOf, type Work } from './pieces.ts';

export interface Copy {
  work: Work;
  /** An edit of metadata gives a file another hash, and so its photo another id where it is added later. */
  hashes: Map<PhotoId, string[]>;
}

/** The hashes of photos that own work speaks of, and that have yet to come here. */
export const AWAITED = defineTable('awaited', v.array(v.string()));

export function photosIn(work: Work): Set<PhotoId> {
  const ids = new Set<PhotoId>();
  for (const rows of work.values()) {
    for (const [row, pieces] of rows) {
      if (isId(row)) ids.add(row);
      else for (const field of pieces.keys()) for (const id of field.match(/[0-9a-f]{32}/) ?? []) ids.add(id);
    }
  }
  return ids;
}

export function copyOf(view: View): Copy {
  const work = workIn(view);
  const rows = rowsOf(work, albums.name);
  // While a deleted album waits, another device's later addition may bring it back, and then it must be whole.
  for (const [id, pieces] of rows)
    if (!pieces.get(EXISTS)?.[1] && !view.table(DELETED_ALBUMS).has(id)) rows.set(id, tombstoneOf(pieces));
  const hashes = new Map<PhotoId, string[]>();
  for (const id of photosIn(work)) {
    const photo = view.known(id)?.photo;
    const all = photo
      ? hashesOf(photo)
      : (view.table(REMOVALS).get(id)?.hashes ?? view.table(AWAITED).get(id));
    // The picture of a removed copy must not stand for the one that was kept.
    const isOwn = (hash: string) => !view.table(REMOVALS).has(id) || (view.find(hash)?.id ?? id) === id;
    // A Live Photo's clip that came first has left a tombstone of its own.
    const isOfClip = (hash: string) =>
      !view.isStored(hash) && view.table(REMOVALS).get(hash)?.with === 'heir';
    const own = all?.filter((hash) => hash !== id && (isOwn(hash) || isOfClip(hash)));
    if (own?.length) hashes.set(id, own);
  }
  return { work, hashes };
}

/** The library's ids for those photos that it has under another. Equal picture data counts one to one. */
export function idsHere(view: View, hashes: Copy['hashes'], mentioned: Set<PhotoId>): Map<PhotoId, PhotoId> {
  const names = new Map<PhotoId, PhotoId>();
  const taken = new Set(mentioned);
  for (const id of mentioned) {
    if (view.isStored(id)) continue;
    const found = [id, ...(hashes.get(id) ?? [])].flatMap((hash) => {
      const known = view.find(hash);
      const isTwin = known?.photo?.pictureHash === hash && taken.has(known.id);
      return known && !isTwin ? known : [];
    });
    const known = found.find(({ photo }) => photo) ?? found[0];
    if (!known || known.id === id) continue;
    names.set(id, known.id);
    taken.add(known.id);
  }
  return names;
}

type StoredRow = [key: string, pieces: [field: string, ...Piece][]];

export const toJson = ({ work, hashes }: Copy): string =>
  JSON.stringify({
    work: Object.fromEntries(
      Array.from(work, ([kind, rows]) => [
        kind,
        Array.from(
          rows,
          ([key, pieces]): StoredRow => [key, Array.from(pieces, ([field, it]) => [field, ...it])],
        ),
      ]),
    ),
    hashes: [...hashes],
  });

/** Leaves room for every later change to be later still. */
const timeSchema = v.pipe(v.number(), v.minValue(0), v.maxValue(Number.MAX_SAFE_INTEGER / 2));
const valueSchema = v.custom<Json | null>((value) => value !== undefined);

/** A kind that this release does not know is passed over. It stays in the files of the devices that do. */
export const copySchema: v.GenericSchema<unknown, Copy> = v.pipe(
  v.object({
    work: v.object(
      Object.fromEntries(
        KINDS.map((kind) => [
          kind.name,
          v.optional(
            v.array(
              v.pipe(
                v.tuple([v.string(), v.array(v.tuple([v.string(), timeSchema, valueSchema]))]),
                v.check(
                  ([key, pieces]) =>
                    key === (kind.only ?? key) &&
                    pieces.every(([field, , value]) => value === null || kind.isValid(key, field, value)),
                ),
              ),
            ),
          ),
        ]),
      ),
    ),
    hashes: v.array(v.tuple([v.string(), v.array(v.string())])),
  }),
  v.transform((file) => {
    const work: Work = new Map();
    for (const [kind, rows] of Object.entries(file.work)) {
      if (!rows) continue;
      const piecesOf = (pieces: StoredRow[1]) => new Map(pieces.map(([field, ...piece]) => [field, piece]));
      work.set(kind, new Map(rows.map(([key, pieces]) => [key, piecesOf(pieces)])));
    }
    return { work, hashes: new Map(file.hashes) };
  }),
);
