// Who is in a photo, as its labels say: the files' names, the user's word, and the faces that were recognised.
import type { Photo } from '../../catalogue/photo.ts';
import type { Rows, Table } from '../tables.ts';
import { isToken, SAID_OF_PEOPLE, SEEN, sayingsIn } from './tables.ts';

interface Tables {
  table<Value>(table: Table<Value>): Rows<Value>;
}

/** Those that somebody has given, and no model. */
export function givenNames({ id, people = [] }: Photo, view: Tables): string[] {
  const sayings = sayingsIn(view.table(SAID_OF_PEOPLE).get(id));
  const by = (verb: string) => sayings.flatMap((it) => (it.verb === verb && !isToken(it.who) ? it.who : []));
  const out = by('out');
  return [...new Set([...people.filter((name) => !out.includes(name)), ...by('is'), ...by('in')])];
}

/** Hidden people too. */
export function everyoneIn(photo: Photo, view: Tables): string[] {
  const seen = view.table(SEEN).get(photo.id)?.names ?? [];
  return [...new Set([...givenNames(photo, view), ...seen.filter(Boolean)])];
}

/** Nothing where that is as the files have it. */
export function withPeople(photo: Photo, view: Tables): Pick<Photo, 'people'> | undefined {
  const [said, seen] = [view.table(SAID_OF_PEOPLE).get(photo.id), view.table(SEEN).get(photo.id)];
  if (!said && !seen) return undefined;
  const hidden = [
    ...(seen?.hidden ?? []),
    ...sayingsIn(said).flatMap((it) => (it.verb === 'hidden' ? it.who : [])),
  ];
  const people = everyoneIn(photo, view).filter((name) => !hidden.includes(name));
  return { people: people.length > 0 ? people : undefined };
}
