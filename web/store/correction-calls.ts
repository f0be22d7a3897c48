// Correcting photos. No file is changed, and each call resolves to what takes it back.

import * as v from 'valibot';
import { type ImportedPhoto, liesIn, type Photo, type PhotoId } from '../catalogue/photo.ts';
import { turnedBy } from '../media/orientation.ts';
import type { Said } from '../media/xmp-export.ts';
import type { Draft } from './draft.ts';
import { ADDED_SUBJECTS, BY_PHOTO, CAPTIONS, KEYWORDS, RATINGS, TAKEN_OFF, TOWNS, TURNS } from './schema.ts';
import type { Store } from './store.ts';
import { defineTable, type Table } from './tables.ts';
import { knowsItsOrientation } from './upgrades/earlier-facts.ts';
import type { View } from './view.ts';
import { addedSubjects, corrected, keywordKey, orientationOf, turnsDue } from './work/corrected.ts';
import { historyOf } from './work/history.ts';

/** The photos whose stored picture was turned here, so that it is turned back when their row of `TURNS` goes. */
const TURNED = defineTable('turned', v.literal(true));

/** What is absent stays. A rating of 0 and an empty text mean none. */
export interface Correction {
  /** Clockwise. */
  quarters?: number;
  rating?: number;
  caption?: string;
  town?: string;
  /** These two have each keyword or label with whether the photos are to have it. */
  keywords?: [string, boolean][];
  subjects?: [string, boolean][];
}

/** Each row that was changed: its table, its photo, and its values before and after. */
export type Changed = [table: string, id: PhotoId, before: unknown, after: unknown][];

export type TurnedPicture = Pick<ImportedPhoto, 'width' | 'height' | 'description' | 'thumbnail'>;

const listOrNone = <Item>(list: Item[]): Item[] | undefined => (list.length > 0 ? list : undefined);

function put<Value>(draft: Draft, table: Table<Value>, id: PhotoId, value: Value | undefined): void {
  if (value === undefined) draft.table(table).delete(id);
  else draft.table(table).set(id, v.parse(table.schema, value));
}

/** The rows that a correction gives a photo. One that has the value already gets none. */
function rowsFor(view: View, stored: Photo, correction: Correction): [Table<unknown>, unknown][] {
  const { quarters, rating, caption, town, keywords = [], subjects = [] } = correction;
  const [{ id }, photo] = [stored, corrected(stored, view)];
  const rows: [Table<unknown>, unknown][] = [];
  if (rating !== undefined && rating !== (photo.rating ?? 0)) rows.push([RATINGS, rating]);
  if (caption !== undefined && caption !== (photo.caption ?? '')) rows.push([CAPTIONS, caption]);
  if (town !== undefined && town !== (photo.town ?? '')) rows.push([TOWNS, town]);
  // A browser's player shows a video as its file says.
  if (quarters && !stored.video) {
    const total = (turnsDue(stored, view) + quarters) % 4;
    const from = knowsItsOrientation(stored) ? orientationOf(stored) : 0;
    rows.push([TURNS, total > 0 ? [total, from] : undefined]);
  }
  const had = new Set(photo.keywords?.map(keywordKey));
  const fresh = keywords.filter(([keyword, isOn]) => had.has(keywordKey(keyword)) !== isOn);
  if (fresh.length > 0) {
    const keys = new Set(fresh.map(([keyword]) => keywordKey(keyword)));
    const others = view
      .table(KEYWORDS)
      .get(id)
      ?.filter(([keyword]) => !keys.has(keywordKey(keyword)));
    rows.push([KEYWORDS, [...(others ?? []), ...fresh]]);
  }
  for (const table of subjects.length > 0 ? [ADDED_SUBJECTS, TAKEN_OFF] : []) {
    const labels = new Set(view.table(table).get(id));
    for (const [label, isOn] of subjects) {
      // A dog is an animal, so a photo that is no animal is no dog either.
      const isOverruled = (other: string) => (isOn ? liesIn(label, other) : liesIn(other, label));
      if (isOn === (table === ADDED_SUBJECTS)) labels.add(label);
      else for (const other of labels) if (isOverruled(other)) labels.delete(other);
    }
    rows.push([table, listOrNone([...labels])]);
  }
  return rows;
}

/** Of a list, only the items that the change touched are put back. */
function undone(table: Table<unknown>, now: unknown, before: unknown, after: unknown): unknown {
  const textsOf = (list: unknown) => ((list ?? []) as unknown[]).map((item) => JSON.stringify(item));
  if (![KEYWORDS, ADDED_SUBJECTS, TAKEN_OFF].some((it) => it === table)) return before;
  const [old, fresh] = [textsOf(before), textsOf(after)];
  const kept = textsOf(now).filter((item) => old.includes(item) || !fresh.includes(item));
  return listOrNone(
    [...new Set([...kept, ...old.filter((item) => !fresh.includes(item))])].map((it) => JSON.parse(it)),
  );
}

function saidOf(view: View, photo: Photo): Said {
  const { id } = photo;
  const quarters = turnsDue(photo, view);
  const isTurned = quarters > 0 && knowsItsOrientation(photo);
  return {
    rating: view.table(RATINGS).get(id),
    caption: view.table(CAPTIONS).get(id),
    town: view.table(TOWNS).get(id),
    keywords: view.table(KEYWORDS).get(id),
    addedSubjects: listOrNone(addedSubjects(id, view)),
    orientation: isTurned ? turnedBy(orientationOf(photo), quarters) : undefined,
  };
}

export function correctionCalls(store: Store) {
  return {
    correct: (ids: PhotoId[], correction: Correction) =>
      store.write((draft) => {
        const changed: Changed = [];
        for (const id of draft.present(ids)) {
          for (const [table, value] of rowsFor(draft, draft.photo(id) as Photo, correction)) {
            changed.push([table.name, id, draft.table(table).get(id), value]);
            put(draft, table, id, value);
          }
        }
        return changed;
      }),

    uncorrect: (changed: Changed) =>
      store.write((draft) => {
        for (const [name, id, before, after] of changed) {
          const table = BY_PHOTO.find((it) => it.name === name) as Table<unknown>;
          if (draft.isStored(id))
            put(draft, table, id, undone(table, draft.table(table).get(id), before, after));
        }
      }),

    /** For those of the photos that have any correction besides their date. */
    corrections: (ids: PhotoId[]) =>
      store.read((view) => {
        const mayHave = ids.filter((id) => BY_PHOTO.some((table) => view.table(table).has(id)));
        const all = view.present(mayHave).map((id) => [id, saidOf(view, view.photo(id) as Photo)] as const);
        return new Map(all.filter(([, said]) => Object.values(said).some((it) => it !== undefined)));
      }),

    /** The photos whose stored picture has yet to be turned, each with the quarter turns that it lacks. */
    turnsToMake: () =>
      store.read((view) => {
        const ids = [historyOf({ name: TURNS.name }), TURNED].flatMap((table) =>
          Array.from(view.table<unknown>(table).entries(), ([id]) => id),
        );
        return view.present(ids).flatMap((id) => {
          const photo = view.photo(id) as Photo;
          const { width, height, turned = 0 } = photo;
          const quarters = (turnsDue(photo, view) - turned + 4) % 4;
          return quarters > 0
            ? { id, quarters, size: { width, height }, from: view.description(id)?.join() }
            : [];
        });
      }),

    /** `from` tells the picture that was turned, since another tab may have been quicker. */
    putTurned: (pictures: { id: PhotoId; quarters: number; from?: string; picture: TurnedPicture }[]) =>
      store.write((draft) => {
        for (const { id, quarters, from, picture } of pictures) {
          const photo = draft.photo(id);
          const turned = ((photo?.turned ?? 0) + quarters) % 4;
          if (!photo || draft.description(id)?.join() !== from || turned !== turnsDue(photo, draft)) continue;
          const { width, height } = picture;
          draft.amend(id, ({ turned: _, ...rest }) => ({
            ...rest,
            width,
            height,
            ...(turned > 0 && { turned }),
          }));
          draft.redescribe(id, picture);
          put(draft, TURNED, id, turned > 0 || undefined);
        }
      }),
  };
}
