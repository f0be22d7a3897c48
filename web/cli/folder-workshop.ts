import { readFile } from 'node:fs/promises';
import loadPublish from '#wasm/publish';
import { Catalogue } from '../catalogue/catalogue.ts';
import { JOBS_PER_WORKER } from '../jobs/pool.ts';
import type { Reading } from '../media/read.ts';
import { galleryData } from '../site/gallery-data.ts';
import { KIT_FOLDER } from '../site/kit.ts';
import { plainPages } from '../site/plain-pages.ts';
import type { Workshop } from '../site/workshop.ts';
import type { Cache } from './cache.ts';
import type { ImportedFolder } from './import-folder.ts';
import { besideCode, wasmBytes } from './installed.ts';
import { readers, sendable } from './readers.ts';

export async function folderWorkshop({ store, original }: ImportedFolder, cache: Cache): Promise<Workshop> {
  const core = await loadPublish({ wasmBinary: wasmBytes('publish') });
  return {
    core,
    photosAtOnce: readers.size * (JOBS_PER_WORKER + 1),
    preview: async (id) => new Blob((await store.thumbnails([id])).filter((bytes) => bytes !== undefined)),
    original,
    atHand: async (photos) => photos.map(() => true),
    render: (file, { side, quality, original: photo, frame }, signal) =>
      readers.run((jobs) => jobs.render(sendable(file), side, quality, photo?.orientation, frame), signal),
    async describe(picture, signal) {
      const reading = await readers.run((jobs) => jobs.read(new Blob([picture])), signal);
      return (reading as Extract<Reading, { kind: 'photo' }>).photo.description;
    },
    remember: (recipe, make) => cache.remember(recipe, make),
    kitFile: async (path) => new Blob([await readFile(besideCode(KIT_FOLDER, path))]),
    videoMaker: async (signal) => (await import('./video-maker.ts')).folderVideoMaker(cache, signal),
    async pages(draft) {
      const catalogue = await Catalogue.create({ wasmBinary: wasmBytes('catalogue') });
      return draft.kind === 'plain' ? plainPages(draft, catalogue, core) : galleryData(draft, catalogue);
    },
  };
}
