// What the user has said of a photo, laid over what its files say. A write that changes one of these tables
// files the photo again, so opening a library has nothing to lay over it.
import { liesIn, type Photo, type PhotoId } from '../../catalogue/photo.ts';
import { turnedBy } from '../../media/orientation.ts';
import { withPeople } from '../people/shown.ts';
import { SAID_OF_PEOPLE, SEEN } from '../people/tables.ts';
import {
  ADDED_SUBJECTS,
  CAPTIONS,
  CORRECTED_DATES,
  KEYWORDS,
  RATINGS,
  TAKEN_OFF,
  TOWNS,
  TURNS,
} from '../schema.ts';
import type { Rows, Table } from '../tables.ts';

interface Tables {
  table<Value>(table: Table<Value>): Rows<Value>;
}

export const FACT_TABLES: Table<unknown>[] = [
  CORRECTED_DATES,
  RATINGS,
  CAPTIONS,
  TOWNS,
  KEYWORDS,
  SAID_OF_PEOPLE,
  SEEN,
];
export const SUBJECT_TABLES: Table<unknown>[] = [TAKEN_OFF, ADDED_SUBJECTS];

/** Without those that were taken off since, in the viewer or on another device. */
export const addedSubjects = (id: PhotoId, view: Tables): string[] =>
  (view.table(ADDED_SUBJECTS).get(id) ?? []).filter(
    (label) =>
      !view
        .table(TAKEN_OFF)
        .get(id)
        ?.some((off) => liesIn(label, off)),
  );

/** As `core/subjects/digest.hpp` reads them. */
export const subjectEdits = (id: PhotoId, view: Tables): string[] => [
  ...(view.table(TAKEN_OFF).get(id) ?? []).map((label) => `-${label}`),
  ...addedSubjects(id, view).map((label) => `+${label}`),
];

/** Keywords that differ only in case are one. */
export const keywordKey = (keyword: string): string => keyword.normalize().toLowerCase();

function withKeywords(
  { keywords = [], keywordPaths = [] }: Photo,
  said: [string, boolean][],
): Partial<Photo> {
  const off = new Set(said.flatMap(([keyword, isOn]) => (isOn ? [] : keywordKey(keyword))));
  const isKept = (keyword: string) => !off.has(keywordKey(keyword));
  const all = [...keywords, ...said.map(([keyword]) => keyword)].filter(isKept);
  const spellings = new Map(all.toReversed().map((keyword) => [keywordKey(keyword), keyword]));
  const words = [...new Set(all.map((keyword) => spellings.get(keywordKey(keyword)) as string))];
  const paths = keywordPaths
    .map((path) => path.split('|').filter(isKept).join('|'))
    .filter((path) => path.includes('|'));
  return {
    keywords: words.length > 0 ? words : undefined,
    keywordPaths: paths.length > 0 ? paths : undefined,
  };
}

/** The same photo if there is nothing to correct. */
export function corrected(photo: Photo, view: Tables): Photo {
  const said = <Value>(table: Table<Value>) => view.table(table).get(photo.id);
  const [taken, rating, caption, town] = [said(CORRECTED_DATES), said(RATINGS), said(CAPTIONS), said(TOWNS)];
  const keywords = said(KEYWORDS);
  const changes: Partial<Photo> = {
    ...(taken && { taken, takenFrom: 'user' }),
    // The user means the time at the place, which neither of these was known to be.
    ...(taken &&
      (photo.offsetFrom === 'device' || photo.offsetFrom === 'utc') && {
        offset: undefined,
        offsetFrom: undefined,
      }),
    ...(rating !== undefined && { rating: rating || undefined }),
    ...(caption !== undefined && { caption: caption || undefined }),
    ...(town !== undefined && { town: town || undefined }),
    ...(keywords && withKeywords(photo, keywords)),
    ...withPeople(photo, view),
  };
  return Object.keys(changes).length > 0 ? { ...photo, ...changes } : photo;
}

/** That of its file or sidecar. */
export const orientationOf = ({ orientation, turn }: Photo): number => orientation ?? turn ?? 1;

/** How many quarter turns the photo's stored picture should have. Its file may have caught up with some. */
export function turnsDue(photo: Photo, view: Tables): number {
  const [quarters = 0, from = 0] = view.table(TURNS).get(photo.id) ?? [];
  const rest = [0, 1, 2, 3].find((it) => turnedBy(orientationOf(photo), it) === turnedBy(from, quarters));
  return rest ?? quarters;
}
