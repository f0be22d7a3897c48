// Publishing under Node, with the app's own decoders and core, from files in memory.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import loadPublish from '#wasm/publish';
import { wasmOptions } from '../../scripts/load-wasm.ts';
import { Catalogue } from '../../web/catalogue/catalogue.ts';
import { loadImaging } from '../../web/media/imaging.ts';
import { readFile, renderFile } from '../../web/media/read.ts';
import { galleryData } from '../../web/site/gallery-data.ts';
import { KIT_FOLDER, KIT_LIST } from '../../web/site/gallery-format.ts';
import { makeSite } from '../../web/site/make-site.ts';
import { plainPages } from '../../web/site/plain-pages.ts';
import { choose } from '../../web/site/site.ts';
import { PLAIN_STYLE_PATH } from '../../web/site/xhtml.ts';
import { dist } from './browser.ts';

await loadImaging(wasmOptions('imaging'));

export const core = await loadPublish(wasmOptions('publish'));
export const newCatalogue = () => Catalogue.create(wasmOptions('catalogue'));
export const keySettings = (await newCatalogue()).defaultKeySettings;
export const usualOptions = {
  kind: 'gallery',
  title: 'Photos',
  side: 1024,
  withNames: false,
  withDates: false,
};
export const never = new AbortController().signal;

const kitFile = (path) => ({ path, content: new Blob([readFileSync(join(dist, KIT_FOLDER, path))]) });
const plainStyle = new Blob([readFileSync(new URL('../../web/site/plain.css', import.meta.url))]);

/** `files` are `{ path, bytes }`. Gives the workshop of a library that holds them, and all of them as chosen. */
export async function libraryOf(files, maxPages = undefined) {
  const stored = new Map();
  for (const { path, bytes } of files) {
    const { description, thumbnail, ...facts } = (await readFile(new Blob([bytes]))).photo;
    const photo = { ...facts, locations: [{ root: 'named', path, size: bytes.length, modified: 1e12 }] };
    stored.set(photo.id, { photo, description, thumbnail, bytes });
  }
  const workshop = {
    preview: async (id) => new Blob([stored.get(id).thumbnail]),
    original: async ({ id }) => new Blob([stored.get(id).bytes]),
    atHand: async (photos) => photos.map(() => true),
    render: (file, side, _signal, quality) => renderFile(file, side, quality),
    kit: async (kind) =>
      kind === 'plain'
        ? [kitFile('icon.svg'), { path: PLAIN_STYLE_PATH, content: plainStyle }]
        : JSON.parse(await kitFile(KIT_LIST).content.text()).map(kitFile),
    pages: async (draft) =>
      draft.kind === 'plain'
        ? plainPages(draft, await newCatalogue(), core, maxPages)
        : galleryData(draft, await newCatalogue()),
  };
  const all = [...stored.values()];
  const descriptions = Buffer.concat(all.map(({ description }) => description));
  return {
    workshop,
    chosen: choose(core, { photos: all.map(({ photo }) => photo), descriptions }, keySettings),
  };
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
