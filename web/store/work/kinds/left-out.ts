// A folder has another path on another device, so a left-out one is known by a few of its photos.
import * as v from 'valibot';
import { fileNameOf, type Photo } from '../../../catalogue/photo.ts';
import { ROOTS } from '../../follow/tables.ts';
import { belowTop, topOf, upFrom } from '../../locations.ts';
import { SETTINGS } from '../../schema.ts';
import type { View } from '../../view.ts';
import type { Kind } from '../kind.ts';
import type { Json } from '../pieces.ts';

const MAX_WITNESSES = 8;
/** A folder of another name is not the same one if it holds this many times the photos. */
const MAX_GROWTH = 2;

const signsSchema = v.object({
  count: v.number(),
  /** A file's hash, how many levels below the folder it lies, and whether its photo lies nowhere else. */
  witnesses: v.array(v.tuple([v.string(), v.number(), v.boolean()])),
});
type Signs = v.InferOutput<typeof signsSchema>;

const levelsOf = (path: string): number => path.split('/').length;

const photosIn = (view: View, all: Photo[], folder: string): Photo[] =>
  all.filter(({ locations }) => locations.some(({ path }) => view.isInFolder(path, folder)));

function signsOf(view: View, all: Photo[], folder: string): Signs {
  const photos = photosIn(view, all, folder);
  const every = Math.ceil(photos.length / MAX_WITNESSES);
  const witnesses = photos
    .filter((_, at) => at % every === 0)
    .flatMap(({ id, locations }) => {
      const inside = locations.filter(({ path }) => view.isInFolder(path, folder));
      return inside
        .slice(0, 1)
        .map(({ path, hash = id }): Signs['witnesses'][0] => [
          hash,
          levelsOf(path) - levelsOf(folder),
          inside.length === locations.length,
        ]);
    });
  return { count: photos.length, witnesses };
}

/** What the folder is called here. Nothing while its photos are not here. */
function folderHere(view: View, path: string, signs: Json): string | undefined {
  const { count, witnesses } = signs as Signs;
  if (witnesses.length === 0) return view.table(ROOTS).has(topOf(path)) ? path : undefined;
  const found = witnesses.flatMap(([hash, levels, isOnlyThere]) => {
    const locations = view.find(hash)?.photo?.locations ?? [];
    const folders = new Set(locations.flatMap((location) => [...upFrom(location.path)][levels] ?? []));
    return Array.from(folders, (folder) => ({ folder, isSure: isOnlyThere && folders.size === 1 }));
  });
  const isRenamed = ({ folder, isSure }: (typeof found)[0]) =>
    isSure &&
    (view.leftOut.includes(folder) ||
      photosIn(view, [...view.inFolders([folder])], folder).length <= MAX_GROWTH * count);
  return (
    found.find(({ folder }) => folder === path) ??
    found.find(({ folder }) => belowTop(path) !== '' && belowTop(folder) === belowTop(path)) ??
    found.find(({ folder }) => fileNameOf(folder) === fileNameOf(path)) ??
    found
      .filter(({ isSure }) => isSure)
      .slice(0, 1)
      .find(isRenamed)
  )?.folder;
}

/** Its fields are the paths that the folders had where they were left out. */
export const leftOut: Kind = {
  name: 'leftOut',
  table: SETTINGS,
  only: 'leftOut',
  cut(row, { view, known, before }) {
    const [now, then] = [row, before].map((folders) => new Set(folders as string[] | undefined));
    const values = new Map(known);
    const standing = new Set<string | undefined>();
    for (const [path, signs] of known) {
      const here = folderHere(view, path, signs) ?? path;
      if (then?.has(here) && !now?.has(here)) values.delete(path);
      else standing.add(here);
    }
    const fresh = [...(now ?? [])].filter((folder) => !standing.has(folder) && !then?.has(folder));
    const all = fresh.length > 0 ? [...view.inFolders(fresh), ...view.removedPhotos()] : [];
    for (const folder of fresh) values.set(folder, signsOf(view, all, folder));
    return values;
  },
  put(draft, _, values, previous) {
    const back = new Set(
      [...previous].flatMap(([path, signs]) =>
        values.has(path) ? [] : (folderHere(draft, path, signs) ?? path),
      ),
    );
    const out = [...values].flatMap(([path, signs]) => folderHere(draft, path, signs) ?? []);
    const folders = [...new Set([...draft.leftOut.filter((folder) => !back.has(folder)), ...out])];
    if (folders.join('\n') !== draft.leftOut.join('\n')) draft.setLeftOut(folders);
  },
  isValid: (_, __, value) => v.is(signsSchema, value),
};
