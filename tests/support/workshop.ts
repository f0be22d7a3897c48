// Publishing under Node, with the app's own decoders and core, from files in memory.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import loadPublish from '#wasm/publish';
import { wasmOptions } from '../../scripts/load-wasm.ts';
import { Catalogue } from '../../web/catalogue/catalogue.ts';
import { renderFile } from '../../web/media/read.ts';
import { galleryData } from '../../web/site/gallery-data.ts';
import { KIT_FOLDER } from '../../web/site/kit.ts';
import { makeSite } from '../../web/site/make-site.ts';
import { plainPages } from '../../web/site/plain-pages.ts';
import { choose, PRIVATE_DEFAULTS } from '../../web/site/site.ts';
import { builtCommand } from './command.ts';
import { read } from './media.ts';

export const core = await loadPublish(wasmOptions('publish'));
export const newCatalogue = () => Catalogue.create(wasmOptions('catalogue'));
export const keySettings = (await newCatalogue()).defaultKeySettings;
export const usualOptions = { ...PRIVATE_DEFAULTS, side: 1024 };
export const never = new AbortController().signal;

/** `files` are `{ path, bytes }` and any further facts. Gives the workshop of a library that holds them, and all of them as chosen. */
export async function libraryOf(files, maxPages = undefined) {
  const stored = new Map();
  for (const { path, bytes, sidecars, ...more } of files) {
    const { description, thumbnail, ...facts } = await read(bytes);
    const photo = {
      ...facts,
      ...more,
      locations: [{ root: 'named', path, size: bytes.length, modified: 1e12, sidecars }],
    };
    stored.set(photo.id, { photo, description, thumbnail, bytes });
  }
  const workshop = {
    core,
    photosAtOnce: 12,
    preview: async (id) => new Blob([stored.get(id).thumbnail]),
    original: async ({ id }) => new Blob([stored.get(id).bytes]),
    atHand: async (photos) => photos.map(() => true),
    render: (file, { side, quality, original, frame }) =>
      renderFile(file, side, quality, original?.orientation, frame),
    describe: async (picture) => (await read(picture)).description,
    remember: (_, make) => make(),
    kitFile: async (path) => new Blob([readFileSync(join(builtCommand, '..', KIT_FOLDER, path))]),
    pages: async (draft) =>
      draft.kind === 'plain'
        ? plainPages(draft, await newCatalogue(), core, maxPages)
        : galleryData(draft, await newCatalogue()),
  };
  const all = [...stored.values()];
  const descriptions = Buffer.concat(all.map(({ description }) => description));
  const photos = all.map(({ photo }) => photo);
  const arranged = (arrangement) => ({
    workshop,
    chosen: choose(core, { photos, descriptions }, keySettings, arrangement),
  });
  return { ...arranged(), photos, arranged };
}

export async function siteOf({ workshop, chosen }, options = {}, onProgress = () => {}) {
  const site = new Map();
  for await (const { path, content } of makeSite(
    workshop,
    chosen,
    { ...usualOptions, ...options },
    never,
    onProgress,
  ))
    site.set(path, Buffer.from(content));
  return site;
}
