// Devices that share a folder, which is as much of one as Huetrail uses.
import { memoryBackend } from '../../web/store/memory-backend.ts';
import { ALBUMS, BY_PHOTO, SITES } from '../../web/store/schema.ts';
import { exchange } from '../../web/store/work/folder.ts';
import { idsOf, tabWith } from './library.ts';

let writes = 0;

export const fileOf = (content, name) => new File([content], name, { lastModified: ++writes });

/** `files` has each `File` by its name. */
export function folderOf(files) {
  const handleOf = (name) => ({
    kind: 'file',
    name,
    getFile: async () => files.get(name),
    async createWritable() {
      const chunks = [];
      const close = () => void files.set(name, fileOf(new Blob(chunks), name));
      return new WritableStream({ write: (chunk) => void chunks.push(chunk), close });
    },
  });
  const values = () => [...files.keys()].map(handleOf);
  return { name: 'Huetrail work', values, getFileHandle: async (name) => handleOf(name) };
}

export async function deviceWith(photos, files = new Map()) {
  const tab = await tabWith(photos, { backend: memoryBackend() });
  // This names the device. The library could not store such a folder.
  await tab.setWorkFolder(undefined);
  return { ...tab, files, exchange: () => exchange(tab.store, folderOf(files) as never) };
}

/** All own work, in a form that is equal wherever that is. */
export const workOf = ({ store }) =>
  store.read((view) => {
    const rows = (table) => Object.fromEntries(view.table(table).entries());
    const { apart, keepers, confirmed, keptFiles = [] } = view.settings.stackChoices;
    const sorted = (list) => [...list].sort();
    return {
      live: sorted(idsOf(view.all())),
      albums: rows(ALBUMS),
      sites: Object.fromEntries(
        [...view.table(SITES).entries()].map(([id, { despite, ...site }]) => [
          id,
          { ...site, unticked: sorted(site.unticked), despite: despite ?? {} },
        ]),
      ),
      leftOut: sorted(view.leftOut),
      stacks: { keepers, apart: sorted(apart), confirmed: sorted(confirmed), keptFiles: sorted(keptFiles) },
      ...Object.fromEntries(BY_PHOTO.map((table) => [table.name, rows(table)])),
    };
  });
