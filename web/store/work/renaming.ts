// Two devices may have different ids for one photo, album or site. Pieces are merged under one of them.
import type { Kind } from './kind.ts';
import { joins } from './kinds.ts';
import {
  EXISTS,
  isLater,
  joinRow,
  LONG_AGO,
  type Piece,
  type Pieces,
  piecesAt,
  rowsOf,
  valuesOf,
  type Work,
} from './pieces.ts';

/** Of a photo or an album. They stand in keys and values of every kind, which so need no code of their own. */
export const IDS = /[0-9a-f]{32}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/g;

/** The end of a chain of joins. Only a damaged file could make it a ring. */
export function survivorOf(id: string, next: (id: string) => string | undefined): string {
  const met = new Set<string>();
  let last = id;
  for (let to = next(last); to !== undefined && !met.has(to); to = next(last)) {
    met.add(last);
    last = to;
  }
  return last;
}

export function renamed(work: Work, names: ReadonlyMap<string, string>): Work {
  if (names.size === 0) return work;
  const rename = (text: string) => text.replace(IDS, (id) => names.get(id) ?? id);
  const result: Work = new Map();
  for (const [kind, rows] of work) {
    result.set(kind, kind === joins.name ? rows : new Map());
    for (const [row, pieces] of kind === joins.name ? [] : rows) {
      const moved: Pieces = new Map();
      for (const [field, [time, value]] of pieces) {
        const piece: Piece = [
          time,
          typeof value === 'string' || Array.isArray(value)
            ? JSON.parse(rename(JSON.stringify(value)))
            : value,
        ];
        if (isLater(piece, moved.get(rename(field)))) moved.set(rename(field), piece);
      }
      joinRow(rowsOf(result, kind), names.get(row) ?? rename(row), moved);
    }
  }
  return result;
}

export function joinsIn(...copies: Work[]): Map<string, string> {
  const rows = new Map<string, Pieces>();
  for (const copy of copies) for (const [id, pieces] of copy.get(joins.name) ?? []) joinRow(rows, id, pieces);
  const next = (id: string) => valuesOf(rows.get(id)).get('') as string | undefined;
  return new Map(Array.from(rows.keys(), (id) => [id, survivorOf(id, next)]));
}

/** Every device keeps the same one of two ids: one that says what it is for, or else the lower. */
const sortKey = (id: string): string => `${/^[0-9a-f-]{36}$/.test(id) ? 1 : 0}${id}`;

/** The joins of rows of one kind that each copy made without knowing of the other: two albums of one name. */
export function newJoins(mine: Work, theirs: Work, kind: Kind): Work {
  const madeApart = (work: Work, other: Work) =>
    [...(work.get(kind.name) ?? [])].flatMap(([id, pieces]) => {
      const values = other.get(kind.name)?.has(id) ? undefined : valuesOf(pieces);
      const key = values?.has(EXISTS) ? kind.twinKey?.(id, values) : undefined;
      return key === undefined ? [] : { id, key };
    });
  const free = madeApart(mine, theirs);
  const rows = new Map<string, Pieces>();
  for (const { id, key } of madeApart(theirs, mine)) {
    const at = free.findIndex((twin) => twin.key === key);
    const twin = at < 0 ? undefined : free.splice(at, 1)[0]?.id;
    if (twin === undefined) continue;
    const [to, from] = sortKey(twin) < sortKey(id) ? [twin, id] : [id, twin];
    rows.set(from, piecesAt(LONG_AGO, new Map([['', to]])));
  }
  return new Map([[joins.name, rows]]);
}
