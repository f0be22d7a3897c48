// The folders of tests/fixtures/cases, which are modelled on public bug reports, through the import under Node.
import { readFileSync } from 'node:fs';
import { relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { nameOf } from '../../web/catalogue/photo.ts';
import { readItem } from '../../web/media/read-item.ts';
import { sniff } from '../../web/media/sniff.ts';
import { ALBUMS } from '../../web/store/schema.ts';
import { Disk, follower } from './disk.ts';
import './media.ts';
import { filesUnder } from './shared.ts';

export const casesFolder = fileURLToPath(new URL('../fixtures/cases', import.meta.url));

const reader = {
  read: async (file, options) => readItem(await file.open(), options),
  sniff: async (head) => sniff(head),
};

/** By each album's name, the names of its photos. */
export const albumsIn = ({ store: { view } }) =>
  Object.fromEntries(
    Array.from(view.table(ALBUMS).entries(), ([, { name, photos }]) => [
      name,
      photos.map((id) => nameOf(view.photo(id))),
    ]),
  );

/** Resolves to the import's counts, with the library's photos in the order of their paths. */
export async function importCases(folder = '') {
  const files = filesUnder(casesFolder).map((path) => [
    `cases/${relative(casesFolder, path)}`,
    readFileSync(path),
  ]);
  const library = await follower(new Disk(Object.fromEntries(files)));
  const counts = await library.pick(folder ? `cases/${folder}` : 'cases', { reader });
  const stored = library.photos().toSorted((a, b) => (a.locations[0].path < b.locations[0].path ? -1 : 1));
  return {
    library,
    counts,
    albums: albumsIn(library),
    photos: stored,
    thumbnails: await library.store.thumbnails(stored.map(({ id }) => id)),
  };
}
