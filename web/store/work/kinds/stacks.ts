import crc32 from 'crc-32';
import * as v from 'valibot';
import { noStackChoices, type StackChoices } from '../../../catalogue/likeness.ts';
import type { PhotoId } from '../../../catalogue/photo.ts';
import { SETTINGS } from '../../schema.ts';
import type { View } from '../../view.ts';
import { isId, type Kind } from '../kind.ts';
import { fieldsAfter, isSame, type Json } from '../pieces.ts';
import { cutList, isOfList, listIn } from './ordered.ts';

/** Checksums of the file's name and then of each folder above it, so that no history holds a name. */
const traceOf = (path: string): number[] =>
  path
    .split('/')
    .reverse()
    .map((name) => crc32.str(name));

/** The photo's one file whose path ends most like the trace. */
function fileHere(view: View, id: PhotoId, trace: Json): string | undefined {
  const [best, next] = (view.known(id)?.photo?.locations ?? [])
    .map(({ path }) => {
      const differs = traceOf(path).findIndex((sum, at) => sum !== (trace as number[])[at]);
      return { path, likeness: differs < 0 ? Number.MAX_SAFE_INTEGER : differs };
    })
    .sort((a, b) => b.likeness - a.likeness);
  return best?.likeness === next?.likeness ? undefined : best?.path;
}

/** The keepers are the row's list. */
export const stacks: Kind = {
  name: 'stacks',
  table: SETTINGS,
  only: 'stackChoices',
  isWide: true,
  cut(row, cutting) {
    const { view, known } = cutting;
    const { apart, keepers, confirmed, keptFiles = [] } = (row as StackChoices | undefined) ?? noStackChoices;
    const values = cutList(keepers, cutting);
    for (const id of apart) values.set(`apart ${id}`, true);
    for (const [spare, keeper] of confirmed) values.set(`spare ${spare}`, keeper);
    const kept = new Map(keptFiles.flatMap((path) => view.atPath(path).map(({ id }) => [id, path] as const)));
    for (const [id, path] of kept) values.set(`file ${id}`, traceOf(path));
    for (const [id, trace] of fieldsAfter(known, 'file'))
      if (fileHere(view, id, trace) === kept.get(id)) values.set(`file ${id}`, trace);
    return values;
  },
  put(draft, _, values) {
    const before = draft.settings.stackChoices;
    const keptFiles = fieldsAfter(values, 'file').flatMap(([id, trace]) => fileHere(draft, id, trace) ?? []);
    const choices: StackChoices = {
      ...before,
      apart: fieldsAfter(values, 'apart')
        .map(([id]) => id)
        .sort(),
      keepers: listIn(values),
      confirmed: (fieldsAfter(values, 'spare') as [PhotoId, PhotoId][]).sort(),
      keptFiles: keptFiles.length > 0 ? keptFiles.sort() : undefined,
    };
    if (!isSame(choices, before)) draft.set('stackChoices', choices);
  },
  isValid(_, field, value) {
    const [word, id] = field.split(' ');
    if (word === 'file') return isId(id) && v.is(v.array(v.number()), value);
    if (word === 'spare') return isId(id) && isId(value);
    return word === 'apart' ? isId(id) : isOfList(field, value);
  },
};
